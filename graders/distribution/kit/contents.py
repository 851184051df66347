"""Chooses what students get of a lab. It starts from nothing, so a new staff file stays out by itself."""

import ast
import inspect
import pickle
import re
from collections.abc import Iterator
from importlib.metadata import packages_distributions

import msgspec
from msgspec.structs import replace

from graders.author.recording import RECORDS, records
from graders.config.handout import handout, withheld_stand_ins
from graders.config.lab import Lab, Mistake, read_yaml
from graders.config.lab_files import DATA, files_of
from graders.config.libraries import requirements_of
from graders.config.settings import Question, Settings
from graders.config.starters import starter
from graders.distribution.kit import pruning
from graders.distribution.kit.core import Files, imported_modules
from graders.distribution.kit.leaks import require_no_solution, require_no_solver
from graders.errors import UserError

Trees = dict[str, ast.Module]  # by the name of the module

_NOT_COPIED = ("textbook.py", "tournament.py")
_COMMANDS = ("play", "train")


def lab_files(lab: Lab) -> Files:
    """By their path in the lab's folder. The course's settings become the lab's own."""
    settings = _students_settings(lab)
    own = files_of(lab.folder)
    files = _code(lab, settings, own)
    files |= {name: content for name, content in own.items() if name.startswith(f"{DATA}/")}
    files |= {f"starter/{name}": text.encode() for name, text in starter(lab).items()}
    files["lab.yaml"] = msgspec.yaml.encode(settings)
    if "textbook.py" in own:
        files["textbook.py"] = _textbook(lab, files)
    # Filled in now: the course file, with its late policy, does not travel.
    files["handout.md"] = f"{{% raw %}}{handout(lab)}{{% endraw %}}".encode()
    if "mistakes.yaml" in own:
        files["mistakes.yaml"] = _mistakes(lab, own, files)
    require_no_solution(lab, files)
    trees = _modules(lab, files)
    require_no_solver(lab, trees)
    _require_imports(trees)
    return files


def public_stand_ins(lab: Lab) -> list[str]:
    named = [name for check in lab.settings.listed for name in check.textbook]
    return [name for name in dict.fromkeys(named) if name not in withheld_stand_ins(lab)]


def lab_requirements(lab: Lab, files: Files) -> list[str]:
    """Lines for pip: the lab's libraries, and whatever else its own code imports."""
    code = [content for name, content in files.items() if _is_copied(lab, name)]
    modules = {module for source in code for module in imported_modules(source)}
    providers = packages_distributions()
    imported = {providers[module][0] for module in modules & providers.keys()} - {"bellmark"}
    return sorted({*requirements_of(lab), *imported})


def _students_settings(lab: Lab) -> Settings:
    settings = lab.settings
    if all(check.staff_only for check in settings.checks):
        raise UserError(f"Every check of {lab.name} is staff-only, so a kit could tell students nothing.")
    checks = [
        replace(check, textbook=[name for name in check.textbook if name not in withheld_stand_ins(lab)])
        for check in settings.listed
    ]
    asked = [] if lab.policy.written_share == 0 else settings.questions  # `pack` then asks for no report
    questions = [Question(one.id, one.points, one.text) for one in asked]
    return replace(settings, listed=checks, questions=questions, staff_only=[], is_kit=True)


def _code(lab: Lab, settings: Settings, own: Files) -> Files:
    """As it was written if the lab has nothing to hide, and otherwise only what students run."""
    files = {name: content for name, content in own.items() if _is_copied(lab, name)}
    trees = _modules(lab, own)
    if settings.at_hand == settings.listed and not pruning.recorded_functions(trees):
        return files
    public = [("checks", check.id.replace("-", "_")) for check in settings.at_hand]
    public += [(command, command) for command in _COMMANDS]
    public.append(("probes", ""))  # without this file, the sandbox would not import the lab's other probes
    results = records(lab, pruning.recorded_functions(pruning.pruned(trees, public)))
    kept = pruning.pruned(trees, [*public, *(name for record in results.values() for name in record.classes)])
    _require_cut_out(lab, settings, kept)
    files = {f"{module}.py": f"{ast.unparse(tree)}\n".encode() for module, tree in kept.items()}
    return files | {RECORDS: pickle.dumps(results)}


def _require_cut_out(lab: Lab, settings: Settings, kept: Trees) -> None:
    names = pruning.defined_names(kept)
    secret = [check.id for check in settings.listed if check.staff_only]
    for id in secret:
        code = lab.code_of(id)
        spellings = {("checks", id.replace("-", "_"))}
        if inspect.ismethod(code) and code.__module__.startswith(str(lab.module("checks").__package__)):
            spellings.add((code.__module__.rpartition(".")[2], code.__qualname__.partition(".")[0]))
        if spellings & names:
            raise UserError(
                f"The staff-only check {id} cannot be left out of the kit, since the public checks need its code. "
                "Make it a top-level function or class that nothing else uses."
            )
    for check in settings.checks:
        if check.learning and (trainer := lab.code_of(check.id).trained_by) in secret:
            raise UserError(
                f"{check.id} measures the runs of {trainer}, which is staff-only. Make both so, or neither."
            )


def _require_imports(trees: Trees) -> None:
    for module, tree in trees.items():
        for imported, _ in pruning.relative_imports(tree):
            if imported not in (*trees, "textbook"):
                raise UserError(
                    f"No kit was written, since the public code in {module}.py imports .{imported}, which students do "
                    "not get. Use it only in a function that is marked @recorded, whose result the kit then holds, "
                    "or in a check with `staff_only: true`. See docs/secrets.md."
                )


def _textbook(lab: Lab, given: Files) -> bytes:
    """The public stand-ins, and those of its other functions that the kit's code mentions."""
    offered = {name: source for name, source in lab.textbook.items() if name not in withheld_stand_ins(lab)}
    mentioning = [" ".join(public_stand_ins(lab)), *map(ast.unparse, _modules(lab, given).values())]
    for text in mentioning:  # which grows on the way
        mentioned = [offered[word] for word in set(re.findall(r"\w+", text)) & offered.keys()]
        mentioning += [source for source in mentioned if source not in mentioning]
    return "\n\n\n".join(source for source in offered.values() if source in mentioning).encode()


def _mistakes(lab: Lab, own: Files, given: Files) -> bytes:
    """Without the author's comments, and without the mistakes that only the code that was cut out names."""
    mistakes = read_yaml(lab.folder / "mistakes.yaml", dict[str, Mistake])
    cut_out = {*_texts(lab, own)} - {*_texts(lab, given)}
    recorded = given.get(RECORDS, b"")
    public = {id: mistake for id, mistake in mistakes.items() if id not in cut_out or id.encode() in recorded}
    return msgspec.yaml.encode(public)


def _texts(lab: Lab, files: Files) -> Iterator[object]:
    for tree in _modules(lab, files).values():
        yield from (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))


def _is_copied(lab: Lab, name: str) -> bool:
    return name.endswith(".py") and "/" not in name and name not in (*lab.settings.files, *_NOT_COPIED)


def _modules(lab: Lab, files: Files) -> Trees:
    return {name.removesuffix(".py"): ast.parse(files[name], name) for name in files if _is_copied(lab, name)}
