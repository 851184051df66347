import csv
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import COMMAND, ROOT, bellmark, eventually, grade, results_in, write_variant

from environments.maze import editing
from environments.maze.files import LARGEST_FILE, load
from environments.maze.generating import generated, inverted
from environments.maze.maps import EXAMPLE, MapError, parse, written
from environments.maze.physics import Rewards
from environments.maze.solving import best_route, follow

REFERENCE = ROOT / "reference/maze"
CORRIDOR = "#H###\n#.###\nS...E\n"
UP, RIGHT, DOWN, LEFT = range(4)


def test_each_object_pays_its_reward():
    maze = parse("#X.\nHSE")
    beginning = maze.beginning
    assert maze.step(beginning, DOWN) == (beginning, -5, False)
    assert [maze.step(beginning, action)[1:] for action in (UP, RIGHT)] == [(-30, True), (10, True)]
    assert maze.step(beginning, LEFT) == (((1, 0), (False,)), 30, False)
    assert maze.step(((1, 1), (False,)), LEFT) == (((1, 0), (False,)), -1, False)
    assert maze.step(((1, 0), (False,)), UP) == (((1, 0), (False,)), -5, False)


def test_the_best_route_fetches_the_heart_and_comes_back():
    route = best_route(parse(CORRIDOR))
    assert route.actions == [RIGHT, UP, UP, DOWN, DOWN, RIGHT, RIGHT, RIGHT]
    assert route.value == pytest.approx(sum(r * 0.95**t for t, r in enumerate([-1, -1, 30, -1, -1, -1, -1, 10])))


def test_no_policy_of_the_position_alone_is_optimal_there():
    maze = parse(CORRIDOR)
    cells = sorted({position for position, _ in maze.situations})
    tables = (dict(zip(cells, actions, strict=True)) for actions in product(range(4), repeat=len(cells)))
    assert max(follow(maze, lambda seen, t=table: t[seen[0]]).value for table in tables) < best_route(maze).value - 10


@given(st.integers(0, 2**32))
def test_with_negated_rewards_it_shuns_hearts_and_seeks_walls(seed):
    maze = generated(Random(seed), 2, backtracking=True)
    assert parse(written(maze)) == maze
    route = best_route(inverted(maze))
    assert route.value == pytest.approx(5 / (1 - 0.95))
    assert all(route.observations[-1][1])


def test_the_reference_reaches_the_optimum(graded_reference):
    assert results_in(graded_reference("maze"))["reference"]["checks"]["learning"]["measure"]["value"] == 100


@pytest.mark.long
def test_a_position_only_state_falls_short_and_is_told_why(tmp_path):
    result = grade("maze", ROOT / "examples/maze/wrong-position-only", tmp_path)["wrong-position-only"]
    state, learning = result["checks"]["state"], result["checks"]["learning"]
    assert (state["mistakes"], learning["mistakes"]) == (["state.position-only"], ["learning.route-needs-memory"])
    assert learning["measure"]["high"] < 80
    assert "The best route goes" in learning["message"]


def test_a_route_worked_out_from_the_map_earns_no_learning_points(tmp_path):
    code = (
        "from environments.maze.solving import best_route\nROUTES = {}\n"
        "def encode(maze, position, hearts):\n"
        "    route = ROUTES[maze] = ROUTES.get(maze) or best_route(maze)\n"
        "    return dict(zip(route.observations, route.actions)).get((position, hearts), 0)\n"
        "def select(q, state):\n    return state\n"
    )
    write_variant(tmp_path / "planner", "maze", {"return 0.7": "return 1.0"}, maze_learner=code)
    result = grade("maze", tmp_path / "planner", tmp_path / "out")["planner"]
    assert (result["flags"], result["checks"]["learning"]["points"]) == (["not-learning"], 0)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("S.\n\n  .?", "line 3, column 4: '?' is not a symbol"),
        ("S..\n..", "line 2, column 3: this row has 2 cells, but the first has 3"),
        ("S.\n.s", "line 2, column 2: this is a second start"),
        ("\n..E", "line 2, column 1: the grid that begins here has no start"),
        ("", "line 1, column 1: there is no grid"),
        ("SE\nheart = 1,5", "line 2, column 9: heart must be a number"),
        ("SE\nheart = nan", "line 2, column 9: heart must be a number"),
        ("SE\nheart=1e999", "line 2, column 7: heart must lie within"),
        ("SE\nharts = 1", "line 2, column 1: there is no setting 'harts'"),
        ("SE\nwall=1\nWall=2", "line 3, column 1: wall is set twice"),
        ("SE\nepisodes = 2.5", "line 2, column 12: episodes must be a whole number"),
        ("S" + "." * 60, "line 1, column 61: a maze has at most 60 columns"),
        ("S\n" + ".\n" * 40, "line 41, column 1: a maze has at most 40 rows"),
        ("S" + "H" * 19, "make 10,485,760 states"),
    ],
)
def test_a_malformed_map_is_refused_with_the_place(text, message):
    with pytest.raises(MapError) as refusal:
        parse(text)
    assert message in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n\n", "\t\n    "])
def test_a_map_reads_the_same_however_it_was_saved(tmp_path, encoding, line_end):
    text = f"; Zoë’s maze\n{EXAMPLE.lower()}HEART=+12.5 ; más\n".replace("\n", line_end)
    (tmp_path / "map.txt").write_bytes(text.encode(encoding))
    assert load(tmp_path / "map.txt") == replace(parse(EXAMPLE), rewards=Rewards(heart=12.5))


def test_the_editor_keeps_the_start_and_the_limit():
    maze = parse("H" * 12 + "S.")
    assert editing.with_object(maze, "wall", maze.start) == maze
    assert editing.with_value(maze, "width", "13").width == 13
    with pytest.raises(MapError, match="where the start is"):
        editing.with_value(maze, "width", "12")
    with pytest.raises(MapError, match="114,688 states"):
        editing.with_object(maze, "heart", (0, 13))


def test_train_takes_a_map_and_refuses_a_bad_one(tmp_path):
    def train(text, status):
        (tmp_path / "map.txt").write_text(text)
        return bellmark("train", "maze", REFERENCE, "--map", "map.txt", "--runs", 2, cwd=tmp_path, status=status)

    printed = train(CORRIDOR, 0)
    assert "Episodes needed" in printed
    assert "points" not in printed
    needed = csv.DictReader((tmp_path / "training/episodes-needed.csv").read_text().splitlines())
    assert [5 < int(row["episodes"]) < 600 for row in needed] == [True, True]
    assert (tmp_path / "training/learning-curve.png").exists()
    assert "map.txt: line 1, column 2" in train("S?", 2)
    assert "at most 64,000 bytes" in train("." * (LARGEST_FILE + 1), 2)


@pytest.mark.long
def test_the_editor_edits_learns_saves_and_loads(open_window, tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("#.###\n#.###\nS...E\n")
    window = open_window(*COMMAND, "play", "maze", REFERENCE)

    def cell(row, column, size=72):
        return 602 + (column - 2) * size, 288 + (row - 1) * size

    def saved():
        file.unlink()
        window.click(60, 500)
        return parse(eventually(lambda: file.exists() and file.read_text(), "the saved map"))

    window.shows("Editing · 7 states")
    window.click(80, 133)  # Heart
    window.click(*cell(0, 1))
    window.shows("14 states")
    window.click(180, 333)  # Most episodes
    window.press("6", "0", "0", "Return")
    window.click(298, 25)  # Learn
    window.shows("Learnt · 14 states · 600 episodes · optimal")
    window.click(520, 25)  # Exploit
    window.shows("At the exit")
    window.click(400, 25)  # Reset learning
    window.shows("Editing · 14 states · 0 episodes")
    assert saved() == replace(parse(CORRIDOR), episodes=600)

    window.click(*cell(0, 1), button=3)
    window.press("2")
    (x, y), (to_x, _) = cell(0, 3), cell(0, 4)
    move = ["mousemove", "--window", window.id]
    window.xdotool(*move, x, y, "mousedown", 1, *move, to_x, y, "mouseup", 1)
    window.click(224, 171)  # the exit's reward, +
    window.press("i", "6", "minus", "minus")
    window.click(*cell(2, 0, size=46), button=3)  # the start cannot be removed
    window.click(*cell(2, 3, size=46))
    rewards = Rewards(exit=11).negated()
    assert saved() == replace(parse("#.#XX\n#.###\n...SE"), episodes=600, rewards=rewards)

    file.write_text(EXAMPLE)
    window.click(190, 500)  # Load
    window.shows("400 states")
    window.quit()
