import json

import pytest
from support import bellmark

STEP = "(target - q[state][action])"


@pytest.mark.long
def test_calibrate_reports_the_graders_own_errors(small_lab, tmp_path, visit):
    variants = {
        "wrong": [
            {"name": "named", "replace": {STEP: "target"}, "expect": {"update": ["update.old-value-not-subtracted"]}},
            {"name": "mislabelled", "replace": {STEP: "target"}, "expect": {"update": ["update.wrong-sign"]}},
            {"name": "really correct", "expect": {"select": ["select.random"]}},
        ],
        "correct": [{"name": "correct"}, {"name": "really wrong", "replace": {STEP: "target"}}],
        "designs": [{"name": "noisy", "replace": {"max(0.01, 0.99**episode)": "0.1"}}],
        "luck": [{"name": "noise", "replace": {"    return reward\n": "    return random.random() - 0.5\n"}}],
    }
    (small_lab / "variants").mkdir()
    for kind, edits in variants.items():
        (small_lab / "variants" / f"{kind}.yaml").write_text(json.dumps(edits))
    printed = bellmark("calibrate", small_lab, "--seeds", 3, "--runs", 16, cwd=tmp_path)
    assert "2 of 3 caught, 1 named, 1 misnamed" in printed
    assert "1 of 2 lose a rule point" in printed
    assert "of 3 course seeds" in printed
    assert "Luck floor: noise" in printed

    out = tmp_path / "calibration-balance"
    stored = json.loads((out / "calibration.json").read_text())
    assert stored["samples"][0]["default"]["gap"] > stored["samples"][0]["settled"]["gap"] > 0
    page = visit(out / "index.html", viewport={"width": 360, "height": 740})
    assert "misnamed" in page.locator("#wrong tr", has_text="mislabelled").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    bellmark("calibrate", small_lab, "--only", "spread", "--reuse", cwd=tmp_path)
    assert json.loads((out / "calibration.json").read_text()) == stored


def test_an_edit_that_no_longer_fits_the_reference_is_named(small_lab, tmp_path):
    (small_lab / "variants").mkdir()
    (small_lab / "variants/wrong.yaml").write_text("- {name: stale, replace: {no such text: x}}")
    assert "'stale' replaces 'no such text'" in bellmark("calibrate", small_lab, cwd=tmp_path, status=2)
