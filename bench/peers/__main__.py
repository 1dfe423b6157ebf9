"""python3 -m peers JOB TABLE [ARGUMENT...] writes a job's result as TSV."""

import sys
from typing import Callable

import pandas as pd

from . import clustering, scoring, tables

JOBS: dict[str, Callable[..., pd.DataFrame]] = {
    "copy": lambda table: table,
    "log-cpm": tables.log_cpm,
    "eigengenes": tables.eigengenes,
    "correlate": scoring.correlate,
    "kendall": lambda table: table.T.corr(method="kendall"),
    "sumcov": scoring.sumcov,
    "sumcor": scoring.sumcor,
    "sumcor-gaps": scoring.sumcor_with_gaps,
    "curvature": clustering.curvature,
    "leiden": clustering.leiden,
    "mmc": clustering.published_mmc,
}

job, path, *arguments = sys.argv[1:]
if job == "read-rate":
    print(tables.read_rate(path))
else:
    JOBS[job](tables.read(path), *arguments).to_csv(sys.stdout, sep="\t", na_rep="NA", index_label="gene")
