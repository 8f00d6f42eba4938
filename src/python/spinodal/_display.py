"""A result in a notebook. Names and labels are escaped, so they stay text."""

from collections.abc import Sequence
from html import escape
from typing import Any

from ._tables import Table

_MOST_ROWS = 5
_MOST_COLUMNS = 12
_MOST_BARS = 60


def result_html(command: str, text: str, picture: str, table: Table) -> str:
    return (
        f"<div><strong>spinodal.{command}</strong>"
        f'<pre style="white-space:pre-wrap">{escape(text)}</pre>'
        '<div style="display:flex;flex-wrap:wrap;gap:2em;align-items:center">'
        f"{picture}{_head_html(table)}</div></div>"
    )


def sizes_picture(sizes: Sequence[int]) -> str:
    """Bars for the largest communities, which need only their sizes and not the graph."""
    largest = sorted(sizes, reverse=True)[:_MOST_BARS]
    step = 420 / max(len(largest), 12)
    heights = [max(1, 140 * size / largest[0]) for size in largest]
    bars = "".join(
        f'<rect x="{at * step:.1f}" y="{140 - height:.1f}" width="{0.85 * step:.1f}" '
        f'height="{height:.1f}" fill="#4269d0"/>'
        for at, height in enumerate(heights)
    )
    caption = f"The {len(largest)} largest communities: {largest[0]:,} to {largest[-1]:,} nodes"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="420" height="165" role="img">{bars}'
        f'<text y="158" font-size="12" fill="currentColor">{caption}</text></svg>'
    )


def _head_html(table: Table) -> str:
    if not table:
        return ""
    names = list(table)[:_MOST_COLUMNS]
    header = "".join(f"<th>{escape(name)}</th>" for name in names)
    rows = "".join(
        "<tr>" + "".join(f"<td>{escape(_shown(cell))}</td>" for cell in row) + "</tr>"
        for row in zip(*(table[name][:_MOST_ROWS] for name in names), strict=True)
    )
    shape = f"{len(table[names[0]]):,} × {len(table)} in .to_frame()"
    return (
        f"<div><table><thead><tr>{header}</tr></thead><tbody>{rows}</tbody></table>"
        f"<small>{shape}</small></div>"
    )


def _shown(cell: Any) -> str:
    return (
        f"{cell:.4g}" if isinstance(cell, float) else str("" if cell is None else cell)
    )
