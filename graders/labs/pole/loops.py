"""Judges the student's own loops by what they did in a scripted world."""

import math
from collections.abc import Iterator
from itertools import accumulate
from statistics import fmean

from environments.pole.physics import EVALUATION_GAMES, FAILURE_REWARD, MAX_STEPS
from graders.author import Evidence, Student, number

from .probes import PoleProbes
from .scripted import Account, Calls, Step

_NEVER = 10**6
_GAMES = [(7, 1.0), (1, 1.0), (_NEVER, 1.0), (200, 0.0), (MAX_STEPS, 0.5)]  # the failing step, and p
_EVALUATION_FAILURES = [3, 12, _NEVER, 1, 40, 25, 8, 131, 17, 60]
_EXPERIMENT_GAMES = 12
_EVERY = 4
_MISUSES = {
    "no-reset": ("loop.no-reset", "It called world.step() before world.reset()."),
    "past-failure": ("loop.past-failure", "It called world.step() again after a step had failed."),
    "step-limit": ("loop.step-limit", f"In a game that never fails, it asked for step {MAX_STEPS + 1}."),
    "other-tables": ("loop.wrong-tables", "It did not hand update the q and visits that it was given, in that order."),
    "endless-resets": ("loop.no-reset", "It calls world.reset() again and again."),
}

Problem = tuple[str, str]  # a mistake's id, if it has one, and what happened


def _text(step: Step) -> str:
    return (
        f"state {step.state}, action {step.action}, reward {number(step.reward)}, "
        f"next state {step.next_state}, failed = {step.failed}"
    )


def check_game(student: Student) -> Iterator[Evidence]:
    """train_game learns from every step of one game"""
    accounts = student.shared(PoleProbes).scripted_games(_GAMES)
    problems = (_course_of(one, 1) or _updates_of(one) for one in accounts)
    if problem := (
        _unplayed(student, accounts, "train_game")
        or next(filter(None, problems), None)
        or _choices_of(accounts)
        or _arguments_of(accounts, update_counts=not student.is_substituted("update"))
    ):
        yield student.finding(problem[1], "train_game", problem[0])


def _unplayed(student: Student, accounts: list[Account], function: str) -> Problem | None:
    if not all(game for account in accounts for game in account.games):
        student.reject()
    if not any(account.games or account.misuse for account in accounts):
        student.require_attempt(function, f"{function} plays no step.")
        return "loop.never-runs", f"{function} plays no step."
    return None


def _course_of(account: Account, games: int) -> Problem | None:
    """Whether games begin and end as they should."""
    if account.misuse:
        return _MISUSES.get(account.misuse, ("", "It misused the world."))
    if games == 1 and len(account.games) != 1:
        return "loop.no-reset", f"One call played {len(account.games)} games, each after a reset of its own."
    for game in account.games:
        if not game[-1].failed and len(game) != MAX_STEPS:
            mistake = "loop.step-limit" if len(game) > MAX_STEPS / 3 else "loop.stops-early"
            return mistake, f"It left a game after {len(game)} steps, although the game had not failed."
    return None


def _updates_of(account: Account) -> Problem | None:
    steps = account.games[0]
    updates = account.updates
    # A loop that has the rule written into it calls no update, and shows its work in the visit counts.
    count = len(updates) or account.visits_counted
    if count != len(steps):
        what = f"In a game of {len(steps)} steps, it updated {count} times."
        if count == len(steps) - 1 and steps[-1].failed and updates == steps[: len(updates)]:
            return "loop.last-step-not-learnt", f"{what} The step that failed was left out."
        return "loop.update-count", what
    for index, (step, update) in enumerate(zip(steps, updates, strict=False), 1):
        if not _stands_for(update, step):
            what = f"Step {index} of a game was: {_text(step)}.\nupdate was given: {_text(update)}."
            return _transition_mistake(steps, updates, index), what
    return None


def _stands_for(update: Step, step: Step) -> bool:
    """Rewards of other sizes are a design choice, and nothing reads the state after a failure."""
    if step.failed:
        return update[:2] == step[:2] and update.reward < 0  # the penalty can do without `failed`
    return update._replace(reward=0.0) == step and update.reward > FAILURE_REWARD / 10


def _transition_mistake(steps: list[Step], updates: list[Step], first_wrong: int) -> str:
    if first_wrong == MAX_STEPS and not steps[-1].failed and updates[-1][:2] == steps[-1][:2]:
        return "loop.time-limit-as-failure"
    stuck = [step._replace(state=steps[0].state) for step in steps]
    if all(map(_stands_for, updates, stuck)):
        return "loop.state-not-advanced"
    if updates[0].state != steps[0].state and all(map(_stands_for, updates[1:], steps[1:])) and first_wrong == 1:
        return "loop.no-reset"
    return "loop.wrong-transition"


def _choices_of(accounts: list[Account]) -> Problem | None:
    # A loop with the rule written into it changes the values, and so which action is best.
    shares = {p: account.greedy_share() for (_, p), account in zip(_GAMES, accounts, strict=True)}
    if shares[0.0] > 0.5 or (shares[1.0] < 1 and accounts[0].updates):
        what = (
            f"It took the best action in {shares[0.0]:.0%} of the steps with p = 0, and {shares[1.0]:.0%} with p = 1."
        )
        return "loop.p-not-used", what
    return None


def _arguments_of(accounts: list[Account], *, update_counts: bool) -> Problem | None:
    """What else update is handed, and whether the loop does a part of its work again."""
    gammas = sorted({gamma for account in accounts for gamma in account.gammas})
    if len(gammas) > 1 or not all(0 < gamma <= 1 for gamma in gammas):
        return "loop.wrong-gamma", f"update was given gamma = {', '.join(map(number, gammas[:4]))}."
    if update_counts and any(account.updates and account.visits_counted for account in accounts):
        return "loop.visits-counted-twice", "It adds to the visit counts itself, and then calls update, which does too."
    return None


def check_evaluation(student: Student) -> Iterator[Evidence]:
    """evaluate measures greedy play and changes nothing"""
    account = student.shared(PoleProbes).scripted_evaluation(_EVALUATION_FAILURES)
    if (
        problem := _unplayed(student, [account], "evaluate")
        or _course_of(account, EVALUATION_GAMES)
        or _evaluation_problem(account)
    ):
        yield student.finding(problem[1], "evaluate", problem[0])


def _evaluation_problem(account: Account) -> Problem | None:
    if account.updates or account.table_changed:
        return "evaluation.learns", "It called update." if account.updates else "The table was different afterwards."
    if (share := account.greedy_share()) < 1:
        best = dict(account.best)
        if all(step.action == best.get(game[0].state) for game in account.games for step in game):
            return "loop.state-not-advanced", "In every game, it kept to the action that was best in the first state."
        return "evaluation.explores", f"It passed over the best action in {1 - share:.1%} of the steps."
    if len(account.games) != EVALUATION_GAMES:
        return "evaluation.game-count", f"It played {len(account.games)} games."
    lengths = [len(game) for game in account.games]
    # The failing step may or may not count.
    survived = [len(game) - 1 if game[-1].failed else len(game) for game in account.games]

    def returned(mean: float) -> bool:
        return account.result is not None and abs(account.result - mean) < 0.06

    if account.result is None:
        return "code.no-return", "It played its games, and returned None."
    if not returned(fmean(lengths)) and not returned(fmean(survived)):
        what = (
            f"Its games lasted {', '.join(map(str, lengths[:5]))}, … steps, which is {fmean(lengths):g} on average. "
            f"It returned {number(account.result)}."
        )
        return "evaluation.one-short" if returned(fmean(lengths) - 1) else "evaluation.wrong-result", what
    return None


def check_schedule(student: Student) -> Iterator[Evidence]:
    """experiment alternates training and evaluation"""
    seen = student.shared(PoleProbes).scripted_experiment(_EXPERIMENT_GAMES, _EVERY)
    if not seen.calls:
        student.require_attempt("experiment", "experiment calls neither train_game nor evaluate.")
    if problem := _schedule_problem(seen):
        what = f"With games = {_EXPERIMENT_GAMES} and every = {_EVERY}, {problem[1]}"
        yield student.finding(what, "experiment", problem[0])


def _schedule_problem(seen: Calls) -> Problem | None:
    chances = [value for kind, _, value in seen.calls if kind == "game"]
    if len(chances) != _EXPERIMENT_GAMES:
        return "schedule.game-count", f"it played {len(chances)} training games."
    tables = {table for _, table, _ in seen.calls}
    if len(tables) > 1:
        return "schedule.tables-renewed", f"it used {len(tables)} different Q-tables."
    if seen.visit_tables > 1:
        return "schedule.tables-renewed", f"it used {seen.visit_tables} different tables of visits."
    if min(tables) < seen.earlier_tables:
        return "schedule.tables-renewed", "it went on with the Q-table of the experiment before."
    asked = [p * _EXPERIMENT_GAMES for p in chances]  # the stand-in's p is game / games
    if not any(all(math.isclose(n, game) for game, n in enumerate(asked, first)) for first in (0, 1)):
        what = (
            "and with greedy_chance returning game / games, "
            f"its games had p = {', '.join(f'{p:.2f}' for p in chances)}."
        )
        return "schedule.wrong-p", what
    played = accumulate(1 if kind == "game" else 0 for kind, _, _ in seen.calls)
    evaluations = [(n, value) for n, (kind, _, value) in zip(played, seen.calls, strict=True) if kind != "game"]
    moments = [n for n, _ in evaluations]
    due = list(range(_EVERY, _EXPERIMENT_GAMES + 1, _EVERY))
    if moments not in (due, [0, *due]):  # a first look at the untrained table is welcome
        return "schedule.wrong-moments", f"it evaluated after these numbers of games: {moments[:14]}, and not {due}."
    if seen.results != [value for _, value in evaluations]:
        return (
            "schedule.results-lost",
            f"evaluate returned {[v for _, v in evaluations]}, but it gave {seen.results[:14]}.",
        )
    return None
