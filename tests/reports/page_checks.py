"""What must hold of any student's page: its numbers agree with each other and with results.json, and it can be read."""

import re

from pytest import approx

NUMBER = r"-?\d+(?:\.\d+)?(?:e[+-]\d+)?"

# Texts in a chart that leave it, or lie on another text. Also marks' labels that lie on the plot.
MISPLACED_TEXTS = """() => [...document.querySelectorAll("svg")].flatMap(svg => {
  const texts = [...svg.querySelectorAll("text")], whole = DOMRect.fromRect(svg.viewBox.baseVal);
  const box = element => element.box ??= DOMRect.fromRect(element.getBBox());
  const depth = (a, b, low, high) => Math.min(a[high], b[high]) - Math.max(a[low], b[low]);
  const overlap = (a, b) => depth(a, b, "left", "right") > 1 && depth(a, b, "top", "bottom") > 0.3 * a.height;
  const drawn = [...svg.querySelectorAll(".mark, g path, circle")].map(box);
  const crosses = a => drawn.some(b => b.left < a.right && a.left < b.right && b.top < a.bottom && a.top < b.bottom);
  return texts.filter(text => box(text).left < whole.left - 2 || box(text).right > whole.right + 2
    || texts.some(other => other !== text && overlap(box(text), box(other)))
    || (text.matches(".label") && crosses(box(text)))).map(text => text.textContent);
})"""
CUT_TABLES = """() => [...document.querySelectorAll("table")]
  .filter(table => [...table.querySelectorAll("td")].some(cell => cell.getBoundingClientRect().right > innerWidth))
  .map(table => table.rows[0].textContent)"""
SMALLEST_TEXT_IN_REPLAYS = """() => {
  const sizes = [], write = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (...values) {
    sizes.push(parseFloat(this.font) * this.getTransform().a * this.canvas.clientWidth / this.canvas.width);
    write.apply(this, values);
  };
  document.querySelectorAll(".replay .forward").forEach(button => button.click());
  return Math.min(...sizes, 99);
}"""
# Of the chart of every run: each dot's and line's height, and each threshold's label with its line's height.
HEIGHTS = """svg => {
  const middle = element => element.getBBox().y + element.getBBox().height / 2;
  const all = selector => [...svg.querySelectorAll(selector)];
  const marks = all(".leader").map(leader => [leader.nextElementSibling.textContent, leader.getPointAtLength(0).y]);
  return { marks, counted: all(".dots.c0 circle").map(middle), value: all(".dots.c1 circle, .line path").map(middle) };
}"""


def numbers(text):
    return [float(number) for number in re.findall(NUMBER, text.replace("−", "-"))]


def assert_fits_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"] < 400
    assert page.evaluate(MISPLACED_TEXTS) == []
    assert page.evaluate(CUT_TABLES) == []
    assert page.evaluate(SMALLEST_TEXT_IN_REPLAYS) >= 10


def assert_numbers_agree(page, result):
    """`result` is the submission's, from `results_in`."""
    checks = result["checks"]
    assert numbers(page.inner_text("#score")) == [result["score"], result["max_score"]]
    assert page.locator("#checks .id").all_inner_texts() == list(checks)
    rows = list(map(numbers, page.locator("#checks td.number").all_inner_texts()))
    assert rows == [[check["points"], check["max_points"]] for check in checks.values()]
    assert list(map(sum, zip(*rows, strict=True))) == approx([result["score"], result["max_score"]])
    _assert_first_fix_agrees(page, result)
    for id, check in checks.items():
        section = page.locator(f"#check-{id}")
        if section.count():
            assert numbers(section.locator("h2 .points").inner_text()) == [check["points"], check["max_points"]]
        if check["measure"]:
            _assert_learning_agrees(section, check)


def _assert_first_fix_agrees(page, result):
    box = page.inner_text("#first")
    assert ("Every check passed" in box) == (result["score"] == result["max_score"])
    if result["score"] == result["max_score"]:
        return
    checks = result["checks"].values()
    first = next(check for check in checks if check["status"] in ("failed", "partial"))
    assert f"See the {first['id']} check" in box
    stated = numbers(page.inner_text("#first .cost"))
    own = first["max_points"] - first["points"]
    waiting = sum(check["max_points"] for check in checks if first["id"] in check["waits_for"])
    if waiting:
        assert stated[1:3] == approx([own, stated[0] - own])
        assert own + waiting <= stated[0] <= result["max_score"] - result["score"] + 1e-6
    else:
        assert stated[0] == approx(own)
    assert all(check["waits_for"] for check in checks if check["status"] == "skipped")


def _assert_learning_agrees(section, check):
    measure = check["measure"]
    summary = section.locator(".summary").inner_text()
    [value] = numbers(re.search(rf" is (at least |at most )?{NUMBER}", summary)[0])
    assert value == approx(measure["value"], rel=0.005, abs=0.001)
    counted, runs = numbers(re.search(r"the \d+ runs that count, the middle half of \d+", summary)[0])
    assert (2 * counted, runs) == (measure["runs"], measure["runs"])
    assert f"so you get {check['points']:g} of {check['max_points']:g}." in summary

    table = section.get_by_role("group", name="How the points follow")
    *stretches, total = table.evaluate("e => [...e.querySelector('tbody').rows].map(r => r.innerText.split('\\t'))")
    assert list(map(float, total[2:])) == [counted, check["points"]]
    used = [(numbers(worth), int(count), float(mean)) for _, worth, count, mean in stretches if count != "0"]
    assert all(min(worth) - 0.1 <= mean <= max(worth) + 0.1 for worth, _, mean in used)
    assert sum(count for _, count, _ in used) == counted
    assert sum(count * mean for _, count, mean in used) / counted == approx(check["points"], abs=0.11)
    at_full_marks = int(stretches[0][2])
    assert ("got there" in summary) == (at_full_marks == counted)

    for title in ("Learning curve", "Every run") if "training runs" in summary else ("Every run",):
        heights = section.get_by_role("img", name=title).evaluate(HEIGHTS)
        marks = sorted((numbers(label)[0], height) for label, height in heights["marks"])
        (low, low_height), (high, high_height) = marks[0], marks[-1]
        per_unit = (high_height - low_height) / (high - low)
        blur = 0.3 * (1 + abs(measure["value"] - low) / (high - low))  # heights are rounded to tenths
        wanted = approx(low_height + per_unit * (measure["value"] - low), abs=blur)
        assert heights["value"][-1] == wanted, f"{title} does not mark the value that counted"
    if len(heights["counted"]) == counted:  # of very many runs, only some are drawn
        assert sum(heights["counted"]) / counted == wanted
