"""A sheet or a vector of labels is never joined to the wrong rows."""

from pathlib import Path
from typing import Any

import anndata
import numpy as np
import pandas as pd
import pytest

import gclust

SAMPLE_COUNT = 60
LABELS = [1] * 20 + [0] * 80
RANDOM = np.random.default_rng(1)
SHEET = pd.DataFrame({"dose": RANDOM.normal(size=SAMPLE_COUNT), "batch": RANDOM.choice(["a", "b"], SAMPLE_COUNT)})
VALUES = RANDOM.normal(size=(len(LABELS), SAMPLE_COUNT)) + 2 * np.outer(LABELS, SHEET["dose"])
SORTED_SHEET = SHEET.sort_values("batch")
TABLE_TYPES = {
    "array": lambda values: values,
    "frame": pd.DataFrame,
    "AnnData": lambda values: anndata.AnnData(values.T.astype(np.float32)),
}


def correlate_dose(table: Any, sheet: Any, labels: Any = LABELS, **options: Any) -> float:
    return float(gclust.traits(labels, table, sheet, trait="dose", quiet=True, **options)["r"].iloc[0])


@pytest.mark.parametrize("table_type", TABLE_TYPES)
@pytest.mark.parametrize(
    "subset",
    [
        SHEET[SHEET["batch"] == "a"],
        SHEET.drop(2),
        SORTED_SHEET[:40],
        SHEET.sample(frac=1, replace=True, random_state=1),
    ],
)
def test_rows_selected_together_join_by_position(table_type: str, subset: pd.DataFrame) -> None:
    assert correlate_dose(TABLE_TYPES[table_type](VALUES[:, subset.index]), subset) > 0.98


@pytest.mark.parametrize("table_type", TABLE_TYPES)
def test_permuted_index_is_ambiguous(table_type: str) -> None:
    for values in (VALUES, VALUES[:, SORTED_SHEET.index]):
        with pytest.raises(gclust.DataError, match="`samples`: has a reordered integer index.*reset_index"):
            correlate_dose(TABLE_TYPES[table_type](values), SORTED_SHEET)


def test_following_either_advice_joins_the_right_rows() -> None:
    assert correlate_dose(VALUES[:, SORTED_SHEET.index], SORTED_SHEET.reset_index(drop=True)) > 0.98
    assert correlate_dose(pd.DataFrame(VALUES).add_prefix("s"), SORTED_SHEET.rename("s{}".format)) > 0.98


def test_unnamed_samples_need_a_frame_of_their_length(tmp_path: Path) -> None:
    with pytest.raises(gclust.DataError, match="has 60 rows for 59 samples without names"):
        correlate_dose(VALUES[:, 1:], SHEET)
    SORTED_SHEET.to_csv(tmp_path / "sheet.csv")
    with pytest.raises(gclust.UsageError, match="`samples` is a file.*no names"):
        correlate_dose(VALUES[:, SORTED_SHEET.index], tmp_path / "sheet.csv")


def test_id_column_of_a_transposed_frame_is_joined_by_name() -> None:
    ids = [f"s{number}" for number in range(SAMPLE_COUNT)]
    table = pd.DataFrame(VALUES.T).add_prefix("gene")
    table.insert(0, "sample", ids)
    sheet = SHEET.assign(sample=ids).sort_values("batch", ignore_index=True)
    assert correlate_dose(table, sheet, transpose=True) > 0.98


def test_stale_index_does_not_override_numeric_ids() -> None:
    ids = np.random.default_rng(2).permutation(SAMPLE_COUNT)
    table, sheet = pd.DataFrame(VALUES, columns=ids.astype(str)), SHEET.assign(sample=ids).sort_values("batch")
    with pytest.raises(gclust.DataError, match="integer index and its column sample"):
        correlate_dose(table, sheet)
    assert correlate_dose(table, sheet.reset_index(drop=True)) > 0.98


def test_labels_of_unnamed_genes() -> None:
    labels = pd.Series(LABELS)
    assert correlate_dose(VALUES[10:], SHEET, labels[10:], values="as-given") > 0.98
    assert correlate_dose(VALUES[::-1][:90], SHEET, labels[::-1][:90]) > 0.98
    with pytest.raises(gclust.DataError, match="`modules`: has a reordered integer index.*genes have no names"):
        correlate_dose(VALUES[::-1], SHEET, labels[::-1])
