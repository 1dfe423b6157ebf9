"""Times gclust's jobs as whole processes beside their peers, checks the targets, and prints Markdown tables.

Needs Debian's time, python3-pandas, python3-scipy, python3-igraph and libopenblas0-pthread, and for the real tables
r-cran-wgcna, chromium-driver and python3-selenium.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

from .inputs import Inputs, NeedsRealTables
from .jobs import JOBS
from .markdown import print_report
from .measure import Failed, Stopwatch
from .results import Results

parser = argparse.ArgumentParser(prog="bench/time-everything", description=__doc__)
parser.add_argument("real_tables", nargs="?", type=Path, help="the folder with leukaemia.tsv.gz")
parser.add_argument("--only", default="", metavar="REGEX", help="run just the jobs whose names match")
parser.add_argument("--no-peers", action="store_true", help="time gclust alone")
parser.add_argument("--seed", type=int, default=8128, help="of the simulated tables")
parser.add_argument("--list", action="store_true", help="print the chosen jobs and their commands, and stop")
options = parser.parse_args()

jobs = [job for job in JOBS if re.search(options.only, job.name)]
if not jobs:
    parser.error(f"no job matches {options.only}; --list names them")
if options.real_tables and not (options.real_tables / "leukaemia.tsv.gz").is_file():
    parser.error(f"{options.real_tables} has no leukaemia.tsv.gz")
if options.list:
    print("\n".join(f"{job.name}\t{job.command}" for job in jobs))
    sys.exit()

results = Results()
with tempfile.TemporaryDirectory(prefix="gclust-bench-") as folder:
    inputs = Inputs(Path(folder), options.real_tables, options.seed)
    stopwatch = Stopwatch(Path(folder))
    for number, job in enumerate(jobs, 1):
        print(f"[{number}/{len(jobs)}] {job.name}", file=sys.stderr)
        try:
            results.ours[job.name] = stopwatch.measure(inputs.expand(job.command), job.prints_figure)
            if job.peer and not options.no_peers:
                results.peers[job.name] = stopwatch.measure(inputs.expand(job.peer.command), job.prints_figure)
        except NeedsRealTables:
            results.skipped.append(job.name)
        except Failed as failure:
            print(failure, file=sys.stderr)
            results.failed.append(job.name)

print_report(jobs, results)
sys.exit(1 if results.failed else 0)
