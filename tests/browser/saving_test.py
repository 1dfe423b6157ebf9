"""The files that the page saves."""

from pathlib import Path
from random import Random
from xml.etree import ElementTree

import openpyxl
import pytest
from browser import Browser, open_in_libreoffice
from openpyxl.utils.escape import unescape
from page_actions import list_all_sets, select_gene, select_module
from program import ANNOTATION, GOLUB, GOLUB_SAMPLES, SMALL, Report
from program import run_gclust, make_report, parse_records, parse_rows, write_rows

MARKUP = "<img src=x onerror=alert(1)>"
AWKWARD = ["</script>", MARKUP, "=SUM(A1)", "<!--", "1-Mar", "007", '5" & _x0041_', "protéine β2 😀", "x" * 300]


def read_sheets_in_libreoffice(workbook: Path, directory: Path) -> dict[str, list[list[str | float]]]:
    """A cell of any type but text or a number, and any formula, fails the test."""
    table, office = (f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("table", "office"))
    sheets: dict[str, list[list[str | float]]] = {}
    for sheet in ElementTree.parse(open_in_libreoffice(workbook, directory)).iter(f"{table}table"):
        for row in sheet.iter(f"{table}table-row"):
            cells: list[str | float] = []
            for cell in row.iterfind(f"{table}table-cell[@{office}value-type]"):
                kind = cell.get(f"{office}value-type")
                assert kind in ("string", "float") and f"{table}formula" not in cell.attrib
                value: str | float = "".join(cell[0].itertext())
                if kind == "float":
                    value = float(cell.attrib[f"{office}value"])
                cells += [value] * int(cell.get(f"{table}number-columns-repeated", 1))
            if cells:
                sheets.setdefault(sheet.attrib[f"{table}name"], []).append(cells)
    return sheets


def test_saving_a_module(browser: Browser, tmp_path: Path) -> None:
    # Centring gives values of 17 digits, which must survive.
    run_gclust("prepare", GOLUB, "--center-samples", "mean", "-o", tmp_path / "e.tsv")
    report = make_report(tmp_path, "modules", tmp_path / "e.tsv", *ANNOTATION)
    genes = report.members["7"]
    browser.open_page(report.page)
    select_module(browser, "7")
    header, *rows = parse_rows((tmp_path / "e.tsv").read_text())
    row_of = {row[0]: row for row in rows}
    assert browser.download_file("#save-genes").read_text().splitlines() == genes
    assert parse_rows(browser.download_file("#save-data").read_text()) == [header, *(row_of[gene] for gene in genes)]
    cells = list(openpyxl.load_workbook(browser.download_file("#save-workbook"))["Expression"].values)
    assert cells[1:] == [(gene, *map(float, row_of[gene][1:])) for gene in genes]
    for button in ("#save-picture", "#save-network"):
        picture = browser.download_file(button).read_bytes()
        assert picture.startswith(b"\x89PNG") and len(picture) > 50_000


def test_all_of_195_sets_come_with_their_genes(browser: Browser, golub: Report, tmp_path: Path) -> None:
    own, others = golub.members["1"], golub.members["0"]
    lines = [[f"set{i}", f"Set {i}", *Random(i).sample(own, 10 + i // 10), *others[:3]] for i in range(195)]
    sets = write_rows(tmp_path / "s.gmt", [*lines, ["rest", "", *golub.genes]])
    run_gclust("report", golub.table, "--expression", GOLUB, "--sets", sets, "-o", tmp_path / "r.html")
    expected = parse_records(run_gclust("enrich", golub.table, "--sets", sets, "--fdr", 0.05))
    browser.open_page(tmp_path / "r.html")
    assert browser.get_text("#sets h4") == "195 enriched gene sets"
    distinct = parse_records(run_gclust("enrich", golub.table, "--sets", sets, "--fdr", 0.05, "--non-redundant"))
    assert len(distinct) < 195
    assert [row["Set"] for row in browser.get_rows("#sets")] == [row["description"] for row in distinct]
    assert [row["Set"] for row in list_all_sets(browser)] == [row["description"] for row in expected]
    browser.click_element("#sets tbody td")
    assert sorted(browser.get_texts("#set-genes span button")) == sorted(expected[0]["genes"].split(","))

    saved = list(openpyxl.load_workbook(browser.download_file("#save-workbook"))["Sets"].values)[1:]
    assert [(row[0], row[2], sorted(row[6].split(", "))) for row in saved] == [
        (row["set"], int(row["overlap"]), sorted(row["genes"].split(","))) for row in expected
    ]
    assert [row[5] for row in saved] == pytest.approx([float(row["q"]) for row in expected], rel=1e-5, abs=0)


@pytest.fixture(scope="session")
def oversized(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Three modules of 1,000 genes, with too many digits in too many samples."""
    directory = tmp_path_factory.mktemp("oversized")
    run_gclust("simulate", "--genes", 3000, "--samples", 600, "-o", directory / "drawn.tsv")
    run_gclust("prepare", directory / "drawn.tsv", "--center-samples", "mean", "-o", directory / "e.tsv")
    genes = [line.partition("\t")[0] for line in (directory / "e.tsv").read_text().splitlines()[1:]]
    table = write_rows(
        directory / "m.tsv", [["gene", "module"], *([gene, f"{1 + i % 3}"] for i, gene in enumerate(genes))]
    )
    run_gclust("report", table, "--expression", directory / "e.tsv", "-o", directory / "r.html")
    return directory / "r.html"


def test_past_the_size_limit_it_says_what_was_cut(browser: Browser, oversized: Path) -> None:
    browser.open_page(oversized)
    book = openpyxl.load_workbook(browser.download_file("#save-workbook"), read_only=True)
    carried = int(browser.get_text("#cut").partition("only ")[2].split()[0])
    assert 0 < carried < 1000 and "of these 1,000 genes" in browser.get_text("#cut")
    assert list(book["Notes"].values) == [(browser.get_text("#cut"),)]
    assert len(list(book["Genes"].values)) == 1001
    assert len(list(book["Expression"].values)) == 1 + carried
    assert browser.get_texts("#save-data") == []


def test_awkward_names_stay_text(browser: Browser, tmp_path: Path) -> None:
    header, *rows = parse_rows(SMALL.read_text())
    header[1:3] = [MARKUP, "=1+1"]
    for row, name in zip(rows, AWKWARD):
        row[0] = name
    others = [row[0] for row in rows if row[0] not in AWKWARD]
    modules = [
        ["gene", "module", MARKUP],
        *([gene, "</script>", "=A1"] for gene in AWKWARD),
        *([g, "0", ""] for g in others),
    ]
    sheet = [["sample", MARKUP], *([sample, ["</script>", "=B2"][i % 2]] for i, sample in enumerate(header[1:]))]
    run_gclust(
        *["report", write_rows(tmp_path / "m.tsv", modules), "-o", tmp_path / "report.html"],
        *["--expression", write_rows(tmp_path / "e.tsv", [header, *rows])],
        *["--sets", write_rows(tmp_path / "s.gmt", [["=SUM(A1)", MARKUP, *AWKWARD], ["others", "", *others]])],
        *["--samples", write_rows(tmp_path / "s.tsv", sheet)],
    )
    browser.open_page(tmp_path / "report.html")
    select_gene(browser, "<img")
    assert browser.get_texts("#detail h2") == ["Module </script>"]
    assert sorted(browser.get_texts("#genes td:first-child")) == sorted(AWKWARD)
    assert browser.get_texts("#sets td")[0] == MARKUP
    browser.click_element("#sets tbody td")
    assert browser.get_text("#set-genes b") == "=SUM(A1): "
    browser.driver.refresh()
    browser.wait_until_idle()
    assert browser.get_texts("#gene h2, #detail h2") == [MARKUP, "Module </script>"]
    assert browser.get_texts("#traits td")[0].startswith(MARKUP)
    assert browser.get_texts("[onerror], img:not([src^='blob:'])") == []
    assert browser.run_script("return document.body.scrollWidth <= innerWidth")

    assert sorted(browser.download_file("#save-genes").read_text("utf-8").splitlines()) == sorted(AWKWARD)
    saved = parse_rows(browser.download_file("#save-data").read_text("utf-8"))
    assert saved[0][1:] == header[1:] and sorted(row[0] for row in saved[1:]) == sorted(AWKWARD)
    assert "onerror" not in browser.download_file("#gallery figure:last-child button").read_text()
    workbook = browser.download_file("#save-workbook")
    book = openpyxl.load_workbook(workbook)
    assert {cell.data_type for tab in book for row in tab for cell in row} == {"s", "n"}
    assert sorted(unescape(cell.value) for cell in book["Genes"]["A"][1:]) == sorted(AWKWARD)
    assert book["Sets"]["A2"].value == "=SUM(A1)"

    sheets = read_sheets_in_libreoffice(workbook, tmp_path)
    assert list(sheets) == ["Genes", "Expression", "Sets", "Traits"]
    assert sheets["Expression"][0][1:] == header[1:]
    values = {row[0]: [float(cell) for cell in row[1:]] for row in rows if row[0] in AWKWARD}
    assert {row[0]: row[1:] for row in sheets["Expression"][1:]} == values
    assert sheets["Sets"][1][:3] == ["=SUM(A1)", MARKUP, len(AWKWARD)]


def test_residuals_are_labelled_as_such(browser: Browser, tmp_path: Path) -> None:
    browser.open_page(
        make_report(tmp_path, "modules", GOLUB, "--samples", GOLUB_SAMPLES, "--regress", "leukaemia").page
    )
    assert browser.get_text("#expression h4") == "Residuals after leukaemia"
    assert browser.get_text("#save-data") == "Data (residuals)"
    assert browser.download_file("#save-data").name == "module_1_residuals.tsv"
    assert openpyxl.load_workbook(browser.download_file("#save-workbook")).sheetnames == ["Genes", "Residuals", "Notes"]
