"""Finding genes, lists of them, traits, gene sets and modules."""

from math import sqrt
from pathlib import Path
from statistics import correlation

import pytest
from browser import Browser
from page_actions import select_gene, get_labels, paste_query, record_labels, type_query
from program import (
    GOLUB,
    GOLUB_SETS,
    Report,
    run_enrich,
    run_gclust,
    make_report,
    parse_records,
    parse_rows,
    format_fixed,
    format_q,
)
from program import run_traits, write_rows, write_sheet
from selenium.webdriver import Keys


def parse_profiles(tsv: str) -> dict[str, list[float]]:
    return {name: [float(cell) for cell in cells] for name, *cells in parse_rows(tsv)[1:]}


def rank_by_correlation(name: str, profiles: dict[str, list[float]]) -> list[tuple[str, float]]:
    pairs = [(other, correlation(profiles[name], values)) for other, values in profiles.items() if other != name]
    return sorted(pairs, key=lambda pair: -abs(pair[1]))


@pytest.mark.parametrize("separator", ["\r\n", ",", " ", "\t"])
def test_a_pasted_list(browser: Browser, golub: Report, tmp_path: Path, separator: str) -> None:
    members = golub.members
    known = [*members["5"][:9], members["2"][3], members["0"][0]]
    browser.open_page(golub.page)
    paste_query(browser, separator.join([known[0].lower(), "Nosuch1", *known[1:], known[1], "Nosuch2", ""]))
    assert browser.get_text("#unknown") == "Not in the table: Nosuch1, Nosuch2"
    positions = ["Module 5"] * 9 + ["Module 2", "Left out: fits no module"]
    assert browser.get_rows("#found-genes") == [
        {"Gene": gene, "Where": position} for gene, position in zip(known, positions)
    ]

    sets = write_rows(tmp_path / "list.gmt", [["mine", "", *known]])
    everything = write_rows(tmp_path / "all.txt", [[gene] for gene in golub.genes])
    tests = parse_records(
        run_gclust("enrich", golub.table, "--sets", sets, "--background", everything, "--min-overlap", 1)
    )
    expected = [
        (row["module"], row["overlap"], format_fixed(row["fold"], 1), format_q(row["q"])) for row in reversed(tests)
    ]
    assert [(r["Module"], r["Yours"], r["Fold"], r["q"]) for r in browser.get_rows("#list-modules")] == expected
    assert browser.get_text("#list-modules h4") == "Enriched in 1 module"
    browser.click_element("#list-modules tbody td")
    assert browser.get_text("#detail h2") == "Module 5"


def test_symbols_versions_and_names_with_separators(browser: Browser, tmp_path: Path) -> None:
    header, *rows = parse_rows(GOLUB.read_text())[:301]
    for i, row in enumerate(rows):
        row[0] = f"ENSG{i:011}.7"
    symbols = ["Alb", "Alb", "1,3-propanediol", "lactic acid", "Dl", "dl", *(f"Rpl{i}" for i in range(30))]
    names = write_rows(tmp_path / "names.tsv", [["id", "symbol"], *([row[0], s] for row, s in zip(rows, symbols))])
    table = write_rows(tmp_path / "e.tsv", [header, *rows])
    browser.open_page(make_report(tmp_path, "mmc", table, "--gene-names", names).page)

    def find_genes(text: str) -> list[str]:
        paste_query(browser, text)
        return [row["Gene"].rpartition(" ENSG")[0] or row["Gene"] for row in browser.get_rows("#found-genes")]

    assert find_genes("ALB, 1,3-propanediol, lactic acid\ndl ENSG00000000006") == [*symbols[:4], "dl", "Rpl0"]
    assert find_genes('c("Rpl1", "Rpl2")') == find_genes("['Rpl1', 'Rpl2']") == ["Rpl1", "Rpl2"]
    assert find_genes("ENSG00000000008.12") == ["Rpl2"]
    assert sorted(find_genes("rpl")) == sorted(symbols[6:])
    assert find_genes("nothing1") == []
    assert browser.get_text("#matches") == "Nothing in this report has that in its name."


def test_a_gene_with_its_closest_genes_and_next_module(browser: Browser, golub: Report) -> None:
    gene = golub.members["10"][-1]
    row = golub.genes[gene]
    browser.open_page(golub.page)
    record_labels(browser)
    type_query(browser, gene.lower(), Keys.ENTER)
    assert browser.get_text("#gene h2") == gene and browser.is_in_view("#gene")
    assert browser.get_text("#detail h2") == "Module 10"
    assert browser.get_texts("#genes [aria-current=true] td")[0] == gene
    assert f"next best is module {row['next_module']}, at {format_fixed(row['next_membership'])}." in browser.get_text(
        "#gene-position"
    )
    closest = rank_by_correlation(gene, parse_profiles(GOLUB.read_text()))[:10]
    assert browser.get_texts("#closest b") == [name for name, _ in closest]
    assert browser.get_texts("#closest b + span") == [f" {format_fixed(r)}" for _, r in closest]

    size = browser.find_element("#graph").size
    x, y = get_labels(browser)[gene]
    assert sqrt((x - size["width"] / 2) ** 2 + (y - size["height"] / 2) ** 2) < 25
    assert len(set(get_labels(browser)) & set(golub.members["10"])) > 10
    browser.click_element("#gene-in-network")
    assert browser.is_in_view("#graph")
    browser.click_element("#closest button")
    assert browser.get_text("#gene h2") == closest[0][0]

    select_gene(browser, golub.members["0"][0])
    assert browser.get_text("#gene-position").startswith("Left out: fits no module. Its closest is module ")
    assert len(browser.get_texts("#closest b")) == 10
    assert not browser.find_element("#detail").is_displayed()


def test_a_table_from_elsewhere_gets_next_modules(browser: Browser, golub: Report, tmp_path: Path) -> None:
    bare = write_rows(tmp_path / "m.tsv", [row[:2] for row in parse_rows(golub.table.read_text())])
    run_gclust("report", bare, "--expression", GOLUB, "-o", tmp_path / "r.html")
    browser.open_page(tmp_path / "r.html")
    genes = golub.genes
    assert {row["Gene"]: (row["Next module"], row["Next r"]) for row in browser.get_rows("#genes")} == {
        gene: (genes[gene]["next_module"], format_fixed(genes[gene]["next_membership"])) for gene in golub.members["1"]
    }


def test_a_trait_ranks_the_modules(browser: Browser, golub: Report, tmp_path: Path) -> None:
    sheet = write_sheet(tmp_path / "sheet.tsv")
    run_gclust("report", golub.table, "--expression", GOLUB, "--samples", sheet, "-o", tmp_path / "r.html")
    tests = run_traits(golub.table, sheet)
    browser.open_page(tmp_path / "r.html")

    def get_ranking() -> list[tuple[str, str, str]]:
        return [(row["Module"], row["r"], row["q"]) for row in browser.get_rows("#modules")]

    type_query(browser, "weight")
    weight = sorted((row for row in tests if row["trait"] == "body_weight"), key=lambda row: float(row["p"]))
    assert get_ranking() == [(row["module"], format_fixed(row["r"]), format_q(row["q"])) for row in weight]
    count = sum(float(row["q"]) <= 0.05 for row in weight)
    assert count > 1 and f"Ranked by body_weight. {count} of {len(weight)} modules go" in browser.get_text("#ranking")

    for query in ("mouse weight", "Weight (g)"):
        paste_query(browser, query)
        assert browser.get_text("#ranking b") == "Ranked by body_weight."

    for level in ("blood", "AML"):
        paste_query(browser, level)
        rows = sorted((row for row in tests if row["level"] == level), key=lambda row: -float(row["r"]))
        assert [row[:2] for row in get_ranking()] == [(row["module"], format_fixed(row["r"])) for row in rows]

    # A level has its own number of samples, and no trait is cut.
    n = {row["Trait"]: row["n"] for row in browser.get_rows("#traits")}
    assert (n["site"], n["site: blood"], n["site: marrow"], len(n)) == ("38", "10 of 38", "19 of 38", 35)
    assert n.get("leukaemia: AML") == "11 of 38" or n.get("leukaemia: ALL") == "27 of 38"
    browser.click_element("#ranking button")
    assert "r" not in browser.get_rows("#modules")[0]
    browser.click_element("#traits tbody td")
    assert browser.get_text("#ranking b") == f"Ranked by {browser.get_rows('#traits')[0]['Trait']}."
    assert browser.is_in_view("#ranking")


def test_a_gene_set_ranks_the_modules(browser: Browser, golub: Report) -> None:
    best = min(run_enrich(golub.table), key=lambda row: float(row["q"]))
    tests = parse_records(run_gclust("enrich", golub.table, "--sets", GOLUB_SETS, "--min-overlap", 1))
    browser.open_page(golub.page)
    for words in (best["description"].upper(), best["set"]):
        paste_query(browser, words)
        rows = browser.get_rows("#modules")
        assert (rows[0]["Module"], rows[0]["q"]) == (best["module"], format_q(best["q"]))
        overlaps = {row["Module"]: row["In the set"] for row in rows if row["In the set"] != "0"}
        assert overlaps == {row["module"]: row["overlap"] for row in tests if row["set"] == best["set"]}

    enriched = {row["set"] for row in tests if float(row["q"]) <= 0.05}
    paste_query(browser, next(row["set"] for row in tests if row["set"] not in enriched))
    assert f" 0 of {len(rows)} modules are enriched" in browser.get_text("#ranking")


def test_a_number_finds_its_module_and_the_closest(browser: Browser, golub: Report) -> None:
    closest = rank_by_correlation("17", parse_profiles(run_gclust("eigengenes", golub.table, "--expression", GOLUB)))[
        :30
    ]
    browser.open_page(golub.page)
    type_query(browser, "17")
    rows = [(row["Module"], row["Eigengene r"]) for row in browser.get_rows("#modules")]
    assert rows[:31] == [("17", ""), *((name, format_fixed(r)) for name, r in closest)]
    type_query(browser, "Module 17", Keys.ENTER)
    assert browser.get_text("#detail h2") == "Module 17"
