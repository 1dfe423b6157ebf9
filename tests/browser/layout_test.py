"""The page on a laptop, on a phone and on paper."""

import re
import subprocess
from pathlib import Path

import pytest
from browser import LAPTOP, PHONE, Browser, Chromium, find_program
from page_actions import (
    select_gene,
    select_module,
    list_clipped_elements,
    get_labels,
    paste_query,
    get_canvas_image,
    record_labels,
)
from program import Report


@pytest.mark.parametrize("size", [LAPTOP, (800, 900), PHONE], ids=["laptop", "tablet", "phone"])
def test_nothing_is_cut_and_a_click_shows_the_details(
    browser: Browser, golub: Report, curvature_report: Report, size: tuple[int, int]
) -> None:
    browser.resize_page(*size)
    for report in (golub, curvature_report):
        browser.open_page(report.page)
        name = browser.get_texts("#modules td:first-child")[2]
        assert not browser.is_in_view("#detail h2")
        select_module(browser, name)
        assert browser.get_text("#detail h2") == f"Module {name}"
        assert browser.is_in_view("#detail h2") and browser.is_in_view("#heatmap")
        select_gene(browser, report.members["1"][0])
        paste_query(browser, "leukaemia")
        assert list_clipped_elements(browser) == []
        assert browser.run_script("return innerWidth") == size[0]


def test_a_phone_names_every_disc(browser: Browser, golub: Report) -> None:
    browser.resize_page(*PHONE)
    browser.open_page(golub.page)
    record_labels(browser)
    browser.click_element("#zoom-reset")
    assert {label.partition(" ")[0] for label in get_labels(browser)} >= set(golub.members) - {"0"}


def test_a_swipe_scrolls_the_page_and_two_fingers_zoom(browser: Browser, golub: Report) -> None:
    if not isinstance(browser, Chromium):
        pytest.skip("only Chromium's driver can scroll by touch")
    browser.resize_page(*PHONE)
    browser.open_page(golub.page)
    whole = get_canvas_image(browser, "#graph")
    for part in ("#modules", "#heatmap", "#genes", "#graph"):
        browser.open_page(golub.page)
        browser.scroll_to(part)
        before = browser.run_script("return scrollY")
        browser.dispatch_touch([(180, 480 - 20 * step) for step in range(8)])
        assert browser.run_script("return scrollY") > before + 50, part
        assert not browser.find_element("#tip").is_displayed()
    assert get_canvas_image(browser, "#graph") == whole

    browser.open_page(golub.page)
    browser.scroll_to("#graph")
    browser.dispatch_touch([(170 - 10 * step, 420) for step in range(8)], [(220 + 10 * step, 420) for step in range(8)])
    assert get_canvas_image(browser, "#graph") != whole

    browser.scroll_to("#heatmap")
    browser.dispatch_touch([(100, 420)])
    assert browser.find_element("#tip").is_displayed()
    browser.dispatch_touch([(4, 420)])
    assert not browser.find_element("#tip").is_displayed()


def test_two_fingers_pinch_and_pan_by_their_own_distance(browser: Browser, golub: Report) -> None:
    browser.resize_page(*PHONE)
    browser.open_page(golub.page)
    record_labels(browser)
    browser.click_element("#zoom-reset")
    browser.scroll_to("#graph")

    def get_positions() -> dict[str, list[float]]:
        return {text.partition(" ")[0]: position for text, position in get_labels(browser).items() if text[0].isdigit()}

    start = get_positions()
    browser.dispatch_touch([(170 - 5 * step, 420) for step in range(6)], [(220 + 5 * step, 420) for step in range(6)])
    zoomed = get_positions()
    left, *_, right = sorted((name for name in zoomed if 80 < zoomed[name][0] < 280), key=zoomed.__getitem__)
    assert zoomed[right][0] - zoomed[left][0] == pytest.approx(2 * (start[right][0] - start[left][0]), abs=1)
    browser.dispatch_touch([(150 + 6 * step, 420) for step in range(6)], [(230 + 6 * step, 420) for step in range(6)])
    assert get_positions()[left] == pytest.approx([zoomed[left][0] + 30, zoomed[left][1]], abs=1)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_paper_has_every_row(browser: Browser, golub: Report, tmp_path: Path, size: tuple[int, int]) -> None:
    browser.resize_page(*size)
    browser.open_page(golub.page)
    paper = browser.print_to(tmp_path / "report.pdf")
    text = subprocess.check_output([find_program("pdftotext"), "-raw", paper, "-"], encoding="utf-8")
    text = re.sub(r"\s", "", text)
    hubs = [genes[0] for name, genes in golub.members.items() if name != "0"]
    assert len(golub.members["1"]) > 50
    assert [gene for gene in [*golub.members["1"], *hubs] if gene not in text] == []
    assert "Hochberg" in text and "Showall" not in text
