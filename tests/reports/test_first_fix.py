from reports.first_fix import first_fix
from reports.model import CheckResult


def check(id, status, *waits_for):
    return CheckResult(id, id, status, 0, 10, "", "", [], [], [], waits_for=list(waits_for))


def test_it_counts_what_waits_for_it_through_other_checks_and_nothing_else():
    checks = [
        check("a", "failed"),
        check("b", "failed"),
        check("c", "skipped", "a"),
        check("d", "skipped", "c"),
        check("e", "skipped", "b"),
    ]
    assert first_fix(checks, []).cost_text().startswith("It holds back 30 points: 10 points in this check")
    assert first_fix(checks, ["a"]).cost_text().startswith("It holds back 20 points")


def test_a_stored_result_that_does_not_say_what_was_waited_for_still_tells_of_the_skipped_checks():
    text = first_fix([check("a", "failed"), check("b", "skipped"), check("c", "skipped")], []).cost_text()
    assert text == "This check lost 10 points. Also skipped: 2 checks, worth 20 points."
