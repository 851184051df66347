"""The pages, in a real browser."""

import re
import shutil

import pytest
from browsing import in_both_browsers
from page_checks import assert_fits_a_phone, assert_numbers_agree
from support import ROOT, bellmark, grade, results_in, write_variant

from graders.config.lab import built_in_labs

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
        write_variant(folder / "class/s4", "cartpole", q_learning="def broken(:\n")
        (folder / "class/s5").mkdir()
        (folder / "class/s5/notes.py").write_text("x = 1\n")
        write_variant(folder / "class/s6", "cartpole", {"max(0.01, 0.99**episode)": "1.0"})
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
    assert names.all_inner_texts() == ["s1", "s4", "s5", "s11", "s10", "s2", "s3", "s6"]
    page.get_by_role("button", name="Submission").dblclick()
    assert names.all_inner_texts() == ["s11", "s10", "s6", "s5", "s4", "s3", "s2", "s1"]
    page.get_by_label("Filter by flag").select_option("sandbox")
    assert names.all_inner_texts() == ["s3"]
    names.get_by_role("link").click()
    assert page.inner_text("#score") == "100 / 100 automatic"


def test_the_class_page_counts_mistakes_and_passes(site, visit):
    page = visit(site / "index.html")
    assert page.locator("#mistakes tbody tr").first.inner_text().split()[-2:] == ["subtracted", "2"]
    assert "38%" in page.locator("#checks tr", has_text="update follows").inner_text()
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
def test_every_labs_page_adds_up_has_a_replay_and_fits_a_phone(graded_reference, visit, lab):
    page = visit(graded_reference(lab) / "students/reference.html", viewport={"width": 360, "height": 740})
    assert_numbers_agree(page, results_in(graded_reference(lab))["reference"])
    assert_fits_a_phone(page)
    replay = page.locator(".replay").first
    before = replay.locator("output").inner_text()
    replay.get_by_role("button", name="One step forward").click()
    assert replay.locator("output").inner_text() != before


@in_both_browsers
def test_the_box_at_the_top_has_the_error_its_line_and_all_that_it_blocks(site, visit):
    box = visit(site / "students/s4.html").inner_text("#first")
    for words in ("SyntaxError", "def broken(:", "holds back 100 points: 10 points in this check", "in 5 checks"):
        assert words in box
    assert "q_learning.py is missing" in visit(site / "students/s5.html").inner_text("#first")
    assert "return row[2]" in visit(site / "students/s2.html").inner_text("#first")


def test_a_greedy_test_that_counted_is_marked_beside_a_flat_curve(site, visit):
    result = results_in(site)["s6"]
    page = visit(site / result["page"])
    assert result["score"] == 100
    assert "It comes from a greedy test" in page.locator("figure", has_text="Learning curve").inner_text()


@in_both_browsers
def test_each_pages_numbers_agree(site, visit):
    page = visit(site / "index.html")
    for result in results_in(site).values():
        page.goto((site / result["page"]).as_uri())
        assert_numbers_agree(page, result)


@pytest.mark.parametrize(("id", "only", "status"), [("s10", "state", 0), ("s4", "update", 1)])
def test_the_page_of_check_is_an_estimate_of_the_checks_that_ran(site, visit, tmp_path, id, only, status):
    file = tmp_path / "page.html"
    bellmark("check", "cartpole", site.parent / "class" / id, "--only", only, "--page", file, status=status)
    page = visit(file)
    assert all(words in page.inner_text("#estimate") for words in ("an estimate", "not your grade", "terminal"))
    assert "Every check passed" not in page.inner_text("main")
    assert ("SyntaxError" in page.inner_text("#first")) == bool(status)


def test_after_an_override_every_page_shows_the_new_points_alone(site, visit, tmp_path):
    out = shutil.copytree(site, tmp_path / "out")
    bellmark("mark", out, "s10", "override-update=20", "experiments=12", "behaviour=8", "--reason", "agreed")
    bellmark("publish", out, "--out", tmp_path / "site")
    [published] = (file for file in (tmp_path / "site").glob("*.html") if "<bdi>s10<" in file.read_text())
    for file in (published, out / "students/s10.html", out / "staff/s10.html"):
        text = visit(file).inner_text("main")
        assert "20 / 25" in text
        assert "95 / 100" in text
        assert not re.search(r"\b(0 / 25|75 / 100)|Fix this first|Every check passed", text)
    row = visit(out / "index.html").locator("#submissions tr", has_text="s10").inner_text().split()
    assert {"95", "20"} <= set(row)
    assert "75" not in row


@in_both_browsers
def test_the_staff_pages_lead_to_each_other(site, visit):
    page = visit(site / "index.html")
    names = page.locator("#submissions tbody th").all_inner_texts()
    page.locator("#submissions tbody th a").first.click()
    assert page.locator("[rel=prev]").count() == 0
    for name in names[1:]:
        page.click("[rel=next]")
        assert page.inner_text("h1") == name
    assert page.locator("[rel=next]").count() == 0
    page.click("[rel=prev]")
    assert page.inner_text("h1") == names[-2]
    page.get_by_role("link", name="Class").click()
    assert page.locator("#submissions").is_visible()


@in_both_browsers
def test_a_handouts_tables_keep_their_columns_on_a_phone(site, visit):
    assert_fits_a_phone(visit(site / "started/handout.html", viewport={"width": 375, "height": 740}))
