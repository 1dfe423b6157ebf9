"""What the page shows."""

import re
from itertools import combinations
from math import dist, exp
from pathlib import Path
from random import Random
from statistics import correlation, mean

import pytest
from browser import Browser, Chromium
from page_actions import (
    list_all_sets,
    select_module,
    get_labels,
    get_canvas_image,
    point_at_a_gene,
    record_labels,
    type_query,
    sort_by,
)
from program import GOLUB, GOLUB_SAMPLES, ROOT, SMALL, Report, run_enrich, run_gclust, make_report, parse_rows
from program import format_fixed, parse_records, format_q, run_traits, write_rows


def open_report(browser: Browser, directory: Path, *arguments: object) -> dict[str, list[str]]:
    """Runs a clustering command, opens its report, and returns its modules."""
    report = make_report(directory, *arguments)
    browser.open_page(report.page)
    return report.members


def test_an_error_or_a_request_would_be_seen(browser: Browser, tmp_path: Path) -> None:
    (tmp_path / "bad.html").write_text('<!DOCTYPE html><img src="absent.png"><script>unknown()</script>')
    browser.open_page(tmp_path / "bad.html")
    errors = browser.collect_errors()
    assert (tmp_path / "absent.png").as_uri() in errors or not isinstance(browser, Chromium)
    assert any("ReferenceError" in error for error in errors)


def test_opens_on_what_was_found(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page)
    modules = golub.members
    left_out = modules.pop("0")
    assert f"form {len(modules)} modules." in browser.get_text("#verdict")
    assert browser.get_texts("#left-out li") == [f"{len(left_out):,} genes: fits no module"]
    assert browser.get_texts("#command")[0].startswith("gclust modules ")
    leaves = re.findall(r"[(,](\d+):", run_gclust("tree", golub.table, "--expression", GOLUB, "--format", "newick"))
    assert [(row["Module"], row["Hub"]) for row in browser.get_rows("#modules")] == [(m, modules[m][0]) for m in leaves]
    widths = browser.run_script("return [...document.images].map((image) => image.naturalWidth)")
    assert len(widths) >= 5 and all(widths)
    assert sorted(browser.download_file("#left-out button").read_text().splitlines()) == sorted(left_out)
    assert "<svg" in browser.download_file("#gallery button").read_text()


@pytest.mark.parametrize(
    "command, headline",
    [
        ("modules", "No modules were found"),
        ("curvature", "No modules were found"),
        ("mmc", "none of which beats chance"),
    ],
)
def test_is_honest_about_noise(browser: Browser, tmp_path: Path, command: str, headline: str) -> None:
    values = Random(1)
    rows = [[f"g{gene}", *(f"{values.gauss(0, 1):.3f}" for _ in range(12))] for gene in range(200)]
    open_report(browser, tmp_path, command, write_rows(tmp_path / "noise.tsv", [["gene", *"abcdefghijkl"], *rows]))
    assert headline in browser.get_texts("h1")[0]
    assert browser.find_element("#network").is_displayed() == (command == "mmc")


def test_a_given_matrix_has_genes_but_no_heatmap(browser: Browser, tmp_path: Path) -> None:
    run_gclust("correlate", SMALL, "-o", tmp_path / "r.tsv")
    modules = open_report(browser, tmp_path, "curvature", tmp_path / "r.tsv", "--similarity", "--tcor", "0.8")
    assert "no test against chance" in browser.get_texts("#verdict")[0]
    assert browser.get_texts("#genes td:first-child") == modules["1"]
    assert browser.get_texts("#heatmap, #save-data") == []


def test_sorting_and_selection(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page)
    modules = golub.members
    first_heatmap = get_canvas_image(browser, "#heatmap")
    sort_by(browser, "#modules", "Genes")
    sizes = [int(size) for size in browser.get_texts("#modules td:nth-child(2)")]
    assert sizes == sorted(len(genes) for name, genes in modules.items() if name != "0")
    sort_by(browser, "#modules", "Genes")
    assert [int(size) for size in browser.get_texts("#modules td:nth-child(2)")] == sizes[::-1]

    sort_by(browser, "#modules", "Best gene set")
    browser.click_element("#modules tbody td")
    name, *_, best_set, _, _ = browser.get_texts("#modules [aria-current=true] td")
    assert browser.get_texts("#detail h2") == [f"Module {name}"]
    assert browser.get_texts("#genes td:first-child") == modules[name]
    assert browser.get_texts("#sets td")[0] == best_set != ""
    assert browser.get_texts("#traits td")[0] in ("leukaemia: ALL", "leukaemia: AML")
    by_class = get_canvas_image(browser, "#heatmap")
    browser.click_element("#expression option")
    assert len({first_heatmap, by_class, get_canvas_image(browser, "#heatmap")}) == 3


def test_zoom_pan_hover_and_click_in_the_network(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page)
    modules = golub.members
    browser.click_element("#zoom-reset")
    whole = get_canvas_image(browser, "#graph")
    browser.click_element("#zoom-in")
    closer = get_canvas_image(browser, "#graph")
    browser.make_pointer().drag_and_drop_by_offset(browser.scroll_to("#graph"), 60, 30).perform()
    browser.wait_until_idle()
    assert len({whole, closer, get_canvas_image(browser, "#graph")}) == 3
    browser.click_element("#zoom-reset")
    assert get_canvas_image(browser, "#graph") == whole

    gene, position, *_ = point_at_a_gene(browser)
    name = next(name for name, genes in modules.items() if gene in genes)
    assert position == f"Module {name}, {len(modules[name])} genes"
    browser.make_pointer().click().perform()
    browser.wait_until_idle()
    assert browser.get_texts("#detail h2") == [f"Module {name}"]
    assert point_at_a_gene(browser)[0] == gene
    assert browser.is_in_view("#chosen") and position in browser.get_text("#chosen")
    browser.click_element("#chosen button")
    assert browser.is_in_view("#detail h2")


def test_related_modules_are_linked_and_a_selection_moves_the_view(browser: Browser, golub: Report) -> None:
    eigengenes = {
        name: list(map(float, values))
        for name, *values in parse_rows(run_gclust("eigengenes", golub.table, "--expression", GOLUB))[1:]
    }
    pairs = {(a, b): correlation(eigengenes[a], eigengenes[b]) for a, b in combinations(eigengenes, 2)}
    (name, _), r = max(pairs.items(), key=lambda item: abs(item[1]))
    browser.open_page(golub.page)
    graph = browser.run_script("return JSON.parse(data.textContent).graph")
    centres = {str(module): (disc["x"], disc["y"]) for module, disc in enumerate(graph["discs"], 1)}
    linked = [(str(link["source"] + 1), str(link["target"] + 1)) for link in graph["moduleLinks"]]
    assert [link["r"] for link in graph["moduleLinks"]] == pytest.approx([pairs[pair] for pair in linked], abs=0.0051)
    assert mean(dist(centres[a], centres[b]) for a, b in linked) < 0.65 * mean(
        dist(centres[a], centres[b]) for a, b in pairs
    )

    record_labels(browser)
    select_module(browser, name)
    assert f"r = {format_fixed(r)}" in get_labels(browser)
    for name in ("5", "17"):
        select_module(browser, name)
        x, _ = next(position for text, position in get_labels(browser).items() if text.partition(" ")[0] == name)
        assert x == pytest.approx(browser.find_element("#graph").size["width"] / 2, abs=30)


def test_numbers_equal_the_commands(browser: Browser, golub: Report) -> None:
    genes, members, sets = golub.genes, golub.members, run_enrich(golub.table)
    tests = {(row["module"], row["level"]): row for row in run_traits(golub.table)}
    browser.open_page(golub.page)
    rows = {row["Module"]: row for row in browser.get_rows("#modules")}
    for module in golub.summary["modules"]:
        name = str(module["module"])
        assert rows[name]["Stability"] == format_fixed(module["stability"])
        assert int(rows[name]["Core"]) == sum(genes[gene]["core"] == "1" for gene in members[name])
    for module in golub.summary["modules"][:12]:
        name = str(module["module"])
        select_module(browser, name)
        assert f"evidence is {format_fixed(module['evidence'], 1)}," in browser.get_text("#about")
        assert browser.get_rows("#genes") == [
            {
                "Gene": row["gene"],
                "Membership": format_fixed(float(row["membership"]) * int(row["sign"])),
                "Core": "yes" if row["core"] == "1" else "no",
                "Stability": format_fixed(row["stability"]),
                "Next module": row["next_module"],
                "Next r": format_fixed(row["next_membership"]),
            }
            for row in map(genes.__getitem__, members[name])
        ]
        assert [(row["Set"], row["Fold"], row["q"]) for row in list_all_sets(browser)] == [
            (row["description"], format_fixed(row["fold"], 1), format_q(row["q"]))
            for row in sets
            if row["module"] == name
        ]
        (trait,) = browser.get_rows("#traits")
        level = tests[name, trait["Trait"].removeprefix("leukaemia: ")]
        assert (trait["n"], trait["r"]) == (f"{level['level_n']} of 38", format_fixed(level["r"]))
        assert trait["q"] == format_q(tests[name, "NA"]["q"])


def test_figures_equal_the_commands(browser: Browser, golub: Report) -> None:
    browser.open_page(golub.page)
    sheet: list[object] = ["--samples", GOLUB_SAMPLES]
    figures: dict[str, list[object]] = {"tree": [], "heatmap": [], "averaged": [], "traits": sheet, "samples": sheet}
    names = {"heatmap": "correlations", "averaged": "module correlations"}
    for figure, options in figures.items():
        drawn = run_gclust("plot", golub.table, "--expression", GOLUB, "--figure", figure, *options, "--format", "svg")
        saved = browser.download_file(
            f"#gallery figure:has([alt='Figure: {names.get(figure, figure)}']) button"
        ).read_text()
        # Cairo numbers its images through all the figures of a run.
        assert re.sub(r"(source|surface|image)-?\d+", "", saved) == re.sub(r"(source|surface|image)-?\d+", "", drawn)


def test_wgcnas_colours_are_themselves(browser: Browser, golub: Report, tmp_path: Path) -> None:
    names = {"1": "turquoise", "2": "blue", "3": "green", "4": "white"}
    rows = [[gene, names.get(row["module"], "grey")] for gene, row in golub.genes.items()]
    table = write_rows(tmp_path / "m.tsv", [["gene", "module"], *rows])
    run_gclust("report", table, "--expression", GOLUB, "-o", tmp_path / "r.html")
    browser.open_page(tmp_path / "r.html")
    script = """return Object.fromEntries([...document.querySelectorAll("#modules td:first-child")].map((cell) =>
        [cell.textContent, cell.querySelector(".swatch").style[arguments[0]]]))"""
    assert browser.run_script(script, "backgroundColor") == {
        "turquoise": "rgb(64, 224, 208)",
        "blue": "rgb(0, 0, 255)",
        "green": "rgb(0, 255, 0)",
        "white": "rgb(255, 255, 255)",
    }
    assert browser.run_script(script, "borderColor")["white"] != "rgb(255, 255, 255)"
    type_query(browser, "MEblue")
    assert browser.get_rows("#modules")[0]["Module"] == "blue"
    assert browser.get_text("#paragraph").startswith("[Say here how the modules were found.]")


def test_no_folder_is_named(browser: Browser, tmp_path: Path) -> None:
    directory = tmp_path / "Dr O'Neill, secret"
    directory.mkdir()
    sheet = write_rows(directory / "my sheet.tsv", parse_rows(GOLUB_SAMPLES.read_text())[:-1])
    report = make_report(directory, "modules", GOLUB, f"--samples={sheet}")
    browser.open_page(report.page)
    assert browser.get_text("#command").startswith(
        "gclust modules golub.tsv '--samples=my sheet.tsv' --report report.html"
    )
    assert browser.get_texts("#warnings p")[0].startswith("Warning: my sheet.tsv: no row for")
    assert [word for word in ("secret", str(tmp_path), str(ROOT)) if word in report.page.read_text()] == []


def test_the_methods_are_those_of_the_run(browser: Browser, tmp_path: Path) -> None:
    options = ["--method", "bicor", "--signed", "--samples", GOLUB_SAMPLES, "--regress", "leukaemia", "--tcor", 0.72]
    report = make_report(tmp_path, "curvature", GOLUB, *options)
    browser.open_page(report.page)
    paragraph, references = browser.get_text("#paragraph"), browser.get_texts("#references li")
    for words in [
        "3051 genes from their expression in 38 samples",
        "leukaemia were regressed out",
        "biweight midcorrelation",
        "where their correlation reached Tcor = 0.72",
        f"under Tcurv = {report.summary['tcurv']} ",
        f"gave {len(report.summary['modules'])} modules",
    ]:
        assert words in paragraph
    assert "Rougemont J, Hingamp P (2003). BMC Bioinformatics 4:15." in references
    assert browser.download_file("#save-methods").read_text("utf-8").splitlines() == [paragraph, "", *references]


def test_groups_contrasts_interactions_and_survival_are_named(browser: Browser, golub: Report, tmp_path: Path) -> None:
    random = Random(1)
    rows = [
        [sample, leukaemia, f"{i % 4 * 10}", f"{random.expovariate(0.1):.2f}", f"{int(i % 3 > 0)}"]
        for i, (sample, leukaemia, *_) in enumerate(parse_rows(GOLUB_SAMPLES.read_text())[1:])
    ]
    sheet = write_rows(tmp_path / "s.tsv", [["sample", "leukaemia", "dose", "time", "event"], *rows])
    options: list[object] = ["--expression", GOLUB, "--samples", sheet, "--reference", "leukaemia=ALL"]
    options += ["--survival", "time,event", "--trait", "leukaemia", "--trait", "dose", "--trait", "leukaemia:dose"]
    tests = [row for row in parse_records(run_gclust("traits", golub.table, *options)) if row["module"] == "1"]
    run_gclust("report", golub.table, *options, "-o", tmp_path / "r.html")
    browser.open_page(tmp_path / "r.html")
    shown = {row["Trait"]: row for row in browser.get_rows("#traits")}
    labels = {
        "overall": "dose (as groups)",
        "contrast": "leukaemia: AML vs ALL",
        "interaction": "leukaemia:dose (interaction)",
        "survival": "time,event (hazard)",
    }
    expected = {row["test"]: row for row in tests if (row["trait"], row["test"]) != ("leukaemia", "overall")}
    assert {test: shown[label]["q"] for test, label in labels.items()} == {
        test: format_q(expected[test]["q"]) for test in labels
    }
    assert shown[labels["survival"]]["Hazard ratio"] == format_fixed(exp(float(expected["survival"]["effect"])))
    type_query(browser, "AML")
    assert browser.get_text("#ranking b") == "Ranked by leukaemia: AML vs ALL."
