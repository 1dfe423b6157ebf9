"""The page's address keeps what the reader chose."""

import pytest
from browser import LAPTOP, PHONE, Browser
from page_actions import select_gene, select_module, type_query, move_slider, sort_by
from program import Report
from selenium.webdriver import Keys


def get_view(browser: Browser) -> tuple[str, str, str]:
    browser.wait_until_idle()
    return (
        browser.get_text("#detail h2"),
        browser.find_element("#search").get_attribute("value"),
        browser.get_text("#ranking"),
    )


def test_reload_back_and_sending_keep_the_module_and_search(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page)
    steps = [get_view(browser)]
    select_module(browser, "17")
    steps.append(get_view(browser))
    type_query(browser, "leuk")
    steps.append(get_view(browser))
    select_module(browser, "3")
    steps.append(get_view(browser))
    assert steps[1][0] == "Module 17" and steps[3][:2] == ("Module 3", "leuk") and "Ranked by leukaemia" in steps[3][2]

    address = "#" + browser.driver.current_url.partition("#")[2]
    browser.driver.refresh()
    assert get_view(browser) == steps[3]
    for step in reversed(steps[:3]):
        browser.driver.back()
        assert get_view(browser) == step
    browser.driver.forward()
    assert get_view(browser) == steps[1]
    browser.open_page(golub.page, address)
    assert get_view(browser) == steps[3] and browser.is_in_view("#detail h2")


def test_a_gene_and_tcurv_are_kept(browser: Browser, curvature_report: Report) -> None:
    gene = curvature_report.members["2"][0]
    browser.open_page(curvature_report.page)
    select_gene(browser, gene)
    move_slider(browser, Keys.LEFT * 3)
    move_slider(browser, Keys.LEFT * 7)
    there = get_view(browser)
    assert there[0].endswith("at Tcurv 0.3") and gene in browser.get_texts("#genes td:first-child")
    browser.driver.refresh()
    assert get_view(browser) == there
    assert (browser.get_text("#tcurv-value"), browser.get_text("#gene h2")) == ("0.3", gene)
    browser.driver.back()
    assert (get_view(browser)[0], browser.get_text("#tcurv-value")) == ("Module 2", "0.4")


def test_an_address_of_another_report_gives_a_message(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page, "#module=9999&gene=none&tcurv=0.5&rank=trait+none&%=")
    assert get_view(browser)[0] == "Module 1" and not browser.find_element("#gene").is_displayed()
    assert browser.get_text("#url-error").startswith("This report has no tcurv 0.5, no module 9999, no gene none.")
    assert browser.is_in_view("#url-error")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_changed_address_shows_its_module_and_keeps_the_sorting(
    browser: Browser, golub: Report, size: tuple[int, int]
) -> None:
    browser.resize_page(*size)
    browser.open_page(golub.page)
    sort_by(browser, "#modules", "Genes")
    order = browser.get_texts("#modules td:first-child")
    browser.driver.get(golub.page.as_uri() + "#module=13")
    assert get_view(browser)[0] == "Module 13" and browser.is_in_view("#detail h2")
    assert browser.get_texts("#modules td:first-child") == order
    browser.driver.get(golub.page.as_uri() + "#module=9999")
    browser.wait_until_idle()
    assert browser.is_in_view("#url-error") and "no module 9999" in browser.get_text("#url-error")
    browser.driver.back()
    assert get_view(browser)[0] == "Module 13" and browser.is_in_view("#detail h2")
    assert not browser.find_element("#url-error").is_displayed()


def test_reload_on_a_phone_keeps_the_module_the_rows_and_the_sorting(browser: Browser, golub: Report) -> None:
    browser.resize_page(*PHONE)
    browser.open_page(golub.page)
    browser.click_element("#modules .more button")
    sort_by(browser, "#modules", "Hub")
    order = browser.get_texts("#modules td:first-child")
    select_module(browser, order[-1])
    browser.driver.refresh()
    assert get_view(browser)[0] == f"Module {order[-1]}" and browser.is_in_view("#detail h2")
    assert browser.get_texts("#modules td:first-child") == order
    browser.driver.back()
    browser.wait_until_idle()
    assert browser.is_in_view("#modules tbody tr:last-child")


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_back_from_a_gene_returns_to_the_same_position(browser: Browser, golub: Report, size: tuple[int, int]) -> None:
    browser.resize_page(*size)
    browser.open_page(golub.page, "#module=3")
    sort_by(browser, "#genes", "Gene")
    row = "#genes tbody tr:nth-child(5)"
    get_top = "return document.querySelector(arguments[0]).getBoundingClientRect().top"
    gene, top = browser.scroll_to(f"{row} td").text, browser.run_script(get_top, row)
    browser.click_element(f"{row} td")
    assert browser.get_text("#gene h2") == gene and browser.is_in_view("#gene h2")
    browser.driver.back()
    browser.wait_until_idle()
    assert browser.get_texts(f"{row} td")[0] == gene and browser.run_script(get_top, row) == pytest.approx(top, abs=2)
