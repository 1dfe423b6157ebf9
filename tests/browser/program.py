"""Runs gclust and reads its tables. GCLUST names the program; by default it is the one in build/."""

import csv
import io
import json
import os
import subprocess
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("GCLUST", ROOT / "build/gclust")).resolve()
GOLUB = ROOT / "data/golub.tsv"
GOLUB_SETS = ROOT / "data/golub_go.gmt.gz"
GOLUB_SAMPLES = ROOT / "data/golub_samples.tsv"
ANNOTATION = ["--sets", GOLUB_SETS, "--samples", GOLUB_SAMPLES]
SMALL = ROOT / "tests/forms/clean.tsv"


def run_gclust(*arguments: object) -> str:
    return subprocess.run([PROGRAM, *map(str, arguments)], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def parse_rows(tsv: str) -> list[list[str]]:
    return list(csv.reader(io.StringIO(tsv), delimiter="\t"))


def write_rows(path: Path, rows: list[list[str]]) -> Path:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t").writerows(rows)
    return path


def group_members(table: str) -> dict[str, list[str]]:
    members: dict[str, list[str]] = {}
    for gene, module, *_ in parse_rows(table)[1:]:
        members.setdefault(module, []).append(gene)
    return members


def parse_records(tsv: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(tsv), delimiter="\t"))


def format_fixed(number: str | float, decimals: int = 2) -> str:
    """A command's number as the page should show it."""
    if number == "NA":
        return ""
    rounded = Decimal(float(number)).quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)
    return f"{rounded}".replace("-", "−")


def format_q(q: str) -> str:
    return f"{float(q):.2g}"


@dataclass
class Report:
    """What a clustering command wrote."""

    page: Path
    table: Path
    summary: Any

    @property
    def members(self) -> dict[str, list[str]]:
        return group_members(self.table.read_text())

    @property
    def genes(self) -> dict[str, dict[str, str]]:
        return {row["gene"]: row for row in parse_records(self.table.read_text())}


def make_report(directory: Path, *arguments: object) -> Report:
    page, table, summary = directory / "report.html", directory / "modules.tsv", directory / "summary.json"
    run_gclust(*arguments, "--report", page, "--output", table, "--summary", summary)
    return Report(page, table, json.loads(summary.read_text()))


def run_enrich(table: Path, sets: Path = GOLUB_SETS) -> list[dict[str, str]]:
    return parse_records(run_gclust("enrich", table, "--sets", sets, "--fdr", 0.05))


def run_traits(table: Path, sheet: Path = GOLUB_SAMPLES) -> list[dict[str, str]]:
    return parse_records(run_gclust("traits", table, "--expression", GOLUB, "--samples", sheet, "--permutations", 0))


def write_sheet(path: Path) -> Path:
    """Golub's samples with a trait of two levels, one of three, and numbers that follow the first genes."""
    header, *rows = parse_rows(GOLUB.read_text())
    classes = {row[0]: row[1] for row in parse_rows(GOLUB_SAMPLES.read_text())}
    sheet = [["sample", "leukaemia", "site", "body_weight", *(f"marker_{i}" for i in range(1, 30))]]
    for i, sample in enumerate(header[1:], 1):
        site = "marrow" if i % 4 < 2 else "blood" if i % 4 == 2 else "spleen"
        sheet.append([sample, classes[sample], site, *(row[i] for row in rows[:30])])
    return write_rows(path, sheet)
