"""Files that do more than define functions, as students really write them."""

import pytest
from support import grade, write_variant

TRAINING = """
import gymnasium, matplotlib.pyplot as plt
env, lengths = gymnasium.make("CartPole-v1"{options}), []
for episode in range(10**9):
    env.reset()
    while not any(env.step(0)[2:4]):
        pass
results = lengths[10**6]
plt.plot(results)
input("Press Enter")
"""
CLOCK = "import time, numpy\nrandom = random.Random(time.time() + numpy.random.default_rng().random())\n"


@pytest.mark.parametrize(
    ("code", "mistakes", "notes"),
    [
        (TRAINING.format(options=""), ["code.trains-on-import"], ["code.unavailable-import"]),
        (TRAINING.format(options=", render_mode='human'"), [], ["code.unavailable-import", "code.passed-over"]),
        ("try:\n    import numba\nexcept ImportError:\n    numba = None\nassert numba is None\n", [], []),
    ],
    ids=["training", "a window", "an optional library"],
)
def test_code_for_running_the_file_directly_costs_nothing(tmp_path, small_lab, code, mistakes, notes):
    """It stands in the middle of the file here, so the functions after it must still be defined."""
    write_variant(tmp_path / "one", "cartpole", {"def select(": f"{code}\n\ndef select("})
    result = grade(small_lab, tmp_path / "one", tmp_path / "out")["one"]
    assert [check["status"] for check in result["checks"].values()][:5] == ["passed"] * 5
    assert result["checks"]["state"]["mistakes"] == mistakes
    assert [note["id"] for note in result["notes"]] == notes
    assert "sandbox" not in result["flags"]


def test_a_generator_seeded_from_the_clock_or_the_system_still_repeats(tmp_path, small_lab):
    write_variant(tmp_path / "one", "cartpole", q_learning=CLOCK)
    first, second = (grade(small_lab, tmp_path / "one", tmp_path / out)["one"]["checks"]["learning"] for out in "ab")
    assert first == second
    assert first["measure"]["low"] < first["measure"]["high"]
