"""Finds modules of co-expressed genes.

Each function runs the gclust command of its name, in this process and on your arrays as they are. Its arguments are the
command's options with `_` for `-`, and have the same defaults.

An expression table is any of these:

- a pandas DataFrame, a numpy array or a scipy sparse matrix, with genes in rows (or in columns, with `transpose=True`)
- an AnnData, with genes in columns as always. Its `obs` is the default sample sheet, and its raw counts are taken where
  `X` is normalised; `layer` chooses another matrix
- the path of any file that the command reads

Notes go to standard error, unless `quiet` is true. Warnings are `GclustWarning`s. `**options` takes the options that a
command accepts but does not use, so that one set of arguments serves a whole analysis.
"""

# In a conda environment this loads its newer C++ library, before the extension can load the system's.
import pandas  # noqa: F401

from . import _functions
from ._calls import DataError, GclustWarning, UsageError
from ._core import version as _version
from ._functions import *  # noqa: F401, F403
from ._results import Filtered, Modules, Picture

__version__ = _version()

__all__ = ["DataError", "Filtered", "GclustWarning", "Modules", "Picture", "UsageError"]
__all__ += _functions.__all__
