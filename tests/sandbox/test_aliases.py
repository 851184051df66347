"""A function is replaced wherever a submission has given it another name."""

from types import ModuleType

import pytest

from graders.sandbox.guest.aliases import redirect


def module_of(source, **names):
    module = ModuleType("work")
    vars(module).update(names)
    exec(source, vars(module))
    return module


@pytest.mark.parametrize(
    "source",
    [
        "other = rule\ndef run(): return other()",
        "def run(size=1, other=rule): return other()",
        "def run(*, other=rule): return other()",
        "class Loop:\n    def run(self, other=rule): return other()\nrun = Loop().run",
    ],
)
def test_every_alias_reaches_the_new_function(source):
    module = module_of(f"def rule(): return 'old'\n{source}")
    redirect([module], module.rule, lambda: "new")
    assert module.run() == "new"


def test_a_librarys_function_keeps_its_defaults():
    library = module_of("def rule(): return 'old'\ndef run(other=rule): return other()")
    redirect([module_of("", run=library.run)], library.rule, lambda: "new")
    assert library.run() == "old"
