"""The peers of gclust curvature and gclust mmc. Each imports only the libraries that it needs."""

import numpy as np
import pandas as pd

from .products import BLOCK, Array, unit_rows, upper_strengths

NEIGHBOURS = 32


def curvature(table: pd.DataFrame, tcor: str, tcurv: str) -> pd.DataFrame:
    import igraph

    links = []
    for first, block in upper_strengths(unit_rows(table)):
        pairs = np.column_stack(np.divmod(np.flatnonzero(block >= float(tcor)), block.shape[1]))
        links.append(first + pairs[pairs[:, 0] < pairs[:, 1]])
    graph = igraph.Graph(n=len(table), edges=np.concatenate(links))
    found = pd.DataFrame({"module": 0, "curvature": graph.transitivity_local_undirected()}, table.index)
    afloat = np.flatnonzero(found["curvature"] >= float(tcurv))
    island = np.array(graph.induced_subgraph(afloat).connected_components().membership, int)
    found.iloc[afloat, 0] = np.where(np.bincount(island)[island] > 1, island + 1, 0)
    return found.assign(degree=graph.degree())


def leiden(table: pd.DataFrame) -> pd.DataFrame:
    """MMC's objective on each gene's nearest neighbours, at only eight sigmas."""
    import igraph

    rows, genes = unit_rows(table), len(table)
    nearest = []
    for first in range(0, genes, BLOCK):
        block = np.abs(rows[first:][:BLOCK] @ rows.T)
        np.fill_diagonal(block[:, first:], -1)
        nearest.append(np.argpartition(block, -NEIGHBOURS, axis=1)[:, -NEIGHBOURS:].ravel())
    own, other = np.arange(genes).repeat(NEIGHBOURS), np.concatenate(nearest)
    low, high = np.divmod(np.unique(np.minimum(own, other) * genes + np.maximum(own, other)), genes)
    strength = np.abs(np.einsum("ij,ij->i", rows[low], rows[high])).astype(float)
    graph = igraph.Graph(n=genes, edges=np.column_stack([low, high]))

    def solve(sigma: float) -> tuple[float, list[int]]:
        weights = np.exp((strength - strength.max()) / sigma**2).tolist()
        labels = graph.community_leiden("modularity", weights=weights).membership
        return graph.modularity(labels, weights=weights), labels

    best = max(map(solve, (0.06, 0.08, 0.1, 0.12, 0.14, 0.17, 0.2, 0.24)))
    return pd.DataFrame({"module": best[1]}, table.index) + 1


def bisect(b: Array, genes: Array) -> tuple[float, list[Array]]:
    """The modularity that splitting `genes` again and again gains, and the groups left."""
    from scipy.linalg import eigh

    own = b[np.ix_(genes, genes)]
    own[np.diag_indices(len(genes))] -= own.sum(axis=1)
    side = np.where(eigh(own, subset_by_index=[len(genes) - 1] * 2)[1][:, 0] > 0, 1, -1)
    gain = side @ own @ side / 2
    if gain <= 1e-9:
        return 0, [genes]
    left, right = bisect(b, genes[side > 0]), bisect(b, genes[side < 0])
    return gain + left[0] + right[0], left[1] + right[1]


def published_mmc(table: pd.DataFrame) -> pd.DataFrame:
    """The paper's 451 sigmas on the dense matrix, without its last refinement."""
    strength = np.abs(np.corrcoef(table.to_numpy(float)))
    np.fill_diagonal(strength, -np.inf)

    def solve(sigma: float) -> tuple[float, list[Array]]:
        weights = np.exp((strength - 1) / sigma**2)
        weights /= weights.sum()
        degree = weights.sum(axis=1)
        return bisect(weights - np.outer(degree, degree), np.arange(len(table)))

    _, groups = max(map(solve, np.arange(50, 501) / 1000), key=lambda solution: solution[0])
    return pd.concat(pd.DataFrame({"module": number}, table.index[genes]) for number, genes in enumerate(groups, 1))
