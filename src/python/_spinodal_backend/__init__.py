"""Describes the backend to networkx.

Every import of networkx loads this, so it stands outside spinodal and imports nothing of it.
"""

from typing import Any


def describe() -> dict[str, Any]:
    function = {
        "additional_docs": "Maximises the same modularity with spinodal.detect.",
        "additional_parameters": {
            "effort : str, optional": "'fast', 'normal' or 'strong'.",
            "time_limit : float, optional": "Keep improving for this many seconds.",
        },
    }
    names = [
        f"{method}_{form}"
        for method in ("louvain", "leiden")
        for form in ("communities", "partitions")
    ]
    return {
        "backend_name": "spinodal",
        "project": "spinodal",
        "package": "spinodal",
        "short_summary": "Community detection by minimising the Potts Hamiltonian.",
        "functions": dict.fromkeys(names, function),
    }
