from graders.cli.rerun import _middle_run


def test_the_run_that_is_repeated_by_default_has_the_usual_actions():
    assert _middle_run([1, 5, 2, 6, 3, 7], range(6)) == 2
    assert _middle_run([3, 1, 2], [1, 3, 5]) == 2  # none has them
