"""What a page shows of a run: an episode, a bandit's pulls, or values beside the true ones."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from gymnasium.spaces import Box, Discrete, flatten

from environments.scene import Scene
from graders.author.learners.scenes import usual_picture
from graders.author.learners.world import World
from graders.sandbox.guest.learners.actions import in_the_world
from graders.sandbox.guest.learners.lane import Lane, Move
from reports.figures import Chart, Figure, Series, TableFigure, replay, thinned

_MOST_FRAMES = 250
_MOST_READINGS = 6
_MOST_ROWS = 15
_MOST_STATES = 200
_USUAL_FPS = 10


class _Moment(NamedTuple):
    """The world after a move."""

    action: Any
    observation: Any
    reward: float
    scene: Scene | None


def episode_figures(world: World, played: Lane, title: str) -> Iterator[Figure]:
    """Of the lane's last whole episode. A world that cannot be drawn gets its numbers instead."""
    moments, ending, fps = _replayed(world, played)
    steps = len(moments) - 1
    totals = list(accumulate(moment.reward for moment in moments))
    caption = f"It {ending} after {steps:,} steps, with a return of {totals[-1]:.4g}."
    frames = [
        (moment.scene, f"step {step}" + (f", action {_text(moment.action)}, return {totals[step]:.4g}" if step else ""))
        for step, moment in enumerate(moments)
        if moment.scene
    ]
    if frames:
        yield replay(title, frames, fps * len(frames) / len(moments), caption)
        return
    if isinstance(world.observation_space, Box) and steps > _MOST_ROWS:
        readings = np.array([flatten(world.observation_space, moment.observation) for moment in moments]).T
        x = [float(step) for step in range(len(moments))]
        lines = [thinned("line", x, list(y), f"observation[{n}]", n) for n, y in enumerate(readings[:_MOST_READINGS])]
        yield Chart(title, "step", "what the agent observed", lines, caption=caption, from_zero=False)
        return
    rows = [
        [str(step), _text(moments[step - 1].observation), _text(moments[step].action), f"{moments[step].reward:.4g}"]
        for step in range(1, min(steps, _MOST_ROWS) + 1)
    ]
    more = f" These are the first {_MOST_ROWS}." if steps > _MOST_ROWS else ""
    yield TableFigure(title, ["step", "observation", "action", "reward"], rows, caption + more)


def pulls_figure(world: World, played: Lane) -> Figure:
    space = world.action_space
    pulls = [in_the_world(move, space, played.terms.turn) for move in played.moves if move is not None]
    title = "The actions of one agent in a typical run"
    if not isinstance(space, Discrete):
        steps = [float(step) for step in range(len(pulls))]
        line = thinned("line", steps, [pull.flat[0] for pull in pulls])
        return Chart(title, "step", "action[0]", [line], from_zero=False)
    late = Counter(pulls[len(pulls) * 3 // 4 :])
    rows = [[str(arm), str(count), str(late[arm])] for arm, count in Counter(pulls).most_common(_MOST_ROWS)]
    caption = f"It tried {len(set(pulls))} of the {space.n} arms."
    return TableFigure(title, ["arm", "pulls", "of which in the last quarter"], rows, caption)


def values_chart(compared: list[tuple[float, float]]) -> Chart:
    every = len(compared) // _MOST_STATES + 1
    learnt, true = map(list, zip(*compared[::every], strict=True))
    ends = [min(true), max(true)]
    series = [Series("dashed", ends, ends, "exactly right", 1), Series("dots", true, learnt, "a state")]
    return Chart("Your values after a typical run", "true value", "your value", series, from_zero=False)


def _replayed(world: World, played: Lane) -> tuple[list[_Moment], str, float]:
    """The moments of the last whole episode, how it ended, and the world's frames per second."""
    earlier, episode = _last_episode(played)
    lane = Lane(world.make(), played.terms)
    inner = lane.env.unwrapped
    picture = world.picture or usual_picture(inner)
    for move in earlier:
        lane.make(move)
    every = len(episode) // _MOST_FRAMES + 1
    moments = []
    for step, move in enumerate(episode):
        result = lane.make(move)
        action = None if move is None else in_the_world(move, world.action_space, lane.terms.turn)
        is_drawn = step % every == 0 or step == len(episode) - 1
        scene = picture(inner, action) if picture and is_drawn else None
        moments.append(_Moment(action, result.observation, result.reward, scene))
    ending = "ends" if lane.last.terminated else "runs out of time"
    return moments, ending, inner.metadata.get("render_fps", _USUAL_FPS)


def _last_episode(played: Lane) -> tuple[list[Move], list[Move]]:
    """The moves before it, and its own from the reset on."""
    moves = played.moves
    starts = [at for at, move in enumerate(moves[:-1]) if move is None]
    is_cut_short = played.is_playing and played.length
    start = starts[-2] if is_cut_short and len(starts) > 1 else starts[-1]
    end = next((at for at in range(start + 1, len(moves)) if moves[at] is None), len(moves))
    return moves[:start], moves[start:end]


def _text(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return np.array2string(value.ravel(), precision=2, threshold=8, separator=", ", suppress_small=True)
    return str(value)[:80]
