"""What a notebook's code expects of Jupyter. Nobody watches while it is graded, so it shows nothing."""

from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import Any

_ONLY_FOR_SHOW = ("IPython", "ipywidgets")
_SHOWN_BY_IPYTHON = ["display", "clear_output", "HTML", "Image", "Markdown", "Video"]


class _Nothing:
    """Any attribute of it, and any call of it, gives it again."""

    __all__ = _SHOWN_BY_IPYTHON

    def __getattr__(self, name: str) -> "_Nothing":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *arguments: Any, **keywords: Any) -> "_Nothing":
        return self

    def __enter__(self) -> "_Nothing":
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __iter__(self) -> Iterator[object]:
        return iter(())

    def __repr__(self) -> str:
        return "<no display>"


BUILTINS = {"display": _Nothing(), "get_ipython": _Nothing()}


def module(name: str, fromlist: Sequence[str] | None) -> object:
    """What to import in place of a module that needs a notebook. None for any other."""
    if name.partition(".")[0] in _ONLY_FOR_SHOW:
        return _Nothing()
    is_notebook_bar = name in ("tqdm.notebook", "tqdm.autonotebook")
    if is_notebook_bar or (name == "tqdm" and {"notebook", "tqdm_notebook", "tnrange"} & {*(fromlist or ())}):
        return _plain_progress_bars()
    return None


def _plain_progress_bars() -> ModuleType:
    import tqdm

    bars = ModuleType("tqdm")
    vars(bars).update(tqdm=tqdm.tqdm, tqdm_notebook=tqdm.tqdm, trange=tqdm.trange, tnrange=tqdm.trange)
    vars(bars).update(notebook=bars, autonotebook=bars)
    return bars
