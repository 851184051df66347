"""All that a lab imports of Bellmark. docs/authors.md leads to a page for each part.

    graders.author            checks, findings, formulas and experiments
    graders.author.learners   a learning check for any learner
    graders.author.agents     rule checks for bandits and agent classes
    graders.author.deep       rule checks for losses, gradients and networks
    graders.author.planning   generated MDPs, and their true values
    graders.author.probes     for the files that run in the sandbox
    graders.author.tabular    the checks that tabular labs share
    graders.author.twin       for a compiled twin of a tabular lab's training
    graders.author.figures    charts, tables and replays
    graders.author.commands   for a lab's own commands, such as `train` and `play`

The sandbox imports this package on its way to `probes`, and must not get the judge's code with it.
So each name here is imported only when it is first asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from graders.author.recording import recorded as recorded
    from graders.author.task import Task as Task
    from graders.checks.formula import Formula as Formula
    from graders.checks.properties import Property as Property
    from graders.checks.properties import number as number
    from graders.checks.properties import numbers as numbers
    from graders.config.settings import Learning as Learning
    from graders.engine.answers import Array as Array
    from graders.engine.answers import Tensor as Tensor
    from graders.engine.arguments import tensor as tensor
    from graders.engine.checking import Failure as Failure
    from graders.engine.checking import check as check
    from graders.engine.episodes import Episode as Episode
    from graders.engine.episodes import mean_length as mean_length
    from graders.engine.episodes import play_episode as play_episode
    from graders.engine.experiment import Controls as Controls
    from graders.engine.experiment import Counted as Counted
    from graders.engine.experiment import Experiment as Experiment
    from graders.engine.experiment import Plan as Plan
    from graders.engine.experiment import Run as Run
    from graders.engine.named_calls import Instance as Instance
    from graders.engine.runner import train as train
    from graders.engine.student import Evidence as Evidence
    from graders.engine.student import Skip as Skip
    from graders.engine.student import Student as Student
    from graders.sandbox.host.faults import Fault as Fault
    from graders.text.untrusted import plain as plain
    from reports.model import Finding as Finding
    from reports.model import Note as Note
else:
    _HOMES = {
        "recorded": "graders.author.recording",
        "Task": "graders.author.task",
        "Formula": "graders.checks.formula",
        "Property": "graders.checks.properties",
        "number": "graders.checks.properties",
        "numbers": "graders.checks.properties",
        "Learning": "graders.config.settings",
        "Array": "graders.engine.answers",
        "Tensor": "graders.engine.answers",
        "tensor": "graders.engine.arguments",
        "Instance": "graders.engine.named_calls",
        "Failure": "graders.engine.checking",
        "check": "graders.engine.checking",
        "Episode": "graders.engine.episodes",
        "mean_length": "graders.engine.episodes",
        "play_episode": "graders.engine.episodes",
        "Controls": "graders.engine.experiment",
        "Counted": "graders.engine.experiment",
        "Experiment": "graders.engine.experiment",
        "Plan": "graders.engine.experiment",
        "Run": "graders.engine.experiment",
        "train": "graders.engine.runner",
        "Evidence": "graders.engine.student",
        "Skip": "graders.engine.student",
        "Student": "graders.engine.student",
        "Fault": "graders.sandbox.host.faults",
        "plain": "graders.text.untrusted",
        "Finding": "reports.model",
        "Note": "reports.model",
    }
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"graders.author has no {name}.")
        return getattr(import_module(_HOMES[name]), name)
