"""Messages, errors, Ctrl-C and threads."""

import multiprocessing
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import anndata
import pandas as pd
import pytest

import gclust

# Hours of work.
ENDLESS = 100_000


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"min_size": 2}, r"`min_size` must be in \[3, "),
        ({"min_size": 4.5}, "`min_size` must be a whole number"),
        ({"min_size": "4"}, "`min_size` must be a number"),
        ({"seed": -1}, "`seed` must be a whole number"),
        ({"resolution": float("nan")}, "`resolution` must be a number"),
        ({"signed": "yes"}, "`signed` must be true or false"),
        ({"method": "cosine"}, '`method` must be one of "pearson"'),
        ({"minsize": 5}, "no argument `minsize`"),
        ({"output": "modules.tsv"}, "takes no `output`"),
        ({"sets": {"a": ["gene1"]}}, "`sets` requires `report`"),
        ({"regress": "batch"}, "needs `samples`"),
        ({"min_cohorts": 2}, "`min_cohorts` requires several tables.* or `by`"),
        ({"transpose": True, "genes_in_rows": True}, "not both"),
        ({"report": 3}, "`report` must be a path"),
        ({"report": True}, "`report` must be a path"),
    ],
)
def test_errors_name_arguments(x: pd.DataFrame, arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(gclust.UsageError, match=message):
        gclust.modules(x, **arguments)


def test_standard_input_is_never_read(x: pd.DataFrame) -> None:
    with pytest.raises(gclust.UsageError, match="give `expression`"):
        gclust.modules("-")
    with pytest.raises(gclust.UsageError, match="give `modules`"):
        gclust.plot(None, x)
    assert gclust.plot(None, x, figure="samples", format="svg")._repr_svg_().endswith("</svg>\n")


def test_a_class_keeps_its_orientation(adata: anndata.AnnData) -> None:
    with pytest.raises(gclust.UsageError, match="genes in columns; leave out `transpose`"):
        gclust.modules(adata, transpose=True)


def test_warnings_and_notes(x: pd.DataFrame, capsys: Any) -> None:
    x["s5"] *= 8
    with pytest.warns(gclust.GclustWarning, match="s5 .*`method` bicor") as caught:
        gclust.modules(x)
    assert caught[0].filename == __file__ and "--" not in str(caught[0].message)
    assert "gclust modules: read 200 genes and 60 samples from `expression`" in capsys.readouterr().err
    with pytest.warns(gclust.GclustWarning):
        gclust.modules(x, quiet=True)
    assert capsys.readouterr() == ("", "")


def test_an_input_is_not_overwritten(x: pd.DataFrame, tmp_path: Path) -> None:
    x.to_csv(tmp_path / "x.csv")
    with pytest.raises(gclust.UsageError, match="`report` .* would overwrite the input"):
        gclust.modules(tmp_path / "x.csv", report=tmp_path / "x.csv")


def test_ctrl_c(x: pd.DataFrame, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    before = gclust.modules(x).genes
    # A job in the background starts with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        # The first note sends the signal, once the worker thread has read the table.
        patch.setattr(sys, "stderr", SimpleNamespace(write=lambda _: os.kill(os.getpid(), signal.SIGINT)))
        gclust.modules(x, resamples=ENDLESS, report=tmp_path / "report.html")
    assert list(tmp_path.iterdir()) == []
    pd.testing.assert_frame_equal(gclust.modules(x).genes, before)


def count_modules(table: pd.DataFrame) -> int:
    return len(gclust.modules(table, quiet=True).modules)


def test_threads_and_forks(x: pd.DataFrame) -> None:
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(lambda count: gclust.modules(x, threads=count).genes, [1, 2, 3, 0]))
    assert all(result.equals(results[0]) for result in results)
    with multiprocessing.get_context("fork").Pool(2) as processes:
        assert processes.map_async(count_modules, [x, x]).get(timeout=120) == [2, 2]
