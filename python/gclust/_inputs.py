"""Converts Python objects to the records that src/bindings reads, without copying their arrays."""

from __future__ import annotations

import numbers
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

Record = dict[str, Any]

# From this version, `DataFrame.sparse.from_spmatrix` gives the zeros of a float matrix the fill value NaN.
NAN_FILL_PANDAS_VERSION = 3


def is_path(value: object) -> bool:
    return isinstance(value, (str, os.PathLike))


def to_path(value: Any) -> str:
    return os.path.expanduser(os.fsdecode(value))


def to_array(values: Any) -> Any:
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(values.mask, np.nan, values.data)
    array = np.asarray(values)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"expected numbers, not {array.dtype}")
    is_borrowable = array.dtype.isnative and (array.dtype.kind in "iu" or array.dtype.char in "fd")
    return np.require(array, None if is_borrowable else float, "A")


def to_texts(values: Iterable[Any]) -> list[str]:
    items = values.tolist() if isinstance(values, pd.Index) else values
    return [value if type(value) is str else "" if pd.isna(value) is True else str(value) for value in items]


def is_integer_index(index: pd.Index) -> bool:
    """Whether `index` may be the row numbers from before a sort or filter."""
    return bool(index.dtype.kind in "iu" and index.name is None)


def get_index_labels(index: pd.Index) -> list[str] | None:
    """Returns None for the default index 0, 1, 2, ..."""
    if is_integer_index(index) and index.equals(pd.RangeIndex(len(index))):
        return None
    return to_texts(index if index.nlevels == 1 else ["_".join(to_texts(parts)) for parts in index])


def describe_column(column: pd.Series) -> Record:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return {"values": column.array.codes, "levels": to_texts(column.array.categories), "is_factor": True}
    if column.dtype == object:
        column = column.infer_objects()
    if column.dtype.kind in "iuf":
        is_numpy = isinstance(column.dtype, np.dtype)
        return {"values": to_array(column.to_numpy() if is_numpy else column.to_numpy(float, na_value=np.nan))}
    try:
        codes, levels = pd.factorize(column)
    except TypeError:  # unhashable values, such as lists
        codes, levels = pd.factorize(column.astype(str))
    return {"values": codes, "levels": to_texts(levels)}


def describe_frame(frame: pd.DataFrame, with_row_names: bool = True) -> Record:
    columns = (describe_column(column) for _, column in frame.items())
    return {
        "columns": tuple(zip(get_index_labels(frame.columns) or map(str, frame.columns), columns)),
        "row_names": get_index_labels(frame.index) if with_row_names else None,
        "has_integer_index": is_integer_index(frame.index),
    }


def describe_matrix(matrix: Any, rows: list[str] | None = None, columns: list[str] | None = None) -> Record:
    if np.ndim(matrix) != 2:
        raise TypeError(
            "an expression table is a DataFrame, an AnnData, a path, or an array or sparse matrix of two dimensions, "
            f"not this {type(matrix).__name__}"
        )
    if not hasattr(matrix, "tocsr"):
        return {"rows": rows, "columns": columns, "dense": to_array(matrix)}
    matrix = matrix if matrix.format == "csc" else matrix.tocsr()
    sparse = {
        "values": np.ascontiguousarray(to_array(matrix.data)),
        "indices": np.ascontiguousarray(matrix.indices),
        "starts": np.ascontiguousarray(matrix.indptr),
        "by_row": matrix.format == "csr",
        "shape": np.array(matrix.shape),
    }
    return {"rows": rows, "columns": columns, "sparse": sparse}


def is_single_block(frame: pd.DataFrame) -> bool:
    """Whether `to_numpy` returns a view. The first row shows that without the cost of a copy."""
    row = frame.iloc[:1]
    return frame.size > 0 and row.to_numpy().dtype.kind in "iuf" and np.shares_memory(row.to_numpy(), row.to_numpy())


def describe_sparse_frame(frame: pd.DataFrame) -> Record | None:
    """Returns None unless `frame` is sparse and its implicit values are zeros."""
    if frame.size == 0 or not all(isinstance(dtype, pd.SparseDtype) for dtype in frame.dtypes):
        return None
    has_nan_fill = int(pd.__version__.split(".")[0]) >= NAN_FILL_PANDAS_VERSION and all(
        pd.isna(dtype.fill_value) for dtype in frame.dtypes
    )
    if not has_nan_fill and not all(dtype.fill_value == 0 for dtype in frame.dtypes):
        return None
    matrix = frame.sparse.to_coo()
    if has_nan_fill and (matrix.data == 0).any():
        return None
    record = describe_matrix(matrix, get_index_labels(frame.index), get_index_labels(frame.columns))
    if has_nan_fill and matrix.nnz < frame.size and (matrix.data % 1 != 0).any():
        record["warning"] = (
            "the sparse DataFrame has the fill value NaN and no zero, so its implicit values are read as zeros; "
            "if they are missing values, call sparse.to_dense() first"
        )
    return record


def describe_expression_frame(frame: pd.DataFrame) -> Record:
    layer = describe_sparse_frame(frame)
    if layer is None:
        rows, columns = get_index_labels(frame.index), get_index_labels(frame.columns)
        if is_single_block(frame):
            layer = describe_matrix(frame.to_numpy(), rows, columns)
        else:
            layer = {"rows": rows, "columns": columns, "frame": describe_frame(frame, with_row_names=False)}
    return {"layers": {"": layer}, "corner": to_texts([frame.index.name])}


def is_coordinate_table(table: Any) -> bool:
    if isinstance(table, pd.DataFrame):
        return all(isinstance(dtype, np.dtype) and dtype.kind in "iuf" for dtype in table.dtypes)
    return isinstance(table, np.ndarray) and table.ndim == 2 and table.dtype.kind in "iuf"


def describe_anndata(data: Any) -> Record:
    if data.isbacked:
        raise TypeError("this AnnData is backed by a file; give that file's path, or call to_memory() first")
    cells = to_texts(data.obs_names)

    def describe_layer(matrix: Any, var: pd.DataFrame, **role: bool) -> Record:
        try:
            layer = describe_matrix(matrix, cells, to_texts(var.index))
        except TypeError as error:  # Reported only if this layer is selected.
            return {"error": str(error)}
        return layer | {"genes": describe_frame(var, with_row_names=False)} | role

    main = data.X
    layers = [] if main is None else [("X", describe_layer(main, data.var, is_main=True))]
    layers += [(name, describe_layer(matrix, data.var)) for name, matrix in data.layers.items() if name is not None]
    if data.raw is not None:
        layers.append(("raw", describe_layer(data.raw.X, data.raw.var, is_raw=True)))
    return {
        "layers": tuple(layers),
        "genes_in": "columns",
        "sheet": describe_frame(data.obs, with_row_names=False),
        "maps": {name: to_array(table) for name, table in data.obsm.items() if is_coordinate_table(table)},
    }


def describe_table(table: Any) -> Record:
    if is_path(table):
        return {"path": to_path(table)}
    if isinstance(table, pd.DataFrame):
        record = describe_expression_frame(table)
    elif hasattr(table, "obs") and hasattr(table, "var_names"):
        record = describe_anndata(table)
    else:
        record = {"layers": {"": describe_matrix(table)}}
    return record | {"first_number": 0.0}


def describe_tables(tables: Any) -> Record:
    if isinstance(tables, Mapping):
        return {"tables": {str(name): describe_table(table) for name, table in tables.items()}}
    items = tables if isinstance(tables, (list, tuple)) else [tables]
    return {"tables": tuple(("", describe_table(table)) for table in items)}


def to_input_frame(name: str, kind: str, value: Any) -> pd.DataFrame:
    """Converts the value of the argument `name`, which stands for an input file, to a DataFrame."""
    if isinstance(value, pd.DataFrame):
        return value
    if kind == "modules" and hasattr(value, "genes"):
        return value.genes
    if kind == "gene_sets" and isinstance(value, Mapping):
        if any(isinstance(genes, str) for genes in value.values()):
            raise TypeError(f"`{name}` must map the name of each set to a list of genes")
        pairs = [(str(title), gene) for title, genes in value.items() for gene in to_texts(genes)]
        return pd.DataFrame(pairs, columns=["set", "gene"])
    if kind == "sample_sheet" and isinstance(value, pd.Series):
        return value.to_frame("trait" if value.name is None else value.name)
    if kind in ("gene_sets", "sample_sheet") or not isinstance(value, Iterable):
        raise TypeError(f"`{name}` cannot be a {type(value).__name__}; give a DataFrame or a path")
    column = pd.Series(value if isinstance(value, (Mapping, pd.Series)) else list(value))
    if isinstance(value, Mapping):  # Its keys are labels, even if they are integers.
        column.index = column.index.map(str)
    return column.to_frame({"modules": "module", "gene_names": "symbol"}.get(kind, "gene"))


def convert_argument(name: str, kind: str, value: Any) -> Any:
    """`kind` is the option's `DataKind` in the command's schema."""
    if value is None or isinstance(value, (bool, np.bool_)):
        return value if value is None else bool(value)
    if kind == "expression":
        return describe_tables(value)
    if kind not in ("value", "table", "document"):
        return to_path(value) if is_path(value) else describe_frame(to_input_frame(name, kind, value))
    if isinstance(value, numbers.Real):
        return float(value)
    if is_path(value):
        return os.fspath(value) if kind == "value" else to_path(value)
    # No argument accepts an empty record.
    return to_texts(value) if isinstance(value, Iterable) else ()
