"""The first screen: the families, or the verdicts of `preserve`."""

from pathlib import Path
from random import Random

import pytest
from browser import LAPTOP, PHONE, Browser
from page_actions import list_clipped_elements
from program import (
    GOLUB,
    GOLUB_SETS,
    ROOT,
    Report,
    run_gclust,
    make_report,
    parse_records,
    format_fixed,
    format_q,
    write_rows,
)


@pytest.fixture(scope="session")
def experiment(tmp_path_factory: pytest.TempPathFactory) -> Report:
    """Heat moves 400 of 1,000 genes in 24 samples, and 30 others share a factor of their own."""
    directory, random = tmp_path_factory.mktemp("experiment"), Random(1)
    conditions = ["control", "heat"] * 12
    samples = [f"s{i}" for i in range(len(conditions))]
    factor = [random.gauss(0, 1) for _ in samples]
    rows = []
    for gene in range(1000):
        effect, loading = random.uniform(1, 4) * (gene < 400), 3 * (400 <= gene < 430)
        values = [effect * (c == "heat") + loading * f + random.gauss(0, 0.7) for c, f in zip(conditions, factor)]
        rows.append([f"g{gene}", *(f"{value:.3f}" for value in values)])
    table = write_rows(directory / "e.tsv", [["gene", *samples], *rows])
    sheet = write_rows(directory / "s.tsv", [["sample", "condition"], *([s, c] for s, c in zip(samples, conditions))])
    return make_report(directory, "modules", table, "--samples", sheet)


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_first_screen_names_the_treatment(browser: Browser, experiment: Report, size: tuple[int, int]) -> None:
    browser.resize_page(*size)
    browser.open_page(experiment.page)
    family = experiment.genes["g0"]["family"]
    gene_count = sum(row["family"] == family for row in experiment.genes.values())
    assert gene_count > 350 and browser.get_text("h1") == f"2 families of genes; {gene_count} genes follow condition"
    assert browser.is_in_view("#family-list summary") and list_clipped_elements(browser) == []
    assert browser.get_texts(".family-follows > span") == ["Follows condition", ""]
    assert browser.get_texts(".family-follows small")[0] == "By condition: highest in heat, lowest in control"
    bar_titles = browser.get_texts("#family-list details:first-child rect title")
    assert [title.partition(":")[0] for title in bar_titles] == ["control", "heat"]
    assert len(browser.get_texts("#family-list details:first-child circle")) == 24


def test_a_family_has_its_size_and_best_set_and_opens_into_its_modules(
    browser: Browser, golub: Report, tmp_path: Path
) -> None:
    rows = [row for row in golub.genes.values() if row["family"] != "0"]
    table = write_rows(tmp_path / "f.tsv", [["gene", "module"], *([g, r["family"]] for g, r in golub.genes.items())])
    tests = parse_records(run_gclust("enrich", table, "--sets", GOLUB_SETS, "--fdr", 0.05))
    best_sets = {row["module"]: f"{row['description']} (q\u00a0=\u00a0{format_q(row['q'])})" for row in reversed(tests)}
    browser.open_page(golub.page)
    browser.click_element("#family-list .more button")
    names = [text.removeprefix("Family ") for text in browser.get_texts(".family-name > span")]
    assert set(names) == {row["family"] for row in rows}
    sizes = [int(text.split()[0].replace(",", "")) for text in browser.get_texts(".family-name small")]
    assert sizes == sorted(sizes, reverse=True) == [sum(row["family"] == name for row in rows) for name in names]
    assert best_sets and browser.get_texts(".family-set > span") == [best_sets.get(name, "") for name in names]

    browser.click_element("#family-list details:nth-child(2) summary")
    browser.driver.refresh()
    browser.wait_until_idle()
    modules = [row["Module"] for row in browser.get_rows("#family-list [open]")]
    assert set(modules) == {row["module"] for row in rows if row["family"] == names[1]}
    browser.click_element("#family-list [open] td")
    assert browser.get_text("#detail h2") == f"Module {modules[0]}" and browser.is_in_view("#detail h2")


def test_a_table_from_elsewhere_gets_the_same_families(browser: Browser, golub: Report, tmp_path: Path) -> None:
    table = write_rows(tmp_path / "m.tsv", [["gene", "module"], *([g, r["module"]] for g, r in golub.genes.items())])
    run_gclust("report", table, "--expression", GOLUB, "-o", tmp_path / "r.html")
    browser.open_page(tmp_path / "r.html")
    expected = {row["module"]: row["family"] for row in golub.genes.values() if row["module"] != "0"}
    assert {row["Module"]: row["Family"] for row in browser.get_rows("#modules")} == expected


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_preserve_leads_with_its_verdicts(browser: Browser, tmp_path: Path, size: tuple[int, int]) -> None:
    first, second = (ROOT / f"tests/cases/consensus_{cohort}.tsv" for cohort in (1, 2))
    run_gclust("modules", first, "-o", tmp_path / "m.tsv")
    options = ["--expression", first, "--in", second, "--report", tmp_path / "r.html"]
    (lost,) = [
        row for row in parse_records(run_gclust("preserve", tmp_path / "m.tsv", *options)) if row["verdict"] == "lost"
    ]
    browser.resize_page(*size)
    browser.open_page(tmp_path / "r.html")
    assert browser.get_text("h1") == "1 of 2 modules preserved in consensus_2; 1 lost and 1 different"
    assert browser.get_texts("#verdicts h3") == ["lost: 1", "weak: 0", "preserved: 1", "different: 1"]
    assert sorted(browser.get_texts("#preservation td:nth-child(3)")) == ["lost", "preserved"]
    assert "Preservation in consensus_2 " in browser.get_text("#paragraph")

    browser.click_element("#verdicts button")
    assert browser.get_text("#detail h2") == f"Module {lost['module']}" and browser.is_in_view("#in-cohorts")
    verdict = browser.get_texts("#in-cohorts p")[0]
    assert verdict.startswith(f"Lost in consensus_2: it keeps {format_fixed(max(0, 100 * float(lost['kept'])), 0)}% ")
    assert f"does not beat random sets of genes (q = {format_q(lost['q'])})" in verdict
    assert "beats chance" not in browser.get_text("#detail") and list_clipped_elements(browser) == []
    assert browser.get_texts("#in-cohorts figcaption") == ["consensus_1", "consensus_2"]
    reference_green, cohort_green = browser.run_script(
        """return [...document.querySelectorAll("#in-cohorts canvas")].map((canvas) => {
            const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            return data.filter((_, i) => i % 4 === 1).reduce((sum, value) => sum + value, 0) / (data.length / 4);
        })"""
    )
    assert reference_green < 150 and cohort_green > 190
