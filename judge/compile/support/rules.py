"""Reports what a Python program uses, calls and repeats. None of the program is run.

The arguments are its files, the student's first, after the number of those. The report's form is in
engine/rules/reported_facts.cpp.

Python has no static types, so this works out which values each variable may hold, whatever the
order of the statements.
"""

from __future__ import annotations

import ast
import builtins
import collections
import contextlib
import importlib
import os
import re
import sys
import types
from typing import Iterable, Iterator, NamedTuple

ROUNDS = 12  # a value is followed through at least so many assignments and calls
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
REPLACED = "<replaced>"
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
LOOPS = (ast.For, ast.AsyncFor, ast.While, *COMPREHENSIONS)
COMMON_TYPES = (list, str, dict, set, tuple, int, float, collections.deque)
LITERALS = {ast.List: "list", ast.ListComp: "list", ast.Dict: "dict", ast.DictComp: "dict",
            ast.Set: "set", ast.SetComp: "set", ast.Tuple: "tuple", ast.JoinedStr: "str"}
RESULTS = {"builtins.sorted": "list", "builtins.str.split": "list", "builtins.input": "str"}
# The methods that operators call.
OPERATORS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Pow: "pow", ast.Mod: "mod",
             ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.MatMult: "matmul", ast.Eq: "eq",
             ast.NotEq: "eq", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}


class Value(NamedTuple):
    """A function, class, object or module of the program; a library's name, or its instance."""

    kind: str
    name: str = ""
    scope: Scope | None = None


UNKNOWN = Value("unknown")


class Variable:
    def __init__(self) -> None:
        self.values: set[Value] = set()
        self.bound_at: list[tuple[int, int]] = []


class Scope:
    def __init__(self, node: ast.AST, parent: Scope | None, name: str, file: int) -> None:
        self.node, self.parent, self.name, self.file = node, parent, name, file
        self.module: Scope = parent.module if parent else self
        # The function whose call runs this code.
        self.function: Scope | None = (
            self if isinstance(node, FUNCTIONS) else parent.function if parent else None)
        self.variables: dict[str, Variable] = collections.defaultdict(Variable)
        self.outer_names: dict[str, ast.AST] = {}  # by `global` or `nonlocal`
        self.stars: list[tuple[tuple[int, int], Value]] = []
        self.bases: set[Value] = set()
        self.fields: dict[str, set[Value]] = collections.defaultdict(set)
        self.results: set[Value] = set()

    def is_class(self) -> bool:
        return isinstance(self.node, ast.ClassDef)

    def lineage(self) -> list[Scope]:
        classes = [self]
        for one in classes:
            classes += {base.scope for base in one.bases if base.scope} - set(classes)
        return classes


def end_of(node: ast.AST) -> tuple[int, int]:
    return getattr(node, "end_lineno", 0), getattr(node, "end_col_offset", 0)


def text_of(node: ast.AST) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def run_at_once(statement: ast.AST) -> list[ast.AST]:
    """Its parts, less the bodies of functions."""
    nodes = [statement]
    for node in nodes:
        for field, value in ast.iter_fields(node):
            if field != "body" or not isinstance(node, FUNCTIONS):
                nodes += [one for one in (value if isinstance(value, list) else [value])
                          if isinstance(one, ast.AST)]
    return nodes


def rename_replaced(block: list[ast.AST]) -> None:
    """A definition that a later one replaces lives on only where it was named between the two."""
    named: dict[str, list[tuple[ast.AST, str]]] = {}
    for statement in block:
        for node in run_at_once(statement) if named else []:
            if isinstance(node, ast.Name) and node.id in named:
                named[node.id].append((node, "id"))
        if isinstance(statement, DEFINITIONS):
            name = statement.name
            # As `@size.setter` does, a decorator may add to the earlier one.
            if not any(isinstance(node, ast.Name) and node.id == name
                       for one in statement.decorator_list for node in ast.walk(one)):
                for node, field in named.pop(name, []):
                    setattr(node, field, f"{name}{REPLACED}{statement.lineno}")
            named.setdefault(name, []).append((statement, "name"))


class Library:
    """What is installed. It is imported to learn its names, and which of them are the same."""

    def __init__(self) -> None:
        self.objects: dict[str, object] = {}

    def find(self, name: str) -> object:
        if name not in self.objects:
            owner, _, last = name.rpartition(".")
            self.objects[name] = None
            with contextlib.suppress(Exception, SystemExit):
                if owner and hasattr(self.find(owner), last):
                    self.objects[name] = getattr(self.find(owner), last)
                elif last not in ("__main__", "antigravity"):  # importing these starts a program
                    self.objects[name] = importlib.import_module(name)
        return self.objects[name]

    def exports(self, module: str, name: str) -> bool:
        found = self.find(module)
        listed = getattr(found, "__all__", None)
        return name in listed if listed else hasattr(found, name) and not name.startswith("_")

    def names_of(self, name: str) -> set[str]:
        found = self.find(name)
        owner, _, last = name.rpartition(".")
        names = {name}
        if isinstance(found, types.ModuleType):
            names.add(found.__name__)
        elif isinstance(module := self.find(owner) if owner else None, types.ModuleType):
            names.add(f"{module.__name__}.{last}")
            if callable(found) and getattr(found, "__name__", "") == last:
                names.add(f"{getattr(found, '__module__', owner)}.{last}")
        return names

    def types_with(self, method: str) -> bool:
        modules = [one for one in self.objects.values() if isinstance(one, types.ModuleType)]
        return any(isinstance(one, type) and hasattr(one, method)
                   for module in [builtins, *modules] for one in vars(module).values())


class Program:
    """The scopes of all files, and the values that their expressions may have."""

    def __init__(self, paths: list[str]) -> None:
        self.library = Library()
        self.paths = [os.path.splitext(os.path.normpath(path))[0].replace("/", ".")
                      for path in paths]
        self.modules: dict[int, Scope] = {}
        self.scopes: dict[ast.AST, Scope] = {}  # that a node opens
        self.nodes: list[tuple[ast.AST, Scope]] = []
        self.parents: dict[ast.AST, ast.AST] = {}
        self.values: dict[ast.AST, set[Value]] = collections.defaultdict(set)
        self.methods: dict[str, set[Scope]] = collections.defaultdict(set)
        self.attributes: set[str] = set()  # that the program defines
        self.words: set[str] = set()  # that may name a field, as of a named tuple
        self.has_changed = False

    def read(self, file: int, tree: ast.Module) -> None:
        for node in ast.walk(tree):
            for _, block in ast.iter_fields(node):
                if isinstance(block, list) and block and isinstance(block[0], ast.stmt):
                    rename_replaced(block)
        self.modules[file] = Scope(tree, None, self.paths[file], file)
        pending: list[tuple[ast.AST, Scope]] = [(tree, self.modules[file])]
        nodes = []
        while pending:
            node, scope = pending.pop()
            nodes.append((node, scope))
            inner = scope
            if isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
                name = f"{scope.name}.{self.name_given_to(node)}"
                inner = self.scopes[node] = Scope(node, scope, name, file)
            elif isinstance(node, (ast.Global, ast.Nonlocal)) and scope.parent:
                scope.outer_names.update(dict.fromkeys(node.names, node))
            body = getattr(node, "body", [])
            inside = set(body) if isinstance(body, list) else {body}
            for child in ast.iter_child_nodes(node):
                self.parents[child] = node
                is_inside = child in inside or isinstance(node, COMPREHENSIONS)
                owner = self.parents.get(node)
                # The first sequence of a comprehension is evaluated outside it.
                if isinstance(owner, COMPREHENSIONS) and child is owner.generators[0].iter:
                    pending.append((child, scope.parent or scope))
                else:
                    pending.append((child, inner if is_inside else scope))
        self.nodes += reversed(nodes)  # so parts come before the whole, in the source's order

    def name_given_to(self, node: ast.AST) -> str:
        parent = self.parents[node]
        target = getattr(parent, "targets", [getattr(parent, "target", None)])[0]
        is_assigned = isinstance(node, ast.Lambda) and isinstance(target, ast.Name)
        return str(target.id if is_assigned else getattr(node, "name", "<anonymous>"))

    def solve(self) -> None:
        for node, scope in self.nodes:
            self.declare(node, scope)
        for _ in range(ROUNDS):
            self.has_changed = False
            for node, scope in self.nodes:
                if isinstance(node, ast.expr):
                    self.add(self.values[node], self.evaluate(node, scope))
                self.assign(node, scope)
            if not self.has_changed:
                break

    def add(self, values: set[Value], more: Iterable[Value]) -> None:
        count = len(values)
        values.update(more)
        self.has_changed |= len(values) != count

    def bind(self, scope: Scope, name: str, node: ast.AST, values: Iterable[Value]) -> None:
        keyword = scope.outer_names.get(name)
        if isinstance(keyword, ast.Nonlocal):
            return
        variable = (scope.module if keyword else scope).variables[name]
        variable.bound_at.append((0, 0) if keyword else end_of(node))
        variable.values.update(values)
        if scope.is_class():
            self.attributes.add(name)

    def declare(self, node: ast.AST, scope: Scope) -> None:
        parent = self.parents.get(node, node)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            while isinstance(parent, ast.NamedExpr) and isinstance(scope.node, COMPREHENSIONS):
                scope = scope.parent or scope.module
            is_assigned = isinstance(parent, (ast.Assign, ast.AnnAssign, ast.NamedExpr))
            statement = parent
            while isinstance(statement, (ast.Tuple, ast.List, ast.Starred)):
                statement = self.parents[statement]
            # In `sum = sum(numbers)`, the name is bound last.
            last = statement if hasattr(statement, "value") else getattr(statement, "iter", node)
            self.bind(scope, node.id, last, [] if is_assigned else [UNKNOWN])
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.attributes.add(node.attr)
        elif isinstance(node, DEFINITIONS):
            inner = self.scopes[node]
            self.bind(scope, node.name, node,
                      [Value("class" if inner.is_class() else "function", scope=inner)])
            if scope.is_class() and not inner.is_class():
                self.methods[node.name].add(inner)
        elif isinstance(node, ast.arg):
            self.declare_parameter(node, self.scopes[self.parents[parent]], scope)
        elif isinstance(node, ast.Import):
            for alias in node.names:
                name = alias.name if alias.asname else alias.name.split(".")[0]
                self.bind(scope, alias.asname or name, node, [self.module(name)])
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                if alias.name == "*":
                    scope.stars.append((end_of(node), self.origin(node, scope)))
                else:
                    self.bind(scope, alias.asname or alias.name, node, [])
        elif isinstance(node, ast.keyword):
            self.words.add(node.arg or "")
        elif isinstance(node, ast.Constant):
            self.words.update(re.findall(r"\w+", text_of(node)))
        elif not isinstance(node, ast.alias):  # `except ... as`, and the patterns of `match`
            if isinstance(caught := getattr(node, "name", getattr(node, "rest", None)), str):
                self.bind(scope, caught, ast.Pass(), [UNKNOWN])

    def declare_parameter(self, node: ast.arg, function: Scope, outer: Scope) -> None:
        marks = {getattr(one, "id", "") for one in getattr(function.node, "decorator_list", [])}
        is_self = (outer.is_class() and "staticmethod" not in marks
                   and self.parameters(function)[:1] == [node.arg])
        kind = "class" if "classmethod" in marks else "object"
        self.bind(function, node.arg, node, [Value(kind, scope=outer) if is_self else UNKNOWN])

    @staticmethod
    def parameters(function: Scope) -> list[str]:
        assert isinstance(function.node, FUNCTIONS)
        return [one.arg for one in function.node.args.posonlyargs + function.node.args.args]

    def module(self, name: str) -> Value:
        """Any of the program's folders may be on the path, after the library's."""
        if self.library.find(name.split(".")[0]) is None or name.split(".")[0] in (
                path.split(".")[0] for path in self.paths):
            for file, scope in self.modules.items():
                if f".{self.paths[file]}".endswith((f".{name}", f".{name}.__init__")):
                    return Value("module", name, scope)
            if any(f".{name}." in f".{path}" for path in self.paths):
                return Value("module", name)
        return Value("library", name)

    def origin(self, node: ast.ImportFrom, scope: Scope) -> Value:
        package = self.paths[scope.file].split(".")[:-node.level] if node.level else []
        name = ".".join(package + ([node.module] if node.module else []))
        return self.module(name) if name else Value("module")

    def look_up(self, name: str, scope: Scope, at: tuple[int, int]) -> Variable | set[Value]:
        """The program's variable of this name, or else what a star or the built-ins give."""
        place: Scope | None = scope
        is_running = True  # the scope's later statements have not run yet
        while place:
            if isinstance(place.outer_names.get(name), ast.Global):
                place, is_running = place.module, False
            variable = place.variables.get(name) if place is scope or not place.is_class() else None
            is_ordered = is_running and (place.is_class() or place is place.module)
            bound = [one for one in (variable.bound_at if variable else [])
                     if not is_ordered or one <= at]
            for where, module in reversed(place.stars):
                if where > max(bound, default=(0, 0)) and (not is_ordered or where <= at):
                    if values := self.starred(module, name, set()):
                        return values
            if variable and bound:
                return variable
            is_running &= not isinstance(place.node, FUNCTIONS)
            place = place.parent
        if name == "__builtins__":
            return {Value("library", "builtins")}
        return {Value("library", f"builtins.{name}") if hasattr(builtins, name) else UNKNOWN}

    def starred(self, module: Value, name: str, seen: set[Value]) -> set[Value]:
        if module.kind == "library":
            return self.member(module, name) if self.library.exports(module.name, name) else set()
        if not module.scope or module in seen:
            return set()
        seen.add(module)
        if name in module.scope.variables:
            return module.scope.variables[name].values
        return {value for _, other in module.scope.stars
                for value in self.starred(other, name, seen)}

    def member(self, owner: Value, name: str) -> set[Value]:
        if owner.kind in ("library", "instance"):
            path = f"{owner.name}.{name}"
            is_known = self.library.find(path) is not None and path.count(".") < 6
            return {Value("library", path)} if is_known else {UNKNOWN}
        if owner.kind == "module":
            inner = self.module(f"{owner.name}.{name}".lstrip("."))
            return {inner} if inner.kind == "module" else self.starred(owner, name, set())
        if not owner.scope or owner.kind == "function":
            return {UNKNOWN}
        classes = owner.scope.lineage()
        for one in classes[owner.kind == "super":]:
            if name in one.variables or name in one.fields:
                variable = one.variables.get(name, Variable())
                return variable.values | one.fields.get(name, set())
        return {value for one in classes for base in one.bases if base.kind == "library"
                for value in self.member(base, name)}

    def access(self, node: ast.AST) -> tuple[ast.expr, str] | None:
        """The object and the name, in `a.b` or `getattr(a, "b")`."""
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
            return node.value, node.attr
        if (isinstance(node, ast.Call) and len(node.args) > 1 and text_of(node.args[1])
                and Value("library", "builtins.getattr") in self.values[node.func]):
            return node.args[0], text_of(node.args[1])
        if isinstance(node, ast.Subscript) and text_of(node.slice):
            if isinstance(node.value, ast.Attribute) and node.value.attr == "__dict__":
                return node.value.value, text_of(node.slice)
            if Value("library", "builtins") in self.values[node.value]:
                return node.value, text_of(node.slice)
        return None

    def imported(self, node: ast.AST) -> str:
        importers = {Value("library", "builtins.__import__"),
                     Value("library", "importlib.import_module")}
        if isinstance(node, ast.Call) and node.args and importers & self.values[node.func]:
            return text_of(node.args[0])
        return ""

    def evaluate(self, node: ast.expr, scope: Scope) -> Iterable[Value]:
        if isinstance(node, ast.Name):
            found = self.look_up(node.id, scope, end_of(node))
            return found.values if isinstance(found, Variable) else found
        if access := self.access(node):
            return [value for owner in self.values[access[0]]
                    for value in self.member(owner, access[1])]
        if name := self.imported(node):
            return [self.module(name)]
        if isinstance(node, ast.Call):
            return [value for callee in self.values[node.func]
                    for value in self.result(callee, scope)]
        if isinstance(node, ast.Lambda):
            return [Value("function", scope=self.scopes[node])]
        if isinstance(node, ast.IfExp):
            return self.values[node.body] | self.values[node.orelse]
        if isinstance(node, ast.BoolOp):
            return [value for part in node.values for value in self.values[part]]
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Slice):
            return self.values[node.value]
        if isinstance(node, ast.Constant):
            name = type(node.value).__name__
            return [Value("instance", f"builtins.{name}")] if hasattr(builtins, name) else []
        literal = LITERALS.get(type(node))
        return [Value("instance", f"builtins.{literal}") if literal else UNKNOWN]

    def result(self, callee: Value, scope: Scope) -> Iterable[Value]:
        if callee.kind == "class":
            return [Value("object", scope=callee.scope)]
        if callee.kind == "function" and callee.scope:
            return callee.scope.results
        if callee.name == "builtins.super" and scope.function:
            return [Value("super", scope=scope.function.parent)]
        if callee.name in RESULTS:
            return [Value("instance", f"builtins.{RESULTS[callee.name]}")]
        is_type = callee.kind == "library" and isinstance(self.library.find(callee.name), type)
        return [Value("instance", callee.name) if is_type else UNKNOWN]

    def assign(self, node: ast.AST, scope: Scope) -> None:
        if isinstance(node, ast.Assign):
            for target in node.targets:
                self.store(target, node.value, scope)
        elif isinstance(node, (ast.AnnAssign, ast.NamedExpr)) and node.value:
            self.store(node.target, node.value, scope)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                found = self.look_up(alias.asname or alias.name, scope, end_of(node))
                if isinstance(found, Variable):
                    self.add(found.values, self.member(self.origin(node, scope), alias.name))
        elif isinstance(node, ast.ClassDef):
            for base in node.bases:
                self.add(self.scopes[node].bases, self.values[base])
        elif isinstance(node, ast.Return) and node.value:
            self.add(scope.results, self.values[node.value])
        elif isinstance(node, ast.Call):
            self.pass_arguments(node)

    def store(self, target: ast.expr, source: ast.expr, scope: Scope) -> None:
        if isinstance(target, ast.Name):
            if isinstance(found := self.look_up(target.id, scope, (sys.maxsize, 0)), Variable):
                self.add(found.values, self.values[source])
        elif isinstance(target, ast.Attribute):
            for owner in self.values[target.value]:
                if owner.scope:
                    self.add(owner.scope.fields[target.attr], self.values[source])
        elif isinstance(target, ast.Tuple) and isinstance(source, ast.Tuple):
            for pair in zip(target.elts, source.elts):
                self.store(*pair, scope)

    def pass_arguments(self, call: ast.Call) -> None:
        for callee in list(self.values[call.func]):
            is_bound = callee.kind == "class" or isinstance(call.func, ast.Attribute) and any(
                owner.kind in ("object", "super") for owner in self.values[call.func.value])
            for function in self.functions_in([callee]):
                names = self.parameters(function)
                has_self = names and UNKNOWN not in function.variables[names[0]].values
                given = list(zip(names[bool(is_bound and has_self):], call.args))
                given += [(one.arg, one.value) for one in call.keywords if one.arg in names]
                for name, argument in given:
                    self.add(function.variables[name].values, self.values[argument])

    def functions_in(self, values: Iterable[Value]) -> Iterator[Scope]:
        """Those that run if the values are called."""
        for value in values:
            method = {"class": "__init__", "object": "__call__"}.get(value.kind)
            for one in self.member(value, method) if method else [value]:
                if one.kind == "function" and one.scope:
                    yield one.scope


class Report:
    def __init__(self, program: Program, own_count: int) -> None:
        self.program = program
        self.lines: dict[str, None] = {}
        self.numbers: dict[Scope, int] = {}
        for node, scope in program.scopes.items():
            if isinstance(node, FUNCTIONS):
                self.numbers[scope] = len(self.numbers)
                name = REPLACED if REPLACED in scope.name else scope.name
                self.write("function", name, scope.file, node.lineno, self.numbers[scope])
        for node, scope in program.nodes:
            if scope.file < own_count:
                self.write_uses(node, scope)
            if scope.function:
                self.write_flow(node, scope.function)

    def write(self, *fields: object) -> None:
        self.lines["\t".join(re.sub(r"\s", "_", str(field)) for field in fields) + "\n"] = None

    def write_uses(self, node: ast.AST, scope: Scope) -> None:
        line = getattr(node, "end_lineno" if isinstance(node, ast.Attribute) else "lineno", 0)
        for value in self.used_by(node, scope):
            if value.kind == "library":
                for name in sorted(self.program.library.names_of(value.name)):
                    self.write("use", name, scope.file, line)

    def used_by(self, node: ast.AST, scope: Scope) -> Iterator[Value]:
        program = self.program
        modules = [program.imported(node)]
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = program.origin(node, scope)
            modules = [origin.name]
            for alias in node.names:
                yield from program.member(origin, alias.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            found = program.look_up(node.id, scope, end_of(node))
            if not isinstance(found, Variable) and not self.is_in_annotation(node):
                yield from found
        elif access := program.access(node):
            yield from self.members_used(node, program.values[access[0]], access[1])
        for name in modules:
            while name and program.module(name).kind == "library":
                yield Value("library", name)
                name = name.rpartition(".")[0]

    def is_in_annotation(self, node: ast.AST) -> bool:
        while isinstance(node, ast.expr):
            parent = self.program.parents[node]
            if node in (getattr(parent, "annotation", None), getattr(parent, "returns", None)):
                return True
            node = parent
        return False

    def members_used(self, node: ast.AST, owners: set[Value], name: str) -> set[Value]:
        program = self.program
        members = {(owner.kind, value) for owner in owners for value in program.member(owner, name)}
        if name in program.attributes and any(
                kind in ("object", "class", "super") and value.kind != "library"
                for kind, value in members):
            return set()
        # A field of the program's own may hold a library's function, which was named elsewhere.
        found = {value for kind, value in members
                 if value.kind == "library" and value.name.endswith(f".{name}")}
        is_called = getattr(program.parents[node], "func", None) is node
        if found or name in program.attributes or (name in program.words and not is_called):
            return found
        if owners and UNKNOWN not in owners:
            return set()
        # Nothing in the program has such a member, so it can only be a library's.
        common = [one for one in COMMON_TYPES if hasattr(one, name)]
        if len(common) == 1:
            return {Value("library", f"{common[0].__module__}.{common[0].__name__}.{name}")}
        return {Value("library", f"?.{name}")} if common or program.library.types_with(
            name) else set()

    def write_flow(self, node: ast.AST, function: Scope) -> None:
        program = self.program
        if isinstance(node, LOOPS):
            self.write("loop", self.numbers[function], function.file, node.lineno)
        parent = program.parents[node]
        is_called = getattr(parent, "func", None) is node
        # A function that is handed on may be called, but not one that only holds a counter.
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and not isinstance(
                parent, ast.Attribute):
            values = [one for one in program.values.get(node, ())
                      if is_called or one.kind == "function"]
            # A parameter gathers what all callers pass.
            kind = "maybe" if UNKNOWN in program.values.get(node, ()) else "call"
            self.write_calls(kind, function, program.functions_in(values))
        if access := program.access(node):
            self.write_dispatch(function, *access)
        for operand, method in self.special_methods(node):
            self.write_dispatch(function, operand, f"__{method}__")

    def special_methods(self, node: ast.AST) -> Iterator[tuple[ast.expr, str]]:
        if isinstance(node, ast.BinOp):
            yield node.left, OPERATORS.get(type(node.op), "")
        elif isinstance(node, ast.Compare):
            yield node.left, OPERATORS.get(type(node.ops[0]), "")
            if isinstance(node.ops[0], (ast.In, ast.NotIn)):
                yield node.comparators[0], "contains"
        elif isinstance(node, ast.Subscript):
            yield node.value, "getitem" if isinstance(node.ctx, ast.Load) else "setitem"
        elif isinstance(node, (ast.For, ast.comprehension)):
            yield node.iter, "iter"
        elif isinstance(node, ast.YieldFrom):
            yield node.value, "iter"
        elif isinstance(node, ast.FormattedValue):
            yield node.value, "repr" if node.conversion == ord("r") else "str"
        elif isinstance(node, ast.Call) and node.args:
            for callee in self.program.values[node.func]:
                if callee.name.startswith("builtins."):
                    yield node.args[0], callee.name.split(".")[1]

    def write_dispatch(self, function: Scope, receiver: ast.expr, name: str) -> None:
        """The program's methods of this name that the receiver may have."""
        program = self.program
        owners = program.values[receiver]
        for method in program.methods.get(name, ()):
            lineage = method.parent.lineage() if method.parent else []
            if any(owner.kind == "object" and owner.scope in lineage for owner in owners):
                self.write_calls("call", function, [method])
            elif UNKNOWN in owners or not owners:
                is_sure = len(program.methods[name]) == 1 and not program.library.types_with(name)
                is_other = any(owner.kind == "instance" for owner in owners) and not any(
                    owner.kind == "object" for owner in owners)
                if is_sure or not is_other:
                    self.write_calls("call" if is_sure else "maybe", function, [method])

    def write_calls(self, kind: str, caller: Scope, callees: Iterable[Scope]) -> None:
        for callee in callees:
            self.write(kind, self.numbers[caller], self.numbers[callee])


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        source = file.read()
    # As start.py reads it.
    is_declared = b"coding" in b"".join(source.splitlines()[:2])
    return ast.parse(source if is_declared else source.decode("utf-8-sig", "replace"), path)


def main(own_count: int, paths: list[str]) -> None:
    sys.setrecursionlimit(20_000)
    program = Program(paths)
    for file, path in enumerate(paths):
        # Such a file cannot be imported either.
        with contextlib.suppress(SyntaxError, ValueError):
            program.read(file, parse(path))
    program.solve()
    with open("out/facts", "w", encoding="utf-8", errors="replace") as out:
        out.writelines([*Report(program, own_count).lines, "done\n"])


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
