"""A run's results as Markdown."""

import os
import re
from pathlib import Path

from .jobs import Job
from .results import NotRun, Results
from .targets import FAMILIES, HEADLINE, Target


def rounded(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    if rows:
        print(f"\n## {title}\n")
        for row in [header, ["---"] * len(header), *rows]:
            print("| " + " | ".join(row + [""] * (len(header) - len(row))) + " |")


def time_row(job: Job, results: Results) -> list[str]:
    ours = results.of(job.name)
    row = [f"`{job.name}`", rounded(ours.seconds), f"{ours.peak_mb:.0f}"]
    if job.peer and (peer := results.peers.get(job.name)):
        row += [job.peer.name, rounded(peer.seconds), f"{peer.peak_mb:.0f}", f"{rounded(peer.seconds / ours.seconds)}x"]
    return row


def figure_row(job: Job, results: Results) -> list[str]:
    row = [f"`{job.name}`", f"{rounded(results.of(job.name).figure)} {job.unit}"]
    if job.peer and (peer := results.peers.get(job.name)):
        row += [job.peer.name, f"{rounded(peer.figure)} {job.unit}"]
    return row


def target_rows(targets: list[Target], results: Results) -> list[list[str]]:
    """For the targets whose jobs were run."""
    rows = []
    for target in targets:
        try:
            value = target.figure(results)
        except NotRun:
            continue
        bound = f"{'at least' if target.is_floor else 'at most'} {rounded(target.bound)}{target.unit}"
        rows.append(
            [target.text, bound, rounded(value) + target.unit, "met" if target.is_met_by(value) else "**missed**"]
        )
    return rows


def print_targets(results: Results) -> None:
    rows = target_rows(HEADLINE, results)
    unchecked = len(HEADLINE) - len(rows)
    for rule, targets in FAMILIES.items():
        checked = target_rows(targets, results)
        unchecked += len(targets) - len(checked)
        missed = [row for row in checked if row[-1] != "met"]
        if checked:
            rows += [
                [rule, "all", f"{len(checked) - len(missed)} of {len(checked)}", "**missed**" if missed else "met"]
            ]
            rows += missed
    print_table("Targets", ["Figure", "Target", "Measured", "Verdict"], rows)
    if unchecked:
        print(f"\n{unchecked} targets were not checked, since their jobs were not run.")


def print_report(jobs: list[Job], results: Results) -> None:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"Measured on {len(os.sched_getaffinity(0))} cores of {model[1] if model else os.uname().machine}.")
    print_targets(results)
    done = [job for job in jobs if job.name in results.ours]
    print_table(
        "Inside a process",
        ["Job", "gclust", "Peer", "Its figure"],
        [figure_row(j, results) for j in done if j.prints_figure],
    )
    print_table(
        "Whole processes",
        ["Job", "Seconds", "Peak MB", "Peer", "Its seconds", "Its MB", "Faster by"],
        [time_row(job, results) for job in done if not job.prints_figure],
    )
    if results.skipped:
        print(f"\n{len(results.skipped)} jobs were skipped, since they need the folder of real tables.")
    if results.failed:
        print(f"\n**Failed:** {'; '.join(results.failed)}.")
