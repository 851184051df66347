"""The libraries that a submission may import. Everything that names them, or lets them in, reads this one list."""

import importlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

_STANDARD_LIBRARY = sys.stdlib_module_names - {"tkinter", "turtle"}


class Library(NamedTuple):
    name: str  # to import it and to install it
    title: str
    needs: tuple[str, ...] = ()  # other packages that it imports
    parts: tuple[str, ...] = ()  # modules of its own that are imported ahead, because they are slow to import
    import_ahead: Callable[[], None] | None = None  # for one that takes more than a plain import


def _import_matplotlib() -> None:
    """It draws into memory, with the fonts that it brings along: there is no screen, and no other font is readable."""
    with tempfile.TemporaryDirectory(prefix="bellmark-") as settings:
        os.environ.update(MPLCONFIGDIR=settings, MPLBACKEND="agg", MPL_IGNORE_SYSTEM_FONTS="1")
        import matplotlib
        import PIL.Image
        from matplotlib import font_manager, pyplot

        fonts = font_manager.fontManager
        fonts.ttflist = [font for font in fonts.ttflist if font.fname.startswith(matplotlib.get_data_path())]
        pyplot.switch_backend("agg")
        PIL.Image.init()
    vars(matplotlib)["use"] = lambda *_, **__: None


def _import_gymnasium() -> None:
    """A world that was meant to show a window runs without one."""
    import gymnasium

    def make(*arguments: Any, **options: Any) -> Any:
        if options.get("render_mode") == "human":
            del options["render_mode"]
        return gymnasium.envs.make(*arguments, **options)

    gymnasium.make = make


def _import_tqdm() -> None:
    """Without the thread and the lock between processes that it would make, and the sandbox would refuse."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0
    tqdm.set_lock(threading.RLock())


# Every worker has these, since Bellmark's own code there imports them.
ALWAYS_LOADED = (
    Library("numpy", "NumPy"),
    Library(
        "gymnasium",
        "Gymnasium",
        needs=("cloudpickle", "farama_notifications", "typing_extensions"),
        import_ahead=_import_gymnasium,
    ),
)
# A submission that imports one of these gets a worker that imported it before any limit began to count.
LOADED_ON_DEMAND = (
    Library("scipy", "SciPy", parts=("scipy.stats", "scipy.signal")),
    Library(
        "matplotlib",
        "matplotlib",
        needs=("PIL", "contourpy", "cycler", "dateutil", "fontTools", "kiwisolver", "packaging", "pyparsing", "six"),
        parts=("matplotlib.animation", "mpl_toolkits.mplot3d", "pylab"),
        import_ahead=_import_matplotlib,
    ),
    Library("tqdm", "tqdm", parts=("tqdm.auto",), import_ahead=_import_tqdm),
)
LIBRARIES = (*ALWAYS_LOADED, *LOADED_ON_DEMAND)


def in_words() -> str:
    return f"the standard library, {', '.join(library.title for library in LIBRARIES)} and environments"


def packages(libraries: Iterable[Library]) -> set[str]:
    """The top-level packages that it takes to use these."""
    names = [name for library in libraries for name in (library.name, *library.needs, *library.parts)]
    return {name.partition(".")[0] for name in names}


def importable(libraries: Iterable[Library] = LIBRARIES) -> frozenset[str]:
    """The top-level names that a submission may import, beside its own files."""
    return _STANDARD_LIBRARY | packages(libraries) | {"environments"}


def demanded_by(sources: Iterable[str], offered: Iterable[Library] = LOADED_ON_DEMAND) -> tuple[str, ...]:
    """The names of the libraries that these sources seem to import. One too many costs only time."""
    lines = "\n".join(line.partition("#")[0] for source in sources for line in source.split("\n") if "import" in line)
    words = set(re.findall(r"\w+", lines))
    return tuple(library.name for library in offered if words & packages([library]))


def load(names: Iterable[str]) -> list[Library]:
    """Import these, and return all that a worker then has. A name that is not listed above is a plain package."""
    listed = {library.name: library for library in LOADED_ON_DEMAND}
    wanted = [*ALWAYS_LOADED, *(listed.get(name, Library(name, name)) for name in names)]
    for library in wanted:
        if library.import_ahead:
            library.import_ahead()
        importlib.import_module(library.name)
        for module in (*library.needs, *library.parts):
            with suppress(ImportError):  # which of them there are depends on its version
                importlib.import_module(module)
    return wanted
