"""What each tuned constant of `gclust modules` is worth: the results with it at half and at one and a half times."""

from pathlib import Path

import numpy as np
import pandas as pd

from .biology import as_members
from .markdown import header, row
from .methods import output_of, read_modules, simulate
from .real import RealTables
from .scores import adjusted_rand, f1_scores


def weigh_constants(folder: Path, real: RealTables, seed: int) -> None:
    draws = [simulate(folder, shape, seed) for shape in ("", "--nuisance time", "--samples 25", "--modules 4")]
    scorers = real.scorers()
    files = {name: real.file(name) for name, _, _ in scorers}
    fewer = {name: real.without_some_genes(name, seed).rename(folder / f"{name} fewer.tsv") for name in files}

    def results(*change: str) -> list[str]:
        def run(table: Path) -> pd.Series:
            return read_modules(output_of("constants", table, *change))

        found = {name: run(file) for name, file in files.items()}
        scores = pd.DataFrame((kind, score(as_members(found[name]))) for name, kind, score in scorers)
        means = np.exp(np.log(scores.set_index(0).clip(lower=0.1)).groupby(level=0).mean())[1]
        planted = np.mean([f1_scores(truth, run(table))[0] for table, truth in draws])
        agreement = np.mean([adjusted_rand(found[name], run(file)) for name, file in fewer.items()])
        return [f"{planted:.3f}", f"{means['regulons']:.2f}", f"{means['GO sets']:.0f}", f"{agreement:.2f}"]

    header("Constant", "Value", "Planted pair F1", "Regulons", "GO sets", "ARI without 2% of the genes")
    row("as built", "", *results())
    for name, value in map(str.split, output_of("constants").splitlines()):
        for other in (f"{float(value) * times:.3g}" for times in (0.5, 1.5)):
            row(f"`{name}`", other, *results(name, other))
