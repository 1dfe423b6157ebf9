"""Steps that a reader takes in a report."""

from browser import Browser
from selenium.webdriver import Keys


def get_canvas_image(browser: Browser, canvas: str) -> str:
    return str(browser.run_script("return arguments[0].toDataURL()", browser.find_element(canvas)))


def type_query(browser: Browser, *keys: str) -> None:
    paste_query(browser, "")
    browser.find_element("#search").send_keys(*keys)
    browser.wait_until_idle()


def paste_query(browser: Browser, text: str) -> None:
    script = "arguments[0].focus(); arguments[0].select(); document.execCommand('insertText', false, arguments[1])"
    browser.run_script(script, browser.scroll_to("#search"), text)
    browser.wait_until_idle()


def select_gene(browser: Browser, gene: str) -> None:
    paste_query(browser, gene)
    browser.find_element("#search").send_keys(Keys.ENTER)
    browser.wait_until_idle()


def select_module(browser: Browser, name: str) -> None:
    row = browser.get_texts("#modules td:first-child").index(name)
    browser.click_element(f"#modules tbody tr:nth-child({row + 1}) td")


def sort_by(browser: Browser, table: str, heading: str) -> None:
    browser.click_element(f"{table} th:nth-child({browser.get_texts(f'{table} th').index(heading) + 1}) button")


def move_slider(browser: Browser, keys: str) -> None:
    browser.scroll_to("#tcurv").send_keys(keys)
    browser.wait_until_idle()


def point_at_a_gene(browser: Browser) -> list[str]:
    """Moves out from the middle of the network until a gene's tip shows, and returns the tip's lines."""
    graph = browser.scroll_to("#graph")
    # Firefox sends no event for a move to the pointer's current position.
    browser.make_pointer().move_to_element_with_offset(graph, -20, -10).perform()
    for x in range(0, 400, 20):
        browser.make_pointer().move_to_element_with_offset(graph, x, x // 2).perform()
        if browser.find_element("#tip").is_displayed():
            return browser.get_text("#tip").split("\n")
    raise AssertionError("no gene answers the pointer")


def record_labels(browser: Browser) -> None:
    """Records the labels of each frame that the network draws from now on."""
    browser.run_script(
        """const context = document.getElementById("graph").getContext("2d");
        window.labels = {};
        context.scale = (x, y) => {
            window.labels = {};
            CanvasRenderingContext2D.prototype.scale.call(context, x, y);
        };
        context.fillText = (text, x, y) => {
            window.labels[text] = [x, y];
            CanvasRenderingContext2D.prototype.fillText.call(context, text, x, y);
        }"""
    )


def get_labels(browser: Browser) -> dict[str, list[float]]:
    """The position of each label of the last frame."""
    return dict(browser.run_script("return window.labels"))


def list_clipped_elements(browser: Browser) -> list[str]:
    """What sticks out of the window, has to be scrolled sideways, or is cut off."""
    script = """return [...document.querySelectorAll("header *, main *")].filter((element) => {
        const { width, right } = element.getBoundingClientRect();
        const isCut = element.scrollWidth > element.clientWidth + 1 && element.clientWidth > 0;
        return width > 0 && element.id !== "search" && (right > innerWidth || isCut);
    }).map((element) => `${element.tagName} ${element.textContent.slice(0, 40)}`)"""
    return list(browser.run_script(script))


def list_all_sets(browser: Browser) -> list[dict[str, str]]:
    """The rows of the module's gene sets, with the redundant ones."""
    if browser.get_texts("#show-redundant"):
        browser.click_element("#show-redundant")
    return browser.get_rows("#sets")
