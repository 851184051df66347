"""How a lab says what to call in the student's code. Its hooks are written in checks.py, and run in the sandbox."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from graders.sandbox.guest.blame import described
from graders.sandbox.guest.code import Code
from graders.sandbox.guest.console import Stopped


class Step(NamedTuple):
    """One step of an agent's training."""

    observation: Any
    action: Any  # as the agent gave it
    reward: float
    next_observation: Any
    terminated: bool
    truncated: bool
    next_action: Any = None  # only with next_action="before", and unless it has terminated

    @property
    def done(self) -> bool:
        return self.terminated or self.truncated


@dataclass(frozen=True, kw_only=True)
class Agent:
    """An agent that the lab takes through its episodes."""

    make: Callable[[Any, Any], Any]  # (code, env)
    act: Callable[[Any, Any], Any] | None = None  # (agent, observation). Without it, actions are random
    learn: Callable[[Any, Step], Any] | None = None  # (agent, step)
    begin: Callable[[Any, Any], Any] | None = None  # (agent, first observation)
    end: Callable[[Any, list[Step]], Any] | None = None  # (agent, the episode's steps)
    # When the next action is chosen: by `act` after or before `learn`, or by `learn` itself.
    next_action: Literal["after", "before", "returned"] = "after"


@dataclass(frozen=True, kw_only=True)
class Loop:
    """A training loop of the student's own."""

    train: Callable[..., Any]  # (code, env, budget), and then the agent if there is a `make`. Else it returns the agent
    make: Callable[[Any, Any], Any] | None = None  # (code, env)


@dataclass(frozen=True)
class Weights:
    """An agent that was trained beforehand."""

    file: str
    load: Callable[[Any, Any, Any], Any]  # (code, env, weights)
    # That the file must have, by name. A word stands for any length, the same wherever the word is used.
    shapes: Mapping[str, tuple[int | str, ...]] = field(default_factory=dict)


class Names:
    """The `code` that hooks are given: the student's names, with the textbook's stand-ins in place."""

    def __init__(self, code: Code) -> None:
        self.__find = code.find

    def __getattr__(self, name: str) -> Any:
        return self.__find(name)


def guarded(code: Code, name: str, hook: Callable[..., Any] | None) -> Callable[..., Any]:
    """A hook that fails over what the student's code gave it has met the student's fault, though in its own lines."""

    def call(*arguments: Any) -> Any:
        try:
            return hook(*arguments) if hook else None
        except Exception as error:
            is_the_labs = isinstance(error, NameError | ImportError)
            if is_the_labs or described(error, code.sources)[0] != "grader":
                raise
            what = f"The lab's `{name}` could not use what your code gave it. {type(error).__name__}: {error}"
            raise Stopped("answer", what) from None

    return call
