"""`bellmark new`."""

import re
import shutil
import textwrap
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Option

from graders.calibration.bench import Bench
from graders.calibration.thresholds import Trial, stretched
from graders.cli.options import Jobs, Trusted
from graders.config.lab import built_in_labs, find_lab
from graders.config.settings import Threshold
from graders.destinations.claims import require_free_place
from graders.distribution.scaffold.draft import Draft
from graders.distribution.scaffold.template_labs import TABULAR, copy_template, template_lab, template_names
from graders.engine import seeds
from graders.engine.pools import cores, pool
from graders.errors import UserError
from graders.interactive.terminal import console
from graders.sandbox.host import isolation
from graders.sandbox.host.launchers import Method
from reports.calibration import Proposal, Step

_ENVIRONMENT = "CliffWalking-v1"
_RULE = "q-learning"
_BUDGETS = (5_000, 20_000, 80_000, 240_000)
_FIRST_RUNS = 4
_RUNS = 16
_AGREEMENT = 0.7  # a budget is enough once the worst run comes this far from chance towards the median
_PLAIN = [Threshold(0, 0), Threshold(1, 1)]


def new(
    name: Annotated[str, Argument(help="The lab's name, and the folder to create here.", show_default=False)],
    *,
    template: Annotated[
        str, Option(metavar="T", help=f"The kind of lab: {', '.join([TABULAR, *template_names()])}.")
    ] = TABULAR,
    env: Annotated[
        str | None,
        Option(
            metavar="ID",
            help="For tabular: a Gymnasium id, or FILE.py:NAME for your own class or function.",
            show_default=_ENVIRONMENT,
        ),
    ] = None,
    option: Annotated[
        list[str] | None,
        Option(metavar="KEY=VALUE", help="For tabular: an argument for the environment. Can be repeated."),
    ] = None,
    rule: Annotated[str | None, Option(help="For tabular: q-learning or sarsa.", show_default=_RULE)] = None,
    steps: Annotated[
        int | None,
        Option(min=500, help="For tabular: the training budget. By default, the reference is tried to find one."),
    ] = None,
    jobs: Jobs = None,
    trusted: Trusted = False,
) -> None:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,59}", name):
        raise UserError(f"'{name}' cannot name a lab. Start with a letter, and use up to 60 letters, digits, - and _.")
    if name.lower() in built_in_labs():
        raise UserError(f"'{name}' is a built-in lab. Choose another name.")
    if Path(name).exists() or Path(name).is_symlink():
        raise UserError(f"./{name} already exists. Nothing was changed: choose another name.")
    require_free_place(Path(name))
    template = template.strip().lower()
    if template == TABULAR:
        draft = Draft(name, _ENVIRONMENT if env is None else env, option or [], _RULE if rule is None else rule)
        _new_tabular(draft, steps, "none" if trusted else isolation.strongest(), jobs or cores())
    else:
        tabular_options = {"--env": env, "--option": option or None, "--rule": rule, "--steps": steps}
        _new_copy(name, template, [flag for flag, value in tabular_options.items() if value is not None])


def _new_copy(name: str, template: str, tabular_options: list[str]) -> None:
    lab = template_lab(template)
    if tabular_options:
        raise UserError(
            f"--template {template} takes no {' or '.join(tabular_options)}: only tabular does. "
            "Create the lab without, then change its world in checks.py and its budget in lab.yaml."
        )
    # Beside its destination, so that a lab appears whole or not at all.
    with TemporaryDirectory(prefix=".bellmark-", dir=".") as scratch:
        copy_template(lab, Path(scratch, name))
        shutil.move(Path(scratch, name), name)
    console.print(
        f"The lab is in ./{name}: {lab.settings.title}.\n{_how_to_try(name)}\n"
        f"See what students get: bellmark start ./{name} {name}-starter",
        soft_wrap=True,
    )


def _how_to_try(name: str) -> str:
    return f"Try it: bellmark grade ./{name} ./{name}/reference --out {name}-results"


def _new_tabular(draft: Draft, steps: int | None, method: Method, jobs: int) -> None:
    name = draft.name
    # Beside its destination, so that a lab appears whole or not at all.
    with TemporaryDirectory(prefix=".bellmark-", dir=".") as scratch:
        measure = partial(_measure, scratch=Path(scratch), method=method, jobs=jobs)
        budget, proposal = measure(draft, [steps] if steps else _BUDGETS)
        if not proposal.proposed and (longer := draft.with_longer_episodes()):
            console.print("It does not learn. In longer episodes, it may come across the goal.", soft_wrap=True)
            _, second = measure(longer, [budget])
            if second.proposed:
                draft = longer
                proposal = second
        remark = textwrap.fill(proposal.text(), 110, initial_indent="      # ", subsequent_indent="      # ")
        thresholds = proposal.proposed or _out_of_reach(proposal)
        draft.write(Path(scratch, name), budget, thresholds, remark, learns=bool(proposal.proposed))
        shutil.move(Path(scratch, name), name)
    sizes = f"a budget of {budget:,} steps and episodes of up to {draft.world.max_steps:,}"
    console.print(f"{proposal.text()}\nThe lab is in ./{name}, with {sizes}.", soft_wrap=True)
    if proposal.proposed:
        advice = _how_to_try(name)
        if not _is_steady(proposal):
            advice += f"\nIts runs vary widely. See how often it gets 100: bellmark calibrate ./{name} --only reference"
    else:
        advice = (
            "It grades only the rules, since points for learning would go by luck.\n"
            f"To grade learning too, improve {name}/reference/agent.py, restore that check as {name}/lab.yaml says, "
            f"and run: bellmark calibrate ./{name} --only thresholds"
        )
    console.print(advice, soft_wrap=True)


def _measure(draft: Draft, budgets: Sequence[int], scratch: Path, method: Method, jobs: int) -> tuple[int, Proposal]:
    """The smallest budget at which the reference's runs agree, or else the largest."""
    chance = None
    with pool(method, jobs) as executor:
        for budget in budgets:
            console.print(f"Training the reference on {draft.world.name} for {budget:,} steps.", soft_wrap=True)
            folder = scratch / f"{budget}-{draft.world.max_steps}" / draft.name
            draft.write(folder, budget, stretched(_PLAIN, 0, 1))
            trial = Trial(Bench(find_lab(str(folder)), method, executor, jobs), "learning", seeds.PUBLIC)
            for count in (_FIRST_RUNS, _RUNS):
                values = trial.values(count)
                chance = chance or trial.chance()
                proposal = trial.proposal(values, chance)
                is_last_hope = budget == budgets[-1] and median(values) > chance.level
                if not (_is_steady(proposal) or is_last_hope):
                    break
            if _is_steady(proposal):
                break
    return budget, proposal


def _is_steady(proposal: Proposal) -> bool:
    worst = proposal.values[0] - proposal.chance
    typical = median(proposal.values) - proposal.chance
    return bool(proposal.proposed) and worst >= _AGREEMENT * typical


def _out_of_reach(proposal: Proposal) -> list[Step]:
    """Beyond anything that was seen, so that luck earns nothing."""
    best = max(proposal.chance, *proposal.values)
    room = max(best - min(proposal.chance, *proposal.values), abs(best) / 10) or 1
    return stretched(_PLAIN, best + room, best + 2 * room)
