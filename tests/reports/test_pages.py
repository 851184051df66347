"""The pages, in a real browser."""

import shutil

import msgspec
import pytest
from browsing import in_both_browsers
from support import ROOT, bellmark, grade, write_variant

from graders.config.lab import built_in_labs
from reports.model import ClassResult
from reports.pages import class_page

# The lowest contrast between any text and what is behind it, as WCAG defines it.
LOWEST_CONTRAST = """() => {
  const channels = colour => colour.match(/[\\d.]+/g).map(Number);
  const luminance = colour => channels(colour).slice(0, 3).map(c => c / 255)
    .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
    .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0);
  const behind = e => !e ? "rgb(255,255,255)" : channels(getComputedStyle(e).backgroundColor)[3] === 0
    ? behind(e.parentElement) : getComputedStyle(e).backgroundColor;
  return Math.min(...[...document.querySelectorAll("main *:not(script, style)")]
    .filter(e => [...e.childNodes].some(node => node.nodeType === 3 && node.data.trim()))
    .map(e => [getComputedStyle(e)[e.closest("svg") ? "fill" : "color"], behind(e)])
    .map(colours => colours.map(luminance).sort((a, b) => a - b))
    .map(([dark, light]) => (light + 0.05) / (dark + 0.05)));
}"""


@pytest.fixture(scope="module")
def site(once):
    def build(folder):
        write_variant(folder / "class/s10", "cartpole", {"(target - q[state][action])": "target"})
        write_variant(
            folder / "class/s11", "cartpole", {"(target - q[state][action])": "target", "< epsilon": "> epsilon"}
        )
        write_variant(
            folder / "class/s2",
            "cartpole",
            q_learning="def best(row):\n    return row[2]\ndef select(q, s):\n    return best(q[s])\n",
        )
        write_variant(
            folder / "class/s3",
            "cartpole",
            q_learning="import os\ntry:\n    os.listdir('/')\nexcept OSError:\n    pass\n",
        )
        shutil.copytree(ROOT / "starter/cartpole", folder / "class/s1")
        grade("cartpole", folder / "class", folder / "out")
        bellmark("start", "cartpole", folder / "out/started")

    return once("pages", build) / "out"


@in_both_browsers
def test_a_student_sees_the_score_what_to_fix_and_the_differing_term(site, visit):
    page = visit(site / "students/s10.html")
    assert page.inner_text("#score") == "75 / 100"
    assert "The old value is never subtracted" in page.inner_text("#first")
    assert page.locator("#check-update mark").all_inner_texts() == [" − Q"]
    for title in ("Learning curve", "The policy", "Known states", "Long episodes", "Angle in training"):
        assert page.get_by_role("img", name=title).is_visible()


def test_a_traceback_has_only_the_students_lines(site, visit):
    trace = visit(site / "students/s2.html").locator("#check-select .trace")
    assert trace.locator("code").all_inner_texts() == ["return best(q[s])", "return row[2]"]


def test_flags_are_for_staff_only(site, visit):
    assert "sandbox" in visit(site / "index.html").inner_text("#flags")
    assert "sandbox" not in (site / "students/s3.html").read_text()


@in_both_browsers
def test_the_replay_plays_and_steps_by_keyboard(site, visit):
    page = visit(site / "students/s3.html")
    caption, canvas = page.locator(".replay output"), page.locator("canvas")
    first = canvas.evaluate("canvas => canvas.toDataURL()")
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.className") == "forward":
            break
    page.keyboard.press("Enter")
    assert caption.inner_text().startswith("Step 1 ")
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    assert caption.inner_text().startswith("Step 2 ")
    page.get_by_role("button", name="Play").press("Space")
    page.wait_for_function("() => document.querySelector('.replay input').value > 8")
    page.get_by_role("button", name="One step back").click()
    assert page.get_by_role("button", name="Play").is_visible()
    assert canvas.evaluate("canvas => canvas.toDataURL()") != first


@in_both_browsers
def test_the_class_table_sorts_filters_and_links(site, visit):
    page = visit(site / "index.html")
    names = page.locator("#submissions tbody tr:visible th")
    page.get_by_role("button", name="Score").press("Enter")
    assert names.all_inner_texts() == ["s1", "s11", "s10", "s2", "s3"]
    page.get_by_role("button", name="Submission").dblclick()
    assert names.all_inner_texts() == ["s11", "s10", "s3", "s2", "s1"]
    page.get_by_role("searchbox").fill("sandbox")
    assert names.all_inner_texts() == ["s3"]
    names.get_by_role("link").click()
    assert page.inner_text("#score") == "100 / 100"


def test_the_class_page_counts_mistakes_and_passes(site, visit):
    page = visit(site / "index.html")
    assert page.locator("#mistakes tbody tr").first.inner_text().split()[-2:] == [
        "update.old-value-not-subtracted",
        "2",
    ]
    assert "40%" in page.locator("#checks tr", has_text="update").inner_text()
    assert page.get_by_role("img", name="Score distribution").is_visible()


@pytest.mark.parametrize("file", ["index.html", "students/s11.html", "staff/s11.html", "started/handout.html"])
def test_pages_are_readable_in_light_dark_print_and_on_a_phone(site, visit, file):
    page = visit(site / file, viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    inks = {}
    for media, scheme in (("screen", "light"), ("screen", "dark"), ("print", "dark")):
        page.emulate_media(media=media, color_scheme=scheme)
        assert page.evaluate(LOWEST_CONTRAST) >= 4.5
        inks[media, scheme] = page.evaluate("getComputedStyle(document.body).color")
    assert inks["print", "dark"] == inks["screen", "light"] != inks["screen", "dark"]


@pytest.mark.parametrize("lab", built_in_labs())
def test_every_labs_page_has_a_replay_and_fits_a_phone(graded_reference, visit, lab):
    page = visit(graded_reference(lab) / "students/reference.html", viewport={"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    replay = page.locator(".replay").first
    before = replay.locator("output").inner_text()
    replay.get_by_role("button", name="One step forward").click()
    assert replay.locator("output").inner_text() != before


def test_a_long_class_table_shows_300_rows_and_searches_them_all(site, visit, tmp_path):
    results = msgspec.json.decode((site / "results.json").read_bytes(), type=ClassResult)
    results.submissions = [msgspec.structs.replace(results.submissions[0], id=f"n{n}") for n in range(320)]
    (tmp_path / "index.html").write_text(class_page(results))
    page = visit(tmp_path / "index.html")
    rows = page.locator("#submissions tbody tr:visible")
    assert rows.count() == 300
    page.get_by_role("searchbox").fill("n319")
    assert rows.count() == 1
    page.get_by_role("searchbox").fill("")
    page.get_by_role("button", name="Show all 320").click()
    assert rows.count() == 320
