"""Plain words for slips that Python would blame on the wrong code."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from environments.episodes import BadAnswer, as_action


def hint(error: str, line: str) -> str:
    """For an error's text, and the line that raised it. `bin_of` is too hot to check its own arguments."""
    if "has no len()" in error and "bin_of(" in line:
        return "bin_of takes the edges first and the value second: bin_of(EDGES, value). Are they swapped?"
    if any(words in error for words in ("not compiled with CUDA", "No CUDA GPUs", "no NVIDIA driver")):
        return 'Grading is on the CPU. Choose the device with: "cuda" if torch.cuda.is_available() else "cpu"'
    return ""


@contextmanager
def explained() -> Iterator[None]:
    """For a starter that is run directly. A bad answer's traceback would show only the library."""
    try:
        yield
    except BadAnswer as error:
        sys.exit(f"Error: {error}")
    except TypeError as error:
        if text := hint(str(error), traceback.extract_tb(error.__traceback__)[-1].line or ""):
            error.add_note(text)
        raise


def tracing_select(agent: Any, actions: int) -> Any:
    """The same agent. Where `choose_action` only passes on a bad answer of `select`, the error names `select`."""
    choose = agent.choose_action

    def choose_action(q: Any, state: Any, epsilon: float) -> int:
        try:
            return as_action(choose(q, state, epsilon), actions, "choose_action")
        except BadAnswer:
            as_action(agent.select(q, state), actions, "select")
            raise

    agent.choose_action = choose_action
    return agent
