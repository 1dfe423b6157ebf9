"""Runs the programs on a table."""

import io
import subprocess
from pathlib import Path

import pandas as pd

NUISANCES = ("paired", "uneven", "replicates", "time", "batches")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def read_module_table(text: str) -> pd.DataFrame:
    table = pd.read_csv(io.StringIO(text), sep="\t", dtype={"gene": str}, keep_default_na=False)
    return table.set_index("gene").sort_index()


def read_modules(text: str) -> pd.Series:
    return read_module_table(text)["module"]


def find_module_table(table: Path) -> pd.DataFrame:
    return read_module_table(output_of("gclust", "modules", table))


def gclust(table: Path, command: str = "modules", seed: int = 1) -> pd.Series:
    return read_modules(output_of("gclust", command, table, "--seed", str(seed)))


def wgcna(table: Path) -> pd.Series:
    """Keeps its slow result beside the table."""
    kept = table.with_suffix(".wgcna")
    if not kept.exists():
        kept.write_text(output_of("Rscript", Path(__file__).resolve().parents[1] / "peers" / "wgcna.R", table))
    return read_modules(kept.read_text())


def simulate(folder: Path, options: str, seed: int) -> tuple[Path, pd.Series]:
    table = folder / f"planted {options.replace('.', ',')} {seed}.tsv"
    truth = output_of("gclust", "simulate", *options.split(), "--seed", str(seed), "-o", table, "--truth", "-")
    return table, read_modules(truth)


def save(table: pd.DataFrame, path: Path) -> Path:
    table.to_csv(path, sep="\t", na_rep="NA")
    return path
