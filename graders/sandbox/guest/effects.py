"""Reads from source what each top-level statement and each function may read, bind and change.

It errs towards "may". All of a submission's files share one set of global names here. Other variables are
"SCOPE:name" for a local, ".name" for an attribute of any object, and FILES for whatever is on disk.
"""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

FILES = "<files>"

_Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_CHANGE_THEIR_OBJECT = _words("""add append appendleft clear discard extend extendleft fill insert partition pop
    popitem popleft put remove resize reverse rotate setdefault sort subtract update __setitem__""")
_CHANGE_THEIR_ARGUMENT = _words("""at copyto delattr fill_diagonal heapify heappop heappush insort next place put
    putmask setattr shuffle""")
_GIVE_PART_OF_THEIR_INPUT = _words("""asarray enumerate get getattr items iter list nditer partial ravel reshape
    reversed setdefault sorted tqdm tuple values vars view zip""")
_TRAIN_THEIR_ARGUMENTS = _words("learn learn_from_record")  # the loops in `environments`
_WRITE_FILES = _words("dump save savetxt savez savez_compressed tofile write write_bytes write_text writerow writerows")
_READ_FILES = _words("fromfile genfromtxt load loadtxt open read_bytes read_text")


@dataclass
class Effects:
    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)
    functions: list["Effects"] = field(default_factory=list)  # of those that are defined within


class EffectReader:
    def __init__(self, module_names: Collection[str]) -> None:
        """`module_names` stand for the submission's own modules, so `helper.EDGES` is the global EDGES."""
        self.functions: defaultdict[str, list[Effects]] = defaultdict(list)  # what a mention of this name may run
        self._modules = module_names
        self._shares: defaultdict[str, set[str]] = defaultdict(set)  # whose values a variable's value may be part of
        self._parameters: defaultdict[str, list[tuple[str, list[str]]]] = defaultdict(list)
        self._calls: list[tuple[set[str], set[str], list[set[str]], dict[str | None, set[str]]]] = []
        self._scopes: list[tuple[str, set[str], set[str]]] = []  # its name, its locals, and what it declares global
        self._now = Effects()

    def read(self, statement: ast.stmt) -> Effects:
        self._now = Effects()
        self._visit(statement)
        return self._now

    def link_calls(self) -> None:
        """Once all is read: a parameter may hold whatever any call passes for it."""
        for callees, receiver, positional, keywords in self._calls:
            for callee in self.sharing(callees):
                for scope, parameters in self._parameters.get(callee, []):
                    arguments = [receiver, *positional] if parameters[:1] in (["self"], ["cls"]) else positional
                    for name, passed in [*zip(parameters, arguments, strict=False), *keywords.items()]:
                        self._shares[f"{scope}:{name}"] |= passed
                    self._shares[f"{scope}:*"].update(*positional, *keywords.values())

    def sharing(self, variables: Collection[str]) -> set[str]:
        """These variables, and all through which the same objects may be reached."""
        found = list(variables)
        seen = set(found)
        for variable in found:  # which grows on the way
            new = self._shares.get(variable, set()) - seen
            found += new
            seen |= new
        return seen

    def _variable(self, name: str) -> str:
        for scope, own, declared_global in reversed(self._scopes):
            if name in declared_global:
                break
            if name in own:
                return f"{scope}:{name}"
        return name

    def _named(self, node: ast.Name | ast.Attribute) -> str:
        if isinstance(node, ast.Name):
            return self._variable(node.id)
        return node.attr if _last_name(node.value) in self._modules else f".{node.attr}"

    def _holders(self, node: ast.AST | None) -> set[str]:
        """The variables whose value this expression may give, in whole or in part."""
        match node:
            case ast.Name():
                return {self._named(node)}
            case ast.Attribute():
                return {self._named(node), *self._holders(node.value)}
            case ast.Subscript(value=inner) | ast.Starred(value=inner) | ast.NamedExpr(value=inner):
                return self._holders(inner)
            case ast.Call(func=function) if _last_name(function) in _GIVE_PART_OF_THEIR_INPUT:
                return self._holders(function).union(*map(self._holders, node.args))
            case ast.Call(func=function):
                return {f"{_last_name(function)}:return"}
            case ast.ListComp() | ast.DictComp() | ast.GeneratorExp():
                return set().union(*(self._holders(loop.iter) for loop in node.generators))
            case ast.Tuple() | ast.List() | ast.Dict() | ast.IfExp() | ast.BoolOp():
                return set().union(*map(self._holders, ast.iter_child_nodes(node)))
        return set()

    def _assign(self, target: ast.AST | None, holders: set[str]) -> None:
        match target:
            case ast.Name() | ast.Attribute():
                self._shares[self._named(target)] |= holders
            case ast.Tuple(elts=parts) | ast.List(elts=parts):
                for part in parts:
                    self._assign(part, holders)

    def _visit(self, node: ast.AST) -> None:
        match node:
            case ast.If() if is_main_guard(node.test):
                self._visit_all(node.orelse)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
                self._function(node)
            case ast.ClassDef():
                self._class(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                own = {name for loop in node.generators for name in bound_names(loop.target)}
                self._visit(node.generators[0].iter)  # the only part outside its scope
                self._scopes.append((str(id(node)), own, set()))
                self._visit_all(list(ast.iter_child_nodes(node)))
                self._scopes.pop()
            case _:
                self._note(node)
                self._visit_all(list(ast.iter_child_nodes(node)))

    def _visit_all(self, nodes: Collection[ast.AST]) -> None:
        for node in nodes:
            self._visit(node)

    def _note(self, node: ast.AST) -> None:
        now = self._now
        match node:
            case ast.Name(ctx=ast.Load()) | ast.Attribute(ctx=ast.Load()):
                now.reads.add(self._named(node))
            case ast.Name():
                now.binds.add(self._named(node))
            case ast.Attribute() if _last_name(node.value) in self._modules:
                now.binds.add(node.attr)
            case ast.Attribute(value=owner) | ast.Subscript(value=owner, ctx=ast.Store() | ast.Del()):
                now.changes |= self._holders(owner)
            case ast.AugAssign(target=ast.Name() as target):
                now.reads.add(self._named(target))
                now.changes.add(self._named(target))
            case ast.Assign():
                for one in node.targets:
                    self._assign(one, self._holders(node.value))
            case ast.AnnAssign() | ast.NamedExpr():
                self._assign(node.target, self._holders(node.value))
            case ast.For() | ast.comprehension():
                self._assign(node.target, self._holders(node.iter))
            case ast.Return() | ast.Yield() if self._scopes:
                self._shares[f"{self._scopes[-1][0].partition('@')[0]}:return"] |= self._holders(node.value)
            case ast.Import() | ast.ImportFrom():
                for alias in node.names:
                    variable = self._variable(_imported_as(alias))
                    now.binds.add(variable)
                    if isinstance(node, ast.ImportFrom) and variable != alias.name:
                        self._shares[variable].add(alias.name)
                        now.reads.add(alias.name)
            case ast.Call():
                self._call(node)

    def _call(self, call: ast.Call) -> None:
        name = _last_name(call.func)
        receiver = self._holders(call.func.value) if isinstance(call.func, ast.Attribute) else set()
        positional = [self._holders(argument) for argument in call.args]
        keywords = {keyword.arg: self._holders(keyword.value) for keyword in call.keywords}
        self._calls.append((self._holders(call.func), receiver, positional, keywords))
        self._now.changes |= keywords.get("out", set())
        if name in _CHANGE_THEIR_OBJECT:
            self._now.changes |= receiver
        if name in _CHANGE_THEIR_ARGUMENT and positional:
            self._now.changes |= positional[0]
        if name in _TRAIN_THEIR_ARGUMENTS:
            self._now.changes.update(*positional, *keywords.values())
        if name in ("map", "partial") and positional:  # these call their first argument with the others
            self._calls.append((positional[0], set(), positional[1:], keywords))
        if name in _WRITE_FILES:
            self._now.changes.add(FILES)
        if name in _READ_FILES:
            self._now.reads.add(FILES)

    def _function(self, node: _Function, called_as: Collection[str] = ()) -> None:
        outer, effects = self._now, Effects()
        name = getattr(node, "name", "<lambda>")
        scope = f"{name}@{id(node)}"
        self._visit_all([*getattr(node, "decorator_list", []), *node.args.defaults])
        self._visit_all([default for default in node.args.kw_defaults if default])
        if not called_as and not isinstance(node, ast.Lambda):
            called_as = [self._variable(name)]
            outer.binds.update(called_as)
        parameters = [argument.arg for argument in (*node.args.posonlyargs, *node.args.args)]
        for parameter, default in zip(reversed(parameters), reversed(node.args.defaults), strict=False):
            self._shares[f"{scope}:{parameter}"] |= self._holders(default)
        for rest in filter(None, (node.args.vararg, node.args.kwarg)):
            self._shares[f"{scope}:{rest.arg}"].add(f"{scope}:*")
        for alias in called_as:
            self.functions[alias].append(effects)
            self._parameters[alias].append((scope, parameters))
        outer.functions.append(effects)

        body = node.body if isinstance(node.body, list) else [node.body]
        own = {part.arg for part in ast.iter_child_nodes(node.args) if isinstance(part, ast.arg)}
        own.update(*map(bound_names, body))
        declarations = [part for statement in body for part in _in_scope(statement)]
        own.difference_update(*(part.names for part in declarations if isinstance(part, ast.Nonlocal)))
        declared_global = {name for part in declarations if isinstance(part, ast.Global) for name in part.names}
        self._scopes.append((scope, own, declared_global))
        self._now = effects
        self._visit_all(body)
        self._now = outer
        self._scopes.pop()
        if isinstance(node, ast.Lambda):  # it has no name to be called by, so it counts as run where it stands
            outer.reads |= effects.reads
            outer.changes |= effects.changes

    def _class(self, node: ast.ClassDef) -> None:
        variable = self._variable(node.name)
        self._now.binds.add(variable)
        self._visit_all([*node.decorator_list, *node.bases])
        self.functions.setdefault(variable, [])
        for statement in node.body:
            if isinstance(statement, ast.FunctionDef):
                is_implicit = statement.name.startswith("__")
                self._function(statement, [f".{statement.name}", variable] if is_implicit else [f".{statement.name}"])
                continue
            for name in bound_names(statement):
                self._shares[f".{name}"] |= {variable, *self._holders(getattr(statement, "value", None))}
            binds = set(self._now.binds)
            self._visit(statement)
            self._now.binds = binds  # those were attributes, not globals


def bound_names(node: ast.AST) -> set[str]:
    """The names that running this binds in its own scope."""
    names = set()
    for part in _in_scope(node):
        match part:
            case ast.Name(ctx=ast.Store()):
                names.add(part.id)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                names.add(part.name)
            case ast.alias():
                names.add(_imported_as(part))
    return names


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    yield node
    if not isinstance(node, _Function | _Comprehension | ast.ClassDef):
        for child in ast.iter_child_nodes(node):
            yield from _in_scope(child)


def _imported_as(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _last_name(node: ast.AST) -> str:
    """Both `c` and `a.b.c` give "c"."""
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")


def is_main_guard(test: ast.expr) -> bool:
    return isinstance(test, ast.Compare) and ast.unparse(test) in ("__name__ == '__main__'", "'__main__' == __name__")
