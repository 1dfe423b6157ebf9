"""What the functions return."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Optional

import numpy as np
import pandas as pd

Output = list[tuple[str, Any]]


def to_frame(output: Output) -> pd.DataFrame:
    return pd.DataFrame(dict(dict(output)["columns"]), copy=False)


def to_table(output: Output) -> pd.DataFrame:
    matrix = dict(dict(output)["matrix"])
    return pd.DataFrame(matrix["values"], pd.Index(matrix["rows"], name="gene"), matrix["columns"], copy=False)


def to_eigengenes(output: Output) -> pd.DataFrame:
    if "columns" in dict(output):
        scores = dict(dict(output)["columns"])
        cells = scores.pop("cell")
        return pd.DataFrame(scores, cells, copy=False)
    matrix = dict(dict(output)["matrix"])
    return pd.DataFrame(matrix["values"].T, matrix["columns"], [f"ME{name}" for name in matrix["rows"]], copy=False)


@dataclass(frozen=True, eq=False, repr=False)
class Modules:
    """The result of `modules`, `mmc` or `curvature`. Every function that describes modules takes it.

    Attributes:
        genes: A row for each gene, in the input's order: `gene`, `module` (0 for none, with the reason in `note`), and
            the method's own columns.
        modules: A row for each module: its `size`, its `hub` and its `evidence` against chance.
        eigengenes: A row for each sample or cell, and a column for each module; see `eigengenes`. None for a similarity
            matrix, and for a consensus of single cells.
        summary: The rest of what the command's `--summary` holds.
        sweep: From `curvature(sweep=True)`, the clusters over a grid of both thresholds.
    """

    genes: pd.DataFrame
    modules: pd.DataFrame
    eigengenes: Optional[pd.DataFrame]
    summary: dict[str, Any]
    sweep: Optional[pd.DataFrame] = None

    def __repr__(self) -> str:
        assigned_count = (self.genes["module"] != 0).sum()
        title = f"{len(self.modules)} modules holding {assigned_count} of {len(self.genes)} genes"
        return title if self.modules.empty else f"{title}\n{self.modules!r}"

    def write_to(self, adata: Any, key: str = "gclust") -> None:
        """Writes the modules to an AnnData's `var`, and the cells' scores to its `obsm[key]`.

        `var` gets `{key}_module`, and `{key}_membership` and `{key}_core` where the method has them. Genes and cells
        are joined by name. A gene that was not analysed is in module 0.
        """
        rows = _match_result_names(self.genes["gene"], adata.var_names, "gene")
        scores = self.eigengenes
        if scores is not None:
            cells = _match_result_names(scores.index, adata.obs_names, "cell")
            adata.obsm[key] = scores.reset_index(drop=True).reindex(cells).set_axis(adata.obs_names)
        for name, default in (("module", 0), ("membership", np.nan), ("core", False)):
            if name in self.genes:
                adata.var[f"{key}_{name}"] = np.where(rows < 0, default, self.genes[name].to_numpy()[rows])
            elif f"{key}_{name}" in adata.var:
                del adata.var[f"{key}_{name}"]


def _match_result_names(result_names: Any, names: pd.Index, noun: str) -> Any:
    """Returns the index of each of `names` in `result_names`, where repeats of A are A~2, A~3 and so on; or -1."""
    repeats = pd.Series(names).groupby(np.asarray(names)).cumcount() + 1
    unique_names = [name if repeat == 1 else f"{name}~{repeat}" for name, repeat in zip(names, repeats)]
    positions = pd.Index(result_names).get_indexer(unique_names)
    if (positions < 0).all():
        raise ValueError(f"the AnnData has none of the result's {noun}s, such as '{next(iter(result_names))}'")
    return positions


def to_modules(result: dict[str, Any]) -> Modules:
    return Modules(
        genes=to_frame(result["output"]),
        modules=to_frame(result["modules"]),
        eigengenes=to_eigengenes(result["eigengenes"]) if "eigengenes" in result else None,
        summary=json.loads(result["summary"]),
        sweep=to_frame(result["sweep"]) if "sweep" in result else None,
    )


@dataclass(frozen=True, eq=False)
class Filtered:
    """The result of `filter`.

    Attributes:
        genes: A row for each gene, in the input's order: `gene`, `score` and `kept`, and with a trait its p and q.
        table: The kept genes, in rows. Raw counts come logged, as they were scored. None for single cells, which you
            subset by `genes.kept`.
        summary: What the command's `--summary` holds.
    """

    genes: pd.DataFrame
    table: Optional[pd.DataFrame] = field(repr=False)
    summary: dict[str, Any] = field(repr=False)


class Picture(bytes):
    """The bytes of a PNG, SVG or PDF file. A notebook shows the first two."""

    def __repr__(self) -> str:
        return f"<gclust.Picture of {len(self)} bytes>"

    def _repr_png_(self) -> Optional[bytes]:
        return bytes(self) if self.startswith(b"\x89PNG") else None

    def _repr_svg_(self) -> Optional[str]:
        return self.decode() if self.startswith(b"<") else None
