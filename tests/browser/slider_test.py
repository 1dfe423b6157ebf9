"""The Tcurv slider."""

from itertools import combinations
from math import dist
from pathlib import Path
from statistics import mode

import openpyxl
import pytest
from browser import Browser
from page_actions import list_all_sets, get_canvas_image, point_at_a_gene, move_slider
from program import (
    GOLUB,
    Report,
    run_enrich,
    run_gclust,
    group_members,
    parse_records,
    parse_rows,
    format_fixed,
    format_q,
    run_traits,
)
from program import make_report
from selenium.webdriver import Keys

STOPS = {"0.4": "", "0.6": Keys.RIGHT * 20, "1": Keys.END, "0.15": Keys.HOME + Keys.RIGHT * 15}


@pytest.mark.parametrize("tcurv", STOPS)
def test_the_page_follows_it_as_the_commands_would(
    browser: Browser, curvature_report: Report, cluster_sets: Path, tmp_path: Path, tcurv: str
) -> None:
    expected = make_report(tmp_path, "curvature", GOLUB, "--tcor", "0.7", "--tcurv", tcurv)
    clusters, genes = expected.summary["modules"], expected.genes
    browser.open_page(curvature_report.page)
    start, position = get_canvas_image(browser, "#graph"), browser.scroll_to("#tcurv").rect["y"] - browser.run_script(
        "return scrollY"
    )
    move_slider(browser, STOPS[tcurv])
    assert browser.find_element("#tcurv").rect["y"] - browser.run_script("return scrollY") == pytest.approx(
        position, abs=2
    )
    assert (get_canvas_image(browser, "#graph") == start) == (tcurv == "0.4")
    assert browser.get_text("#tcurv-value") == tcurv
    assert browser.get_text("#slider-count").startswith(f"{len(clusters)} clusters")
    assert f"form {len(clusters)} modules" in browser.get_text("#verdict") or browser.get_text("h1").startswith(
        f"{len(clusters)} "
    )

    rows = {row.get("Cluster") or row["Module"]: row for row in browser.get_rows("#modules")}
    assert {name: (row["Genes"], row["Hub"], row["Mean |r|"]) for name, row in rows.items()} == {
        str(cluster["module"]): (f"{cluster['size']:,}", cluster["hub"], format_fixed(cluster["mean_abs_r"]))
        for cluster in clusters
    }
    assert all(row["Mean |r|"] == format_fixed(genes[row["Gene"]]["mean_abs_r"]) for row in browser.get_rows("#genes"))
    notes = [row["note"] for row in genes.values() if row["module"] == "0"]
    reasons = {f"{notes.count(note):,} gene{'s' * (notes.count(note) > 1)}: {note}" for note in notes}
    assert set(browser.get_texts("#left-out li")) == reasons

    sets = run_enrich(expected.table, cluster_sets)
    best = {row["module"]: row["description"] for row in reversed(sets)}
    assert best
    assert {name: row["Best gene set"] for name, row in rows.items() if row["Best gene set"]} == best
    own = [(row["description"], format_q(row["q"])) for row in sets if row["module"] == "1"]
    assert [(row["Set"], row["q"]) for row in list_all_sets(browser)] == own
    followers = {
        row["module"] for row in run_traits(expected.table) if row["test"] == "overall" and float(row["q"]) <= 0.05
    }
    assert {name for name, row in rows.items() if row["Best trait"]} == followers

    saved = parse_records(browser.download_file("#save-clusters").read_text())
    assert [list(row) for row in saved] == [list(row) for row in genes.values()]
    means = [[float(row.pop("mean_abs_r").replace("NA", "0")) for row in rows] for rows in (saved, genes.values())]
    # The expected run has a summary, so it tests its clusters and can add a note to their genes.
    rows_without_notes = [row if row["module"] == "0" else row | {"note": ""} for row in genes.values()]
    assert saved == rows_without_notes and means[0] == pytest.approx(means[1], abs=1e-6)


def test_a_cluster_can_be_clicked_and_saved_whole(
    browser: Browser, curvature_report: Report, cluster_sets: Path, tmp_path: Path
) -> None:
    table = tmp_path / "m.tsv"
    run_gclust("curvature", GOLUB, "--tcor", "0.7", "--tcurv", "0.55", "-o", table)
    members = group_members(table.read_text())
    found = run_enrich(table, cluster_sets)
    richest = mode(row["module"] for row in found)
    sets = [row["set"] for row in found if row["module"] == richest]
    browser.open_page(curvature_report.page, f"#tcurv=0.55&module={richest}")
    book = openpyxl.load_workbook(browser.download_file("#save-workbook"))
    assert len(sets) > 3 and [cell.value for cell in book["Sets"]["A"][1:]] == sets

    browser.click_element("#zoom-reset")
    gene = point_at_a_gene(browser)[0]
    browser.make_pointer().click().perform()
    browser.wait_until_idle()
    name = next(name for name, genes in members.items() if gene in genes)
    assert browser.get_text("#detail h2") == f"Cluster {name} at Tcurv 0.55"
    assert sorted(row[0] for row in parse_rows(browser.download_file("#save-data").read_text())[1:]) == sorted(
        members[name]
    )
    browser.click_element("#slider-reset")
    assert browser.get_text("#tcurv-value") == "0.4" and browser.get_text("#modules-title") == "Modules"


def test_neighbouring_clusters_differ_in_colour(browser: Browser, curvature_report: Report) -> None:
    browser.open_page(curvature_report.page, "#tcurv=0.6")
    colours = browser.run_script(
        """return Object.fromEntries([...document.querySelectorAll("#modules td:first-child")].map((cell) =>
            [cell.textContent, cell.querySelector(".swatch").style.backgroundColor]))"""
    )
    data = browser.run_script(
        "const { genes, graph } = JSON.parse(data.textContent); return [genes.names, graph.x, graph.y]"
    )
    positions = {gene: (x, y) for gene, x, y in zip(*data)}
    members = group_members(browser.download_file("#save-clusters").read_text())
    neighbours = [
        (a, b)
        for a, b in combinations(colours, 2)
        if min(dist(positions[g], positions[h]) for g in members[a] for h in members[b]) < 6
    ]
    assert len(neighbours) > 15
    assert [pair for pair in neighbours if colours[pair[0]] == colours[pair[1]]] == []
