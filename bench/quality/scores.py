"""Measures of a clustering, which is a series of module numbers by gene, with 0 for none."""

import numpy as np
import pandas as pd


def pairs_in(counts: pd.DataFrame | pd.Series) -> float:
    return float((counts * (counts - 1) / 2).to_numpy().sum())


def f1_scores(truth: pd.Series, found: pd.Series) -> tuple[float, float]:
    """Over the pairs that share a module, and over each module's best Jaccard match from either side."""
    overlap = pd.crosstab(truth, found)
    rows, columns = overlap.sum(axis=1).loc[1:], overlap.sum(axis=0).loc[1:]
    overlap = overlap.loc[1:, 1:]
    if overlap.empty:
        return 0, 0
    jaccard = overlap / (np.add.outer(rows.to_numpy(), columns.to_numpy()) - overlap)
    best_matches = jaccard.max(axis=0).mean(), jaccard.max(axis=1).mean()
    return 2 * pairs_in(overlap) / (pairs_in(rows) + pairs_in(columns)), 2 / sum(1 / mean for mean in best_matches)


def adjusted_rand(first: pd.Series, second: pd.Series) -> float:
    """Over the genes that both have. As in `gclust compare`, a gene in no module is apart from every other."""
    overlap = pd.crosstab(first, second)
    rows, columns = pairs_in(overlap.sum(axis=1).loc[1:]), pairs_in(overlap.sum(axis=0).loc[1:])
    chance = rows * columns / pairs_in(pd.Series(overlap.to_numpy().sum()))
    return (pairs_in(overlap.loc[1:, 1:]) - chance) / ((rows + columns) / 2 - chance) if rows + columns else 1
