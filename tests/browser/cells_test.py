"""The report of single cells."""

from pathlib import Path
from typing import Any

import anndata
import numpy
import openpyxl
import pandas
import pytest
from browser import PHONE, Browser
from page_actions import select_module, list_clipped_elements, paste_query, get_canvas_image
from program import Report, run_gclust, make_report, parse_records, format_fixed, format_q, write_rows
from scipy.sparse import csr_matrix

CELLS = 6000
# Each type raises 30 genes of its own, and lies at one of these positions.
POSITIONS = {"B": (0, 0), "T <b>": (10, 0), "NK": (0, 10), "other": (10, 10)}


@pytest.fixture(scope="session")
def cells(tmp_path_factory: pytest.TempPathFactory) -> Path:
    random = numpy.random.default_rng(1)
    kind = random.choice(len(POSITIONS), CELLS, p=[0.2, 0.3, 0.05, 0.45])
    rates = numpy.outer(random.lognormal(0, 0.3, CELLS), random.lognormal(-2, 0.6, 600))
    for raised in range(3):
        rates[numpy.ix_(kind == raised, 30 * raised + numpy.arange(30))] *= 8
    names = [f"c{cell}" for cell in range(CELLS)]
    columns = {
        "type": numpy.array(list(POSITIONS))[kind],
        "donor": random.choice(list("pqrstu"), CELLS),
        "clone": [f"clone{cell // 10}" for cell in range(CELLS)],
    }
    data: Any = anndata.AnnData(csr_matrix(random.poisson(rates), dtype="float32"), pandas.DataFrame(columns, names))
    data.var_names = [f"g{gene}" for gene in range(600)]
    data.obsm["X_umap"] = numpy.array(list(POSITIONS.values()))[kind] + random.normal(0, 1, (CELLS, 2))
    path = tmp_path_factory.mktemp("cells") / "cells.h5ad"
    data.write(path)
    return path


@pytest.fixture(scope="session")
def programs(cells: Path) -> Report:
    return make_report(cells.parent, "modules", cells)


def test_scores_by_type_are_those_of_all_cells(browser: Browser, cells: Path, programs: Report) -> None:
    name = programs.genes["g60"]["module"]
    rows = parse_records(run_gclust("eigengenes", programs.table, "--expression", cells))
    scores = pandas.Series([float(row[f"module_{name}"]) for row in rows], [row["cell"] for row in rows])
    scores = (scores - scores.mean()) / scores.std()
    expected = {
        kind: [len(own), *numpy.quantile(own, [0.05, 0.25, 0.5, 0.75, 0.95])]
        for kind, own in scores.groupby(anndata.read_h5ad(cells).obs["type"])
    }
    browser.open_page(programs.page, f"#module={name}")
    assert browser.get_texts("#counts dt")[0] == "Cells" and browser.get_texts("#counts dd")[0] == "6,000"
    assert "sample" not in browser.get_text("#explore").lower() and "eigengene," not in browser.get_text("#about")
    table = browser.get_rows("#by-group")
    assert table[0]["Group"] == "NK"
    assert {row["Group"]: (row["Cells"], row["Median"]) for row in table} == {
        kind: (f"{count:,}", format_fixed(median)) for kind, (count, _, _, median, _, _) in expected.items()
    }
    saved = openpyxl.load_workbook(browser.download_file("#save-workbook"))["Scores"].values
    by_type = {group: figures for column, group, *figures in saved if column == "type"}
    assert by_type == {kind: pytest.approx(figures, abs=0.0051) for kind, figures in expected.items()}

    # The choice of a column holds for the next module. Clones are too many to list.
    assert browser.get_texts("#by-group option") == ["type", "donor"]
    browser.click_element("#by-group option:last-child")
    select_module(browser, programs.genes["g0"]["module"])
    assert sorted(row["Group"] for row in browser.get_rows("#by-group")) == list("pqrstu")
    assert "clone599" not in programs.page.read_text() and programs.page.stat().st_size < 1_500_000


def test_the_embedding_is_dark_where_the_module_is_high(browser: Browser, programs: Report) -> None:
    darkest = """const canvas = document.getElementById("embedding"), { width, height } = canvas;
        const { data } = canvas.getContext("2d").getImageData(0, 0, width, height), dark = [0, 0, 0, 0];
        for (let i = 0; i < width * Math.floor(0.9 * height); ++i) {
            const isDarkBlue = data[4 * i] < 80 && data[4 * i + 2] > data[4 * i] + 60;
            if (isDarkBlue) ++dark[(i % width > width / 2) + 2 * (i / width < height / 2)];
        }
        return dark.indexOf(Math.max(...dark))"""
    browser.open_page(programs.page)
    for kind in range(3):
        select_module(browser, programs.genes[f"g{30 * kind}"]["module"])
        assert browser.run_script(darkest) == kind
    assert browser.get_text("#on-embedding h4") == "Score on the UMAP"
    assert "A random 4,000 of the cells" in browser.get_text("#on-embedding p")
    assert browser.download_file("#on-embedding button").read_bytes().startswith(b"\x89PNG")
    assert "25 most central genes in a random 1,000 of the cells" in browser.get_text("#cut")
    wide = get_canvas_image(browser, "#embedding")
    browser.resize_page(*PHONE)
    browser.wait_until_idle()
    assert get_canvas_image(browser, "#embedding") != wide and list_clipped_elements(browser) == []


def test_cells_get_a_q_only_by_their_unit(browser: Browser, cells: Path, programs: Report, tmp_path: Path) -> None:
    name = programs.genes["g0"]["module"]
    units: list[list[str]] = [[], ["--unit", "donor"]]
    for unit in units:
        tests = parse_records(run_gclust("traits", programs.table, "--expression", cells, *unit))
        (expected,) = [row for row in tests if (row["module"], row["level"]) == (name, "B")]
        run_gclust("report", programs.table, "--expression", cells, *unit, "-o", tmp_path / "r.html")
        browser.open_page(tmp_path / "r.html", f"#module={name}")
        (row,) = [row for row in browser.get_rows("#traits") if row["Trait"] == "type: B"]
        assert (row["r"], row.get("q")) == (format_fixed(expected["r"]), format_q(expected["q"]) if unit else None)
        assert row["n"] == f"{int(expected['level_n']):,} of {int(expected['n']):,}"
        assert ("no p-values" in browser.get_text("#paragraph")) != (
            "6 levels of donor" in browser.get_text("#paragraph")
        )
        assert ("not independent" in browser.get_text("#traits .help")) == (not unit)
        paste_query(browser, "type: B")
        assert browser.get_rows("#modules")[0]["Module"] == name
    browser.open_page(programs.page)
    assert {row["Best trait"].partition(" (")[0] for row in browser.get_rows("#modules")} >= {"type: B", "type: NK"}
    for words in ("6000 cells", "sequencing depth", "kept apart", "Each cell's score"):
        assert words in browser.get_text("#paragraph")


def test_clusters_of_cells(browser: Browser, cells: Path, tmp_path: Path) -> None:
    expected = make_report(tmp_path, "curvature", cells, "--tcor", 0.6, "--tcurv", 0.9).summary["modules"]
    browser.open_page(make_report(tmp_path, "curvature", cells, "--tcor", 0.6, "--tcurv", 0.2).page, "#tcurv=0.9")
    assert len(expected) > 1
    assert [row["Hub"] for row in browser.get_rows("#modules")] == [cluster["hub"] for cluster in expected]


@pytest.mark.parametrize("options", [["--regress", "donor"], ["--unit", "donor"], ["--adjust", "donor,type"]])
def test_every_text_column_has_box_plots(browser: Browser, cells: Path, tmp_path: Path, options: list[str]) -> None:
    browser.open_page(make_report(tmp_path, "modules", cells, *options).page)
    assert sorted(browser.get_texts("#by-group option")) == ["donor", "type"]


def test_unlabelled_cells_have_a_row(browser: Browser, cells: Path, programs: Report, tmp_path: Path) -> None:
    sheet = write_rows(tmp_path / "s.tsv", [["cell", "half"], *([f"c{i}", "ab"[i % 2]] for i in range(1600))])
    run_gclust("report", programs.table, "--expression", cells, "--samples", sheet, "-o", tmp_path / "r.html")
    browser.open_page(tmp_path / "r.html")
    browser.click_element(f"#by-group option:nth-child({browser.get_texts('#by-group option').index('half') + 1})")
    counts = {row["Group"]: row["Cells"] for row in browser.get_rows("#by-group")}
    assert counts == {"a": "800", "b": "800", "(no label)": "4,400"}
    assert "0" in browser.get_texts("#by-group .tick") and len(browser.get_texts("#by-group .tick")) > 1


def test_the_highest_group_is_labelled_first_where_it_lies(browser: Browser, programs: Report) -> None:
    browser.open_page(programs.page)
    browser.run_script(
        """const { fillText } = CanvasRenderingContext2D.prototype;
        CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
            if (this.canvas.id === "embedding" && !/\\d/.test(text)) window.labels.push([text, x, y]);
            fillText.call(this, text, x, y);
        }"""
    )
    browser.run_script("window.labels = []")
    select_module(browser, programs.genes["g60"]["module"])
    (text, x, y), *others = browser.run_script("return window.labels")
    size = browser.find_element("#embedding").size
    assert text == "NK" and x < size["width"] / 2 and y < size["height"] / 2 and len(others) == 3
