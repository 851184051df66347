"""The libraries that a submission may import. Those of every lab are listed here, and a lab.yaml can add more."""

import importlib
import os
import re
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from graders.sandbox.guest import pytorch

_STANDARD_LIBRARY = sys.stdlib_module_names - {"tkinter", "turtle"}


class Library(NamedTuple):
    name: str  # to import it
    title: str
    needs: tuple[str, ...] = ()  # other packages that it imports
    parts: tuple[str, ...] = ()  # modules of its own that are imported ahead, because they are slow to import
    paths: tuple[str, ...] = ()  # of one that a lab adds: its files, and those of all that it needs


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


def _import_scikit_learn() -> None:
    """Whatever `n_jobs` says, it works on one thread."""
    os.environ["JOBLIB_MULTIPROCESSING"] = "0"
    for part in ("ensemble", "kernel_approximation", "neural_network", "pipeline"):
        importlib.import_module(f"sklearn.{part}")
    importlib.import_module("joblib").parallel_config(backend="sequential")
    # Its first use reads in /proc which thread pools are loaded.
    importlib.import_module("sklearn.cluster").KMeans(1).fit([[0.0], [1.0]])


# For those that take more than a plain import.
_IMPORT_AHEAD: dict[str, Callable[[], None]] = {
    "gymnasium": _import_gymnasium,
    "matplotlib": _import_matplotlib,
    "tqdm": _import_tqdm,
    "torch": pytorch.import_ahead,
    "sklearn": _import_scikit_learn,
}

# Every worker has these, since Bellmark's own code there imports them.
ALWAYS_LOADED = (
    Library("numpy", "NumPy"),
    Library("gymnasium", "Gymnasium", needs=("cloudpickle", "farama_notifications", "typing_extensions")),
)
# A submission that imports one of these gets a worker that imported it before any limit began to count.
LOADED_ON_DEMAND = (
    Library("scipy", "SciPy", parts=("scipy.stats", "scipy.signal")),
    Library(
        "matplotlib",
        "matplotlib",
        needs=("PIL", "contourpy", "cycler", "dateutil", "fontTools", "kiwisolver", "packaging", "pyparsing", "six"),
        parts=("matplotlib.animation", "mpl_toolkits.mplot3d", "pylab"),
    ),
    Library("tqdm", "tqdm", parts=("tqdm.auto",)),
)
LIBRARIES = (*ALWAYS_LOADED, *LOADED_ON_DEMAND)

_added: list[str] = []  # the titles of the lab's libraries, once this process has loaded them


def in_words(added: Iterable[str] = _added) -> str:
    titles = [*(library.title for library in LIBRARIES), *added]
    return f"the standard library, {', '.join(titles)} and environments"


def packages(libraries: Iterable[Library]) -> set[str]:
    """The top-level packages that it takes to use these."""
    names = [name for library in libraries for name in (library.name, *library.needs, *library.parts)]
    return {name.partition(".")[0] for name in names}


def importable(libraries: Iterable[Library] = LIBRARIES) -> frozenset[str]:
    """The top-level names that a submission may import, beside its own files."""
    return _STANDARD_LIBRARY | packages(libraries) | {"environments"}


def demanded_by(sources: Iterable[str], added: tuple[Library, ...] = ()) -> tuple[Library, ...]:
    """The lab's `added` libraries, and those that these sources seem to import. One too many costs only time."""
    lines = "\n".join(line.partition("#")[0] for source in sources for line in source.split("\n") if "import" in line)
    words = set(re.findall(r"\w+", lines))
    demanded = tuple(library for library in LOADED_ON_DEMAND if words & packages([library]))
    if added and demanded:
        # All or none, since a judge keeps a process for each combination, and one with PyTorch is large.
        demanded = LOADED_ON_DEMAND
    return (*demanded, *added)


def load(demanded: Iterable[Library]) -> list[Library]:
    """Import these, and return all that a worker then has."""
    wanted = [*ALWAYS_LOADED, *demanded]
    in_use = packages(wanted)
    for name, import_ahead in _IMPORT_AHEAD.items():
        if name in in_use:
            import_ahead()
    for library in wanted:
        importlib.import_module(library.name)
        # An added library imports what it uses. PyTorch needs a dozen packages, and seldom uses most.
        needs = library.needs if library in LIBRARIES else ()
        for module in (*needs, *library.parts):
            with suppress(ImportError):  # which of them there are depends on its version
                importlib.import_module(module)
    _added[:] = [library.title for library in wanted if library not in LIBRARIES]
    return wanted
