"""Each function against its command."""

import json
import os
import re
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from conftest import Study, read_tsv

import gclust

pytestmark = pytest.mark.filterwarnings("ignore::gclust.GclustWarning")


@pytest.fixture(scope="module", params=["golub", "liver", "cells"])
def study(request: pytest.FixtureRequest) -> Study:
    given: Study = request.getfixturevalue(request.param)
    found = given.files["sets"].with_name("modules.tsv")
    # The command's rows, which are by module, are put in the order of the table.
    result = gclust.modules(given.objects["expression"], quiet=True)
    read_in_order(run_command("modules", given, found, expression=...), result.genes).to_csv(
        found, sep="\t", index=False
    )
    return Study(given.files | {"modules": found}, given.objects | {"modules": result})


def run_command(name: str, study: Study, output: Path, **options: Any) -> Path:
    """`...` stands for the study's own input, and the first option is the main one."""
    words = [os.environ["GCLUST_PROGRAM"], name, "-q", "-o", str(output)]
    for position, (option, value) in enumerate(options.items()):
        words += [] if position == 0 else ["--" + option.replace("_", "-")]
        words += [] if value is True else [str(study.files[option] if value is ... else value)]
    subprocess.run(words, check=True)
    return output


def run_function(name: str, study: Study, **options: Any) -> Any:
    given = {option: study.objects[option] if value is ... else value for option, value in options.items()}
    return getattr(gclust, name)(**given, quiet=True)


def read_in_order(path: Path, like: pd.DataFrame) -> pd.DataFrame:
    written = read_tsv(path, dtype={"gene": str})
    assert len(written) == len(like)
    return written.set_index("gene").loc[like["gene"]].reset_index()


def assert_same(frame: pd.DataFrame, written: pd.DataFrame) -> None:
    assert list(frame.columns) == list(written.columns) and len(frame) == len(written) > 0
    for name in frame:
        assert frame[name].isna().tolist() == written[name].isna().tolist(), name
        own, other = frame[name].dropna(), written[name].dropna()
        assert own.tolist() == (other.astype(str) if pd.api.types.is_string_dtype(own.dtype) else other).tolist(), name


@pytest.mark.parametrize(
    "name, options",
    [
        ("modules", {}),
        ("modules", {"samples": ..., "regress": "group", "min_size": 8, "signed": True, "seed": 3}),
        ("modules", {"resamples": 2}),
        ("mmc", {"sigma": 0.3}),
        ("curvature", {"tcor": 0.7, "tcurv": 0.4}),
    ],
)
def test_clustering(study: Study, tmp_path: Path, name: str, options: dict[str, Any]) -> None:
    result = run_function(name, study, expression=..., **options, summary=tmp_path / "own.json")
    path = run_command(name, study, tmp_path / "out.tsv", expression=..., **options, summary=tmp_path / "summary.json")
    assert_same(result.genes, read_in_order(path, result.genes))
    table = study.objects["expression"]
    assert result.genes["gene"].tolist() == list(
        getattr(table, "var_names", None if not hasattr(table, "index") else table.index)
    )
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert_same(result.modules, pd.DataFrame(summary.pop("modules")))
    for varying in ("options", "warnings"):
        del summary[varying], result.summary[varying]
    assert result.summary == summary


@pytest.mark.parametrize("options", [{}, {"criterion": "var", "top": 100}])
def test_filter(study: Study, tmp_path: Path, options: dict[str, Any]) -> None:
    result = run_function("filter", study, expression=..., **options)
    path = run_command(
        "filter", study, tmp_path / "kept.tsv", expression=..., **options, scores=tmp_path / "scores.tsv"
    )
    assert_same(result.genes, read_tsv(tmp_path / "scores.tsv"))
    if isinstance(study.objects["expression"], pd.DataFrame):
        assert_same(result.table.reset_index(), read_tsv(path))
    else:
        assert result.table is None


def test_consensus(golub: Study, tmp_path: Path) -> None:
    options = {"expression": ..., "samples": ..., "by": "group"}
    result = run_function("modules", golub, **options)
    assert_same(
        result.genes, read_in_order(run_command("modules", golub, tmp_path / "out.tsv", **options), result.genes)
    )


@pytest.mark.parametrize(
    "name, options",
    [
        ("enrich", {"sets": ...}),
        ("enrich", {"sets": ..., "core": True, "top": 2}),
        ("traits", {"expression": ..., "samples": ..., "permutations": 100}),
        ("preserve", {"expression": ..., "samples": ..., "by": "group", "permutations": 20}),
        ("tree", {"expression": ...}),
    ],
)
def test_tables(study: Study, tmp_path: Path, name: str, options: dict[str, Any]) -> None:
    path = run_command(name, study, tmp_path / "out.tsv", modules=..., **options)
    result = run_function(name, study, modules=..., **options)
    assert_same(
        result, read_tsv(path, dtype={column: str for column in result.select_dtypes(exclude=["number", bool])})
    )


def test_eigengenes(study: Study, tmp_path: Path) -> None:
    path = run_command(
        "eigengenes", study, tmp_path / "out.tsv", modules=..., expression=..., membership=tmp_path / "r.tsv"
    )
    eigengenes = run_function("eigengenes", study, modules=..., expression=...)
    written = read_tsv(path, index_col=0)
    if written.index.name == "gene":
        written = written.T.add_prefix("ME")
    assert list(eigengenes.index) == list(written.index)
    assert_same(eigengenes, written)
    pd.testing.assert_frame_equal(study.objects["modules"].eigengenes, eigengenes, atol=1e-6)
    assert_same(
        run_function("membership", study, modules=..., expression=...).reset_index(), read_tsv(tmp_path / "r.tsv")
    )


@pytest.mark.parametrize(
    "options",
    [{"figure": "averaged", "width": 85, "no_title": True}, {"figure": "expression", "module": 2, "samples": ...}],
)
def test_plot(study: Study, tmp_path: Path, options: dict[str, Any]) -> None:
    drawn = run_command("plot", study, tmp_path / "out.png", modules=..., expression=..., **options).read_bytes()
    assert run_function("plot", study, modules=..., expression=..., **options)._repr_png_() == drawn
    run_function("plot", study, modules=..., expression=..., **options, output=tmp_path / "own.png")
    assert (tmp_path / "own.png").read_bytes() == drawn


def test_report(study: Study, tmp_path: Path) -> None:
    inputs = {"modules": ..., "expression": ..., "sets": ..., "samples": ...}
    run_function("report", study, **inputs, output=tmp_path / "own.html")
    pages = [
        path.read_text()
        for path in (tmp_path / "own.html", run_command("report", study, tmp_path / "out.html", **inputs))
    ]
    assert "gclust.report(modules, expression" in pages[0]
    # The call and the inputs' names differ, and cairo counts up the ids in its figures through a process.
    varying = r'"(command|svg)":".*?[^\\]"|"warnings":\[.*?\](?=[,}])|`sets`|sets.gmt'
    own, written = (re.sub(varying, "", page) for page in pages)
    assert own == written or pytest.fail("the pages differ")


def test_version_is_the_commands() -> None:
    printed = subprocess.run([os.environ["GCLUST_PROGRAM"], "--version"], capture_output=True, text=True).stdout
    assert printed.split() == ["gclust", gclust.__version__]
