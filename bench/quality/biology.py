"""Agreement of modules, which may overlap, with known gene sets and regulons."""

import gzip
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy import sparse
from scipy.stats import hmean, hypergeom

Array = npt.NDArray[np.float64]
LEAST_SIZE = 5


def as_members(found: pd.Series) -> pd.DataFrame:
    """A column for each module, true for its genes."""
    return pd.get_dummies(found).drop(columns=0, errors="ignore").astype(bool)


def read_sets(gmt: Path) -> list[set[str]]:
    with gzip.open(gmt, "rt") as lines:
        return [set(line.rstrip("\n").split("\t")[2:]) for line in lines]


def incidence(sets: list[set[str]], genes: pd.Index) -> sparse.csr_matrix:
    """A row for each gene and a column for each set."""
    place = {gene: row for row, gene in enumerate(genes)}
    cells = np.array([(place[gene], column) for column, own in enumerate(sets) for gene in own if gene in place])
    return sparse.csr_matrix((np.ones(len(cells)), cells.T), (len(genes), len(sets)))


class GeneSets:
    """Counts the sets of 5 to 300 genes that some module is enriched in, at 0.05 after Bonferroni's correction."""

    def __init__(self, gmt: Path, genes: pd.Index) -> None:
        sets = incidence(read_sets(gmt), genes)
        sizes = sets.getnnz(axis=0)
        sets = sets[:, (sizes >= LEAST_SIZE) & (sizes <= 300)]
        is_annotated = sets.getnnz(axis=1) > 0
        self.genes, self.sets = genes[is_annotated], sets[is_annotated]

    def __call__(self, members: pd.DataFrame) -> float:
        found = members.reindex(self.genes, fill_value=False).to_numpy(float)
        found = found[:, found.sum(axis=0) >= LEAST_SIZE]
        overlap, set_sizes, sizes = self.sets.T @ found, self.sets.getnnz(axis=0), found.sum(axis=0)
        limit = 0.05 / max(1, overlap.size)
        # A tail is at least its first term, which is far quicker to work out.
        own, module = np.nonzero(overlap > np.outer(set_sizes, sizes) / len(found))
        tests = np.array([overlap[own, module], np.full(len(own), len(found)), set_sizes[own], sizes[module]])
        is_rare = hypergeom.logpmf(*tests) < np.log(limit)
        hits, *shape = tests[:, is_rare]
        return len(set(own[is_rare][hypergeom.sf(hits - 1, *shape) < limit]))


def pair_precision(own: sparse.csr_matrix, other: sparse.csr_matrix, best_match: Array) -> float:
    """BCubed: the share of a gene's pairs in `own` that `other` has too, weighed by how well their modules match."""
    together, also = own @ own.T, other @ other.T
    matched = own @ sparse.diags(best_match) @ own.T
    credit = together.minimum(also).multiply(matched).multiply(together.power(-2))
    return float(np.mean(np.ravel(credit.sum(axis=1)) / np.maximum(1, together.getnnz(axis=1))))


def four_measures(found: sparse.csr_matrix, known: sparse.csr_matrix) -> Array:
    shared = (found.T @ known).toarray()
    jaccard = shared / (np.add.outer(found.getnnz(axis=0), known.getnnz(axis=0)) - shared)
    relevance, recovery = jaccard.max(axis=1), jaccard.max(axis=0)
    pairs = pair_precision(found, known, relevance), pair_precision(known, found, recovery)
    return np.array([relevance.mean(), recovery.mean(), *pairs])


class Regulons:
    """Saelens et al.'s score: the harmonic mean of four measures, each over its value for shuffled regulons."""

    def __init__(self, gmt: Path) -> None:
        regulons = [genes for genes in read_sets(gmt) if len(genes) >= LEAST_SIZE]
        self.genes = pd.Index(sorted(set().union(*regulons)))
        self.known = incidence(regulons, self.genes)
        random = np.random.default_rng(0)
        shuffles = (self.known[random.permutation(len(self.genes))] for _ in range(10))
        self.chance = np.mean([four_measures(shuffled, self.known) for shuffled in shuffles], axis=0)

    def __call__(self, members: pd.DataFrame) -> float:
        found = members.reindex(self.genes, fill_value=False).to_numpy(float)
        found = found[:, found.sum(axis=0) >= LEAST_SIZE]
        return float(hmean(four_measures(sparse.csr_matrix(found), self.known) / self.chance)) if found.size else 0
