"""How a case of an update rule is put to the student."""

from types import SimpleNamespace
from typing import NamedTuple

from graders.checks.agents.trials import Values
from graders.checks.properties import number, numbers
from graders.sandbox.guest.learners.hooks import Step

_SIZES = ("states", "actions", "arms", "size")  # the values show these
_MOST_ENTRIES = 3


class WrongEntry(NamedTuple):
    name: str
    before: float
    wanted: float
    after: float


def step_text(step: Step, *, with_next_action: bool) -> str:
    text = f"s = {step.observation}, a = {step.action}, reward = {number(step.reward)}, s′ = {step.next_observation}"
    if with_next_action and step.next_action is not None:
        text += f", a′ = {step.next_action}"
    if step.terminated:
        return f"{text}, terminated"
    return f"{text}, cut off by the time limit" if step.truncated else text


def situation(settings: SimpleNamespace, name: str, values: Values) -> str:
    shown = [f"{setting} = {value}" for setting, value in vars(settings).items() if setting not in _SIZES]
    return f"With {', '.join([*shown, f'{name} = {_nested(values)}'])}"


def listed(steps: list[str]) -> str:
    return "\n".join(f"    {step}" for step in steps)


def account(situation: str, earlier: list[str], newest: list[str], wrong: list[WrongEntry], *, is_random: bool) -> str:
    lines = []
    if earlier:
        lines += ["The agent has already learnt from", listed(earlier)]
    lines += [f"{situation}, it is {'now ' if earlier else ''}fed", listed(newest)]
    if is_random:
        lines.append("No choice of random draws gives your result. With the draws that come closest:")
    for entry in wrong[:_MOST_ENTRIES]:
        should = "stay" if entry.wanted == entry.before else "become"
        did = "stayed" if entry.after == entry.before else "became"
        lines.append(f"{entry.name} should {should} {number(entry.wanted)}. Yours {did} {number(entry.after)}.")
    return "\n".join(lines)


def _nested(values: Values) -> str:
    if values.ndim == 1:
        return numbers(values.tolist())
    return f"[{', '.join(map(_nested, values))}]"
