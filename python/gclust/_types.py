"""The kinds of argument that several functions take."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, Union

import numpy.typing as npt
import pandas as pd

from ._results import Modules


class Shaped(Protocol):
    """An AnnData or a scipy sparse matrix. gclust needs neither package."""

    @property
    def shape(self) -> tuple[int, ...]:
        ...


Path = Union[str, os.PathLike[str]]
Table = Union[pd.DataFrame, npt.NDArray[Any], Shaped, Path]
Tables = Union[Table, Sequence[Table], Mapping[str, Table]]
ModuleTable = Union[Modules, pd.DataFrame, pd.Series, Mapping[str, Any], Sequence[Any], npt.NDArray[Any], Path]
Sheet = Union[pd.DataFrame, pd.Series, Path]
GeneSets = Union[Mapping[str, Iterable[str]], pd.DataFrame, Path]
GeneNames = Union[Mapping[str, str], pd.Series, pd.DataFrame, Path]
Genes = Union[Iterable[str], Path]
Name = Union[str, int]
Names = Union[Name, Iterable[Name]]
