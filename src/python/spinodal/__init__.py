"""Community detection by minimising the Potts Hamiltonian.

Each function is the command of the same name, and takes its options as keywords: start with
`help(spinodal.detect)`. `spinodal.scanpy.detect` stands in for `scanpy.tl.leiden`,
`spinodal.sklearn.PottsClustering` is an estimator, and networkx's `louvain_communities` and
`leiden_communities` take `backend="spinodal"`.
"""

import importlib
from typing import TYPE_CHECKING

from . import _commands, _fields
from ._commands import *
from ._core import InputError, OutputError, UsageError
from ._core import version as __version__
from ._fields import *
from ._result import Result
from ._run import ResultWarning, interrupted_result, run

__all__ = [
    "InputError",
    "OutputError",
    "Result",
    "ResultWarning",
    "UsageError",
    "__version__",
    "interrupted_result",
    "run",
]
__all__ += _commands.__all__
__all__ += _fields.__all__

if TYPE_CHECKING:
    from . import scanpy as scanpy
    from . import sklearn as sklearn
else:

    def __getattr__(name: str) -> object:
        """These modules need packages that are optional, and slow to import."""
        if name in ("scanpy", "sklearn"):
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
