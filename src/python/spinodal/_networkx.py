"""The backend "spinodal" of networkx.

Its functions take networkx's arguments, and the seed comes as a random generator. `threshold` is
not used, since the search goes on while anything is gained.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import Any

from ._run import run
from ._values import ExactWeight

Communities = list[set[Any]]

# The search does not go level by level. Finer levels come from resolutions higher by these factors.
_FINER_LEVELS = (4, 16)
_BRIEF = {"effort": "fast", "time_limit": None, "work": None, "quiet": True}

# People turn to a backend for speed. On a large graph the first pass and one more task already do
# better than Louvain, in about half the time of the normal effort.
_MANY_LINK_ENDS = 500_000
_WORK_ON_LARGE_GRAPHS = 2
_BUDGETS = ("effort", "time_limit", "work")


def convert_from_nx(graph: Any, **_: Any) -> Any:
    """Each call reads the graph itself, so no copy of it can go stale."""
    return graph


def convert_to_nx(result: Any, **_: Any) -> Any:
    return result


def louvain_communities(
    G: Any,
    weight: str | None = "weight",
    resolution: float = 1,
    threshold: float = 0,
    max_level: int | None = None,
    seed: Random | None = None,
    **budget: Any,
) -> Communities:
    return leiden_communities(G, weight, resolution, max_level, seed, **budget)


def louvain_partitions(
    G: Any,
    weight: str | None = "weight",
    resolution: float = 1,
    threshold: float = 0,
    seed: Random | None = None,
    **budget: Any,
) -> Iterator[Communities]:
    return leiden_partitions(G, weight, resolution, seed, **budget)


def leiden_communities(
    G: Any,
    weight: str | None = "weight",
    resolution: float = 1,
    max_level: int | None = None,
    seed: Random | None = None,
    **budget: Any,
) -> Communities:
    if max_level is None:
        return _communities(G, weight, resolution, _options(seed, budget))
    if max_level <= 0:
        raise ValueError("max_level argument must be a positive integer or None")
    levels = leiden_partitions(G, weight, resolution, seed, **budget)
    return list(islice(levels, max_level))[-1]


def leiden_partitions(
    G: Any,
    weight: str | None = "weight",
    resolution: float = 1,
    seed: Random | None = None,
    **budget: Any,
) -> Iterator[Communities]:
    """Nested partitions, finest first. The last is that of `leiden_communities`."""
    options = _options(seed, budget)
    levels = [_communities(G, weight, resolution, options)]
    for factor in _FINER_LEVELS:
        finer = _communities(G, weight, resolution * factor, options | _BRIEF)
        pieces = _intersections(levels[-1], finer)
        if len(levels[-1]) < len(pieces) < len(G):
            levels.append(pieces)
    yield from reversed(levels)


def _options(seed: Random | None, budget: dict[str, Any]) -> dict[str, Any]:
    return {"seed": (seed or Random()).randrange(2**32)} | budget


def _communities(
    graph: Any, weight: str | None, resolution: float, options: dict[str, Any]
) -> Communities:
    # networkx would warn on the next call that it has cached a copy, and there is none.
    cache = getattr(graph, "__networkx_cache__", None) or {}
    cache.get("backends", {}).pop("spinodal", None)
    link_ends = sum(len(neighbours) for _, neighbours in graph.adjacency())
    if link_ends == 0:
        return [{node} for node in graph]
    if link_ends > _MANY_LINK_ENDS and options.keys().isdisjoint(_BUDGETS):
        options = options | {"work": _WORK_ON_LARGE_GRAPHS}
    found = run(
        "detect", graph, weight=ExactWeight(weight), resolution=resolution, **options
    )
    return list(found.communities)


def _intersections(first: Communities, second: Communities) -> Communities:
    label = {node: number for number, group in enumerate(second) for node in group}
    pieces: dict[tuple[int, int], set[Any]] = {}
    for number, group in enumerate(first):
        for node in group:
            pieces.setdefault((number, label[node]), set()).add(node)
    return list(pieces.values())
