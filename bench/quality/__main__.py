"""Judges the modules of gclust beside WGCNA's and ICA's, and prints Markdown tables."""

import argparse
import tempfile
from pathlib import Path

from .constants import weigh_constants
from .nulls import nothing_to_find
from .planted import planted
from .real import RealTables, biology, halves, one_answer
from .response import score_responses

PARTS = ("planted", "nulls", "responses", "biology", "one-answer", "halves")


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/judge-modules", description=__doc__)
    parser.add_argument("real_tables", nargs="?", type=Path, help="the folder with the real tables")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "constants"], default=PARTS, help="the parts to run")
    parser.add_argument("--no-peers", action="store_true", help="leave out WGCNA and ICA, which take most of the time")
    parser.add_argument("--seed", type=int, default=201, help="the first seed of the simulated tables")
    parser.add_argument("--draws", type=int, default=5, help="planted tables of each shape")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the tables and WGCNA's results for the next run")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="gclust-quality-") as temporary:
        folder, with_peers = options.keep or Path(temporary), not options.no_peers
        folder.mkdir(exist_ok=True)
        real = RealTables(options.real_tables, folder) if options.real_tables else None
        if "planted" in options.only:
            planted(folder, range(options.seed, options.seed + options.draws), with_peers)
        if "nulls" in options.only:
            nothing_to_find(folder, real, options.seed)
        if real and "responses" in options.only:
            score_responses(real)
        if real and "biology" in options.only:
            biology(real, with_peers)
        if real and "one-answer" in options.only:
            one_answer(real, options.seed)
        if real and "halves" in options.only:
            halves(real, with_peers)
        if real and "constants" in options.only:
            weigh_constants(folder, real, options.seed)


main()
