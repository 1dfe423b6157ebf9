"""A data frame in a tool's layout is read like its file."""

import pandas as pd
import pytest
from conftest import DATA

import gclust

CASES = DATA.parent / "tests" / "cases"


def test_long_frame_equals_its_pivot() -> None:
    rows = pd.read_csv(CASES / "open" / "long_layout.csv")
    found = gclust.modules(rows, long=["Assay", "SampleID", "NPX"]).genes
    expected = gclust.modules(rows.pivot(index="Assay", columns="SampleID", values="NPX")).genes
    assert expected["module"].max() == 2
    assert dict(zip(found["gene"], found["module"])) == dict(zip(expected["gene"], expected["module"]))


@pytest.mark.filterwarnings("ignore:.*set aside")
@pytest.mark.parametrize("name, gene_count", [("combined_protein.tsv", 20), ("metaphlan_merged.tsv", 48)])
def test_rows_that_are_not_genes_are_set_aside(name: str, gene_count: int) -> None:
    frame = pd.read_csv(CASES / "tools" / name, sep="\t", comment="#")
    assert len(gclust.modules(frame).genes) == gene_count


def test_set_column_of_a_frame() -> None:
    modules = pd.read_csv(CASES / "open" / "set_column_modules.tsv", sep="\t")
    sets = pd.read_csv(CASES / "open" / "set_column.tsv", sep="\t")
    found = gclust.enrich(modules, sets=sets, set_column="Process", non_redundant=True, top=1)
    assert list(found["set"]) == ["process_1", "process_2"]
