"""The checks of this lab. Each id in lab.yaml names one of them."""

from graders.author import Task

task = Task("FrozenLake-v1", is_slippery=False, rule="sarsa")

select = task.select
explore = task.explore
update = task.update
terminal = task.terminal
learning = task.learning


from math import isclose

from graders.author import Failure, check


@check
def discounting(student):
    """discounted_return adds up a route's rewards"""
    cases = [([1], 1), ([0, 0, 1], 0.25), ([2, -1, 4], 2.5)]
    answers = [student.call("discounted_return", rewards, 0.5, returns=float) for rewards, _ in cases]
    for (rewards, expected), answer in zip(cases, answers):
        if not isclose(answer, expected):
            is_late = all(isclose(given, 0.5 * right) for given, (_, right) in zip(answers, cases))
            what = f"With rewards = {rewards} and gamma = 0.5, the return is {expected}. Yours gave {answer}."
            raise Failure(what, mistake="return.first-reward-discounted" if is_late else "")
