"""Refuses a kit that would give students the solution or a model answer."""

import ast
import re
from collections.abc import Iterator, Mapping

from graders.config.lab import Lab
from graders.config.lab_files import files_of
from graders.config.starters import starter
from graders.errors import UserError
from graders.gradebook.similarity import Code

_SOLUTION_MARK = b"# BEGIN SOLUTION"
_SHORTEST_ANSWER = 40  # characters. A shorter one can be in a handout by chance
_FEWEST_SHARED = 40  # fingerprints. Fewer are a formula, which a check may state
_LEAST_SHARE = 0.6
_SOLVER = re.compile(r"(^|_)(solve|solver|solution|reference)($|_)")
_SUBMISSIONS = {"student", "reference", "code", "module"}  # what checks and probes call one
_LOOPS = (ast.For, ast.While)


def require_no_solution(lab: Lab, files: Mapping[str, bytes]) -> None:
    """`files` are all that the kit has of the lab."""
    reference = files_of(lab.material("reference"))
    secret = [*lab.settings.files, *lab.settings.weights]
    solutions = {tuple(reference[name].split()) for name in secret if name in reference}
    answers = {id: _squeezed(answer.encode()) for id, answer in lab.answers.items() if len(answer) >= _SHORTEST_ANSWER}
    for name, content in files.items():
        if _SOLUTION_MARK in content or tuple(content.split()) in solutions:
            raise UserError(
                f"{name} of the lab {lab.name} has the solution in it, and students would get it. "
                "Keep solutions in the reference folder, between `# BEGIN SOLUTION` and `# END SOLUTION`."
            )
        for id, answer in answers.items():
            if answer in _squeezed(content):
                raise UserError(
                    f"{name} of the lab {lab.name} has the model answer to {id}, and students would get it."
                )


def require_no_solver(lab: Lab, trees: Mapping[str, ast.Module]) -> None:
    """`trees` are the lab's modules as students would get them."""
    tasks = _Tasks(lab)
    for module, tree in trees.items():
        for function, why in tasks.solvers_in(tree):
            if function not in lab.settings.public:
                raise UserError(
                    f"No kit was written, since students could read {function} in {module}.py, which {why}. "
                    "Call it only from a function that is marked @recorded, or from a check with `staff_only: true`. "
                    f"If it gives nothing away, add `public: [{function}]` to lab.yaml. See docs/secrets.md."
                )


class _Tasks:
    """The functions that students have to write, as the reference has them."""

    def __init__(self, lab: Lab) -> None:
        blank = {name: text for name, text in starter(lab).items() if name in lab.settings.files}
        given = Code(blank).places.keys()
        reference = files_of(lab.material("reference"))
        self._solutions = []
        for name in blank.keys() & reference.keys():
            for function in _functions(ast.parse(reference[name])):
                if marks := _marks(function) - given:
                    self._solutions.append((function, marks))

    def solvers_in(self, tree: ast.Module) -> Iterator[tuple[str, str]]:
        """The name of each function that seems to do a task, and the sign of that."""
        for statement in tree.body:
            functions = list(_functions(statement))
            # A check or a probe is often named after the task that it calls.
            runs_a_submission = any(_SUBMISSIONS.intersection(_parameters(function)) for function in functions)
            for function in functions:
                if why := self._by_its_code(function) or (not runs_a_submission and self._by_its_head(function)):
                    yield function.name, why

    def _by_its_code(self, function: ast.FunctionDef) -> str:
        marks = _marks(function)
        for solution, own in self._solutions:
            if len(marks & own) >= max(_FEWEST_SHARED, _LEAST_SHARE * len(own)):
                return f"is much like the reference's {solution.name}"
        return ""

    def _by_its_head(self, function: ast.FunctionDef) -> str:
        """Written in another way, a solver can still show by its name or its parameters."""
        if not _has_loop(function):
            return ""
        parameters = _parameters(function)
        for solution, _ in self._solutions:
            has_its_name = _is_named_after(function.name, solution.name)
            has_its_parameters = len(parameters) > 1 and parameters == _parameters(solution)
            if _has_loop(solution) and (has_its_name or has_its_parameters):
                return f"looks like a solution to {solution.name}"
        return "looks like a solver" if _SOLVER.search(function.name) else ""


def _functions(tree: ast.AST) -> Iterator[ast.FunctionDef]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))


def _is_named_after(name: str, task: str) -> bool:
    """One word, such as `train`, starts many a name. So it counts only at the end."""
    return task in name if "_" in task else f"_{name}".endswith(f"_{task}")


def _marks(function: ast.FunctionDef) -> set[int]:
    return set(Code({"": ast.unparse(function)}).places)


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [parameter.arg for parameter in function.args.args if parameter.arg != "self"]


def _has_loop(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, _LOOPS) for node in ast.walk(function))


def _squeezed(text: bytes) -> bytes:
    return b"".join(text.split())
