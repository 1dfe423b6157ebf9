"""Real tables: the biology that is recovered, and whether the modules hold."""

from functools import cache
from pathlib import Path
from typing import Callable

import numpy as np
import pandas as pd
from peers.ica import loadings

from .biology import GeneSets, Regulons, as_members
from .markdown import header, row
from .methods import find_module_table, gclust, save, wgcna
from .scores import adjusted_rand

TUNED_ON = ("ecoli", "bsub", "saureus", "yeast", "golub", "liver")
OTHERS = ("leukaemia", "lymphoma", "liver_male", "muscle_counts", "wine", "arabidopsis", "fission", "rice", "breast")
ICA_COMPONENTS = (0.15, 0.3, 0.5, 0.8)  # as shares of the samples
ICA_CUT_OFFS = (2, 2.5, 3, 3.5, 4, 5)
DROPS = 5

Scorer = Callable[[pd.DataFrame], float]


class RealTables:
    def __init__(self, source: Path, folder: Path) -> None:
        self.source, self.folder = source, folder
        self.table = cache(self.read)

    def read(self, name: str) -> pd.DataFrame:
        return pd.read_csv(next(self.source.glob(f"{name}.tsv*")), sep="\t", index_col=0, dtype={0: str})

    def file(self, name: str) -> Path:
        return save(self.table(name), self.folder / f"{name}.tsv")

    def without_some_genes(self, name: str, seed: int) -> Path:
        return save(self.table(name).sample(frac=0.98, random_state=seed), self.folder / "fewer.tsv")

    def scorers(self) -> list[tuple[str, str, Scorer]]:
        regulons = [(name, Regulons(self.source / f"{name}_regulons.gmt.gz")) for name in TUNED_ON[:4]]
        sets = [(name, GeneSets(self.source / f"{name}_go.gmt.gz", self.table(name).index)) for name in TUNED_ON[3:]]
        return [(name, "regulons", score) for name, score in regulons] + [(name, "GO sets", s) for name, s in sets]


def biology(real: RealTables, with_peers: bool) -> None:
    header("Table", "Score", "gclust", "Its specific modules", *(["ICA at its best", "WGCNA"] if with_peers else []))

    @cache
    def components(name: str, share: float) -> pd.DataFrame:
        return loadings(real.table(name), int(share * real.table(name).shape[1]))

    for name, kind, score in real.scorers():
        found = find_module_table(real.file(name))
        specific = found["module"].where(found["kind"] == "specific", 0)
        scores = [score(as_members(found["module"])), score(as_members(specific))]
        if with_peers:
            settings = (components(name, share).abs() > cut for share in ICA_COMPONENTS for cut in ICA_CUT_OFFS)
            scores += [max(map(score, settings)), score(as_members(wgcna(real.file(name))))]
        row(name, kind, *(f"{value:.3g}" for value in scores))


def one_answer(real: RealTables, first_seed: int) -> None:
    header("Adjusted Rand index without 2% of the genes", "Mean", f"Lowest of {DROPS}")
    for name in TUNED_ON + OTHERS:
        whole = gclust(real.file(name))
        seeds = range(first_seed, first_seed + DROPS)
        agreement = [adjusted_rand(whole, gclust(real.without_some_genes(name, seed), seed=seed)) for seed in seeds]
        row(name, f"{np.mean(agreement):.2f}", f"{min(agreement):.2f}")


def halves(real: RealTables, with_peers: bool) -> None:
    header("Two halves of the samples: adjusted Rand index", "gclust", *(["WGCNA"] if with_peers else []))
    for name in ("yeast", "leukaemia"):
        table = real.table(name)
        order = np.random.default_rng(0).permutation(table.shape[1])
        first, second = (save(table.iloc[:, order[i::2]], real.folder / f"{name} half {i}.tsv") for i in (0, 1))
        methods: list[Callable[[Path], pd.Series]] = [gclust, wgcna] if with_peers else [gclust]
        row(name, *(f"{adjusted_rand(run(first), run(second)):.3f}" for run in methods))
