"""Tables whose modules are known."""

from pathlib import Path
from typing import Callable

import numpy as np
import pandas as pd

from .markdown import header, row
from .methods import NUISANCES, gclust, simulate, wgcna
from .scores import f1_scores

SHAPES = (
    "",
    "--modules 60 --noise 0.3",
    "--samples 25",
    "--samples 200",
    "--noise 0 --twins 0",
    "--genes 1500 --samples 90 --modules 8 --noise 0.7",
    "--genes 500 --samples 2000 --modules 10",
    *(f"--nuisance {nuisance}" + (" --samples 120" if nuisance == "replicates" else "") for nuisance in NUISANCES),
)


def planted(folder: Path, seeds: range, with_peers: bool) -> None:
    header("`gclust simulate`", "gclust: pair / module F1", *(["WGCNA"] if with_peers else []))
    methods: list[Callable[[Path], pd.Series]] = [gclust, wgcna] if with_peers else [gclust]
    for shape in SHAPES:
        draws = [simulate(folder, shape, seed) for seed in seeds]
        means = [np.mean([f1_scores(truth, run(table)) for table, truth in draws], axis=0) for run in methods]
        row(f"`{shape}`" if shape else "defaults", *(f"{pair:.3f} / {module:.3f}" for pair, module in means))
