"""The progress bar of a long call."""

import sys
import time
import warnings
from typing import Any

# Shorter calls show no bar, and do not pay for importing tqdm.
_QUIET_SECONDS = 0.5


def in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    return hasattr(shell, "kernel") or "marimo" in sys.modules


class ProgressBar:
    """`shown` is None to show it only where somebody watches."""

    def __init__(self, title: str, shown: bool | None) -> None:
        self._title = title
        self._shown = shown
        self._due = time.monotonic() + (0 if shown else _QUIET_SECONDS)
        self._bar: Any = None

    def __call__(self, fraction: float, best_energy: float | None) -> None:
        if self._shown is False or time.monotonic() < self._due:
            return
        if self._bar is None:
            is_terminal = sys.stderr is not None and sys.stderr.isatty()
            self._shown = self._shown or is_terminal or in_notebook()
            if not self._shown:
                return
            self._bar = self._open(fraction)
        if best_energy is not None:
            self._bar.set_postfix_str(f"H = {best_energy:.8g}", refresh=False)
        self._bar.update(fraction - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _open(self, fraction: float) -> Any:
        with warnings.catch_warnings():
            # Without ipywidgets, tqdm warns that a notebook gets a bar of text.
            warnings.filterwarnings("ignore", "IProgress")
            from tqdm.auto import tqdm

        return tqdm(
            desc=self._title,
            total=1,
            initial=fraction,
            leave=False,
            miniters=0,
            bar_format="{l_bar}{bar}| {elapsed}{postfix}",
        )
