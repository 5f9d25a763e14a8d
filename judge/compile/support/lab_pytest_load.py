"""Imports the files of a pytest lab: the student's as they are, the instructor's with probes."""

import ast
import builtins
import operator
import os
import re
import sys
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from opcode import opname
from sys import _getframe
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any, Callable, NoReturn, Sequence

from _pytest.fixtures import getfixturemarker

import lab_pytest_guard as guard
import quiet_imports
import start

globals()["__builtins__"] = guard.BUILTINS
# A test may import the student's module while `open` is a mock.
vars(start).update(open=open, compile=compile)

COMPARISONS: "dict[type, tuple[str, Callable[[Any, Any], object]]]" = {
    ast.Eq: ("==", operator.eq), ast.NotEq: ("!=", operator.ne), ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le), ast.Gt: (">", operator.gt), ast.GtE: (">=", operator.ge),
    ast.Is: ("is", operator.is_), ast.IsNot: ("is not", operator.is_not),
    ast.In: ("in", lambda a, b: a in b), ast.NotIn: ("not in", lambda a, b: a not in b)}
CHECKS: "dict[str, Callable[..., object]]" = {
    **dict(COMPARISONS.values()), "true": operator.truth, "false": operator.not_}

root = os.getcwd() + "/"
library_path = [folder for folder in sys.path if not folder.startswith(root)]
texts: "dict[str, str]" = {}  # of every source, by its absolute path
own: "set[str]" = set()
asked: "set[str]" = set()  # the names by which the tests may import the student's files
test_files: "set[str]" = set()
loaded: "dict[int, ModuleType]" = {}  # the instructor's modules
load_errors: "dict[str, BaseException]" = {}
forgiving: "set[tuple[str, int]]" = set()  # lines whose errors the instructor's code gets over
lacking: "list[str]" = []  # names that were missed while loading
# The missing names that the present test touched, its last false `assert`, and how many of the
# student's modules are being imported.
now = SimpleNamespace(is_testing=False, touched=[], assertion=None, imports=0)


def read(path: str) -> str:
    with open(path, "rb") as file:
        source = file.read()
    try:
        return decode_source(source)
    except (SyntaxError, ValueError):
        return source.decode("utf-8-sig", "replace").replace("\r\n", "\n")


def module_names(path: str) -> "list[str]":
    return path[len(root):].removesuffix(".py").split("/")


def is_mentioned(pattern: str) -> bool:
    return any(re.search(pattern, texts[path]) for path in guard.instructors)


# Names that the student's files lack


class MissingName(Exception):
    pass


def touch(name: str) -> NoReturn:
    now.touched.append(name)
    raise MissingName(name)


class Missing:
    """Lets a test file load. Whatever is made from it meanwhile is missing too."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: object, **__: object) -> "Missing":
        if now.is_testing:
            touch(self._name)
        lacking.append(self._name)
        return self

    def __getattr__(self, name: str) -> "Missing":
        # pytest looks for its own marks on all that a module holds.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self()

    def __mro_entries__(self, _: object) -> "tuple[type]":
        return (type(self._name, (), {"__new__": self}),)

    def __hash__(self) -> int:
        return id(self())

    def _decide(self, *_: object) -> Any:
        touch(self._name)

    __get__ = __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __call__
    __bool__ = __iter__ = __len__ = __contains__ = __str__ = __index__ = __float__ = _decide
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __instancecheck__ = _decide


def use(value: object) -> object:
    return value() if type(value) is Missing else value


class StudentModule(ModuleType):
    def __getattr__(self, name: str) -> Missing:
        frame = _getframe(1)
        code = frame.f_code
        # `hasattr` and `getattr` are calls, and get the truth.
        is_named = opname[code.co_code[frame.f_lasti]].startswith(("LOAD_", "IMPORT_FROM"))
        if is_named and guard.author(code) == guard.INSTRUCTOR and not name.startswith("__") \
                and (now.is_testing or (code.co_filename, frame.f_lineno) not in forgiving):
            return Missing(name)()
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


def import_all(source: str, unbound: "tuple[str, ...]") -> None:
    """`from solution import *`, less all that would steer pytest."""
    space = _getframe(1).f_globals
    module = import_module(source, space["__package__"])
    for name in getattr(module, "__all__", [it for it in vars(module) if it[0] != "_"]):
        value, old = getattr(module, name, Missing(name)), space.get(name)
        home = old.__name__ if isinstance(old, ModuleType) else getattr(old, "__module__", "")
        if not (str(home).partition(".")[0] in guard.FRAMEWORK or getfixturemarker(value)
                or name.startswith(("pytest_", "pytestmark"))):
            space[name] = value
    space.update({name: Missing(name) for name in unbound if name not in space})


# The instructor's code


def holds(op: str, line: int, *sides: object) -> bool:
    if CHECKS[op](*map(use, sides)):
        return True
    now.assertion = (line, op, sides)
    return False


# The instructor's code holds this as a constant, where no name leads to it.
PROBES, PLACEHOLDER = ModuleType("probes"), "\0probes"
vars(PROBES).update(holds=holds, use=use, target=guard.target, import_all=import_all)


def with_probes(constant: Any) -> Any:
    if isinstance(constant, CodeType):
        return constant.replace(co_consts=tuple(map(with_probes, guard.constants_of(constant))))
    return PROBES if type(constant) is str and constant == PLACEHOLDER else constant


def sides_of(test: ast.expr) -> "tuple[str, list[ast.expr]]":
    if isinstance(test, ast.Compare) and len(test.ops) == 1:
        return COMPARISONS[type(test.ops[0])][0], [test.left, test.comparators[0]]
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return "false", [test.operand]
    return "true", [test]


def probe(name: str, place: ast.AST, *arguments: Any) -> ast.expr:
    at = {key: getattr(place, key) for key in place._attributes}
    nodes = [it if isinstance(it, ast.AST) else ast.Constant(it, **at) for it in arguments]
    function = ast.Attribute(ast.Constant(PLACEHOLDER, **at), name, ast.Load(), **at)
    return ast.Call(function, nodes, [], **at)


class Probes(ast.NodeTransformer):
    def __init__(self, path: str) -> None:
        self.path = path
        self.may_be_missing: "set[str]" = set()
        self.in_function = False

    def visit_FunctionDef(self, node: Any) -> Any:
        outer, self.in_function = self.in_function, True
        body = ast.Module(node.body, [])
        node.body, self.in_function = self.visit(body).body, outer
        return node

    visit_AsyncFunctionDef = visit_FunctionDef

    def visit_Constant(self, node: Any) -> Any:
        return node

    visit_MatchValue = visit_MatchClass = visit_MatchMapping = visit_Constant

    def visit_Try(self, node: ast.Try) -> Any:
        if any(not any(isinstance(it, ast.Raise) for it in ast.walk(handler))
               for handler in node.handlers):
            forgiving.update((self.path, n) for n in range(node.lineno, node.handlers[0].lineno))
        return self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        module = (node.module or "").rpartition(".")[2]
        if not any(module in module_names(path) for path in own):
            return node
        if node.names[0].name != "*":
            self.may_be_missing.update(it.asname or it.name for it in node.names)
            return node
        from symtable import symtable

        tables, used, bound = [symtable(texts[self.path], self.path, "exec")], set(), set()
        for table in tables:
            tables += table.get_children()
            for it in table.get_symbols():
                if it.is_global() or table is tables[0]:
                    used.add(it.get_name())
                    bound.update([it.get_name()] if it.is_assigned() or it.is_imported() else [])
        unbound = tuple(it for it in used - bound - guard.BUILTINS.keys() if it[:2] != "__")
        self.may_be_missing.update(unbound)
        source = "." * node.level + (node.module or "")
        return ast.copy_location(ast.Expr(probe("import_all", node, source, unbound)), node)

    def visit_Name(self, node: ast.Name) -> Any:
        if type(node.ctx) is ast.Store and not self.in_function:
            self.may_be_missing.add(node.id)
        is_used = self.in_function and type(node.ctx) is ast.Load
        return probe("use", node, node) if is_used and node.id in self.may_be_missing else node

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        node.value = self.visit(node.value)
        if type(node.ctx) is not ast.Load:
            node.value = probe("target", node.value, node.value)
        return node

    def visit_Assert(self, node: ast.Assert) -> Any:
        self.generic_visit(node)
        op, sides = sides_of(node.test)
        node.test = probe("holds", node.test, op, node.lineno, *sides)
        return node


def watch_test_class(test_class: Any) -> None:
    names = {it.__name__ for it in loaded.values()}
    for it in getattr(test_class, "__mro__", ()):
        if it.__module__ in names:
            guard.watch(it)


def execute(code: CodeType, module: ModuleType) -> None:
    vars(module)["__builtins__"] = vars(builtins)  # Else it would get the adapter's.
    exec(code, vars(module))


class InstructorLoader(SourceFileLoader):
    def get_code(self, _: str) -> CodeType:
        path = str(self.path)
        tree = Probes(path).visit(ast.parse(texts[path], path))
        code: CodeType = with_probes(compile(tree, path, "exec", dont_inherit=True))
        return code

    def exec_module(self, module: ModuleType) -> None:
        path = str(self.path)
        loaded[id(module)] = module
        watch = guard.watch(module, is_helper=path not in test_files)
        watch.writes_itself = True
        watch.own_names = re.findall(r"\w+", " ".join(re.findall(r"\bglobal (.*)", texts[path])))
        try:
            execute(self.get_code(path), module)
        except BaseException as error:
            if now.is_testing or guard.asker() != guard.LIBRARY:
                raise
            # pytest would give up the other files too.
            load_errors[path] = error
        guard.settle(watch)
        watch.writes_itself = bool(re.search(r"\b(globals|exec)\(", texts[path]))


class StudentLoader(SourceFileLoader):
    def get_code(self, _: str) -> CodeType:
        return start.load(str(self.path))

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__.rpartition(".")[2] == "conftest":
            return
        module.__class__ = StudentModule
        guard.check(is_student=now.imports > 0)
        before = dict(sys.modules)
        now.imports += 1
        try:
            # Unless a test has provided input, pytest's stand-in for it refuses every read.
            if quiet_imports.depth or type(sys.stdin).__name__ == "DontReadFromInput" \
                    and not start.is_imported_to_run():
                vars(module)["__builtins__"] = vars(builtins)
                quiet_imports.run_without_input(SimpleNamespace(**vars(start)), self.path, module)
            else:
                execute(self.get_code(""), module)
        finally:
            now.imports -= 1
            guard.check(is_student=True)
            guard.tampered.extend(
                f"sys.modules[{name!r}]" for name, it in list(sys.modules.items())
                if it is not before.get(name) and id(it) not in loaded
                and (id(before.get(name)) in guard.watches or instructors_file(name, sys.path)))


def instructors_file(name: str, folders: "Sequence[str]") -> "str | None":
    files = (f"{folder}/{name}{end}" for folder in folders for end in ("/__init__.py", ".py"))
    return None if name in asked else next((it for it in files if it in guard.instructors), None)


def find_spec(name: str, path: "Sequence[str] | None" = None, *_: object) -> "ModuleSpec | None":
    """A file that the student was not asked for takes the place of no module that others use."""
    if file := instructors_file(name.rpartition(".")[2], path or sys.path):
        return spec_from_file_location(name, file, loader=InstructorLoader(name, file))
    spec = PathFinder.find_spec(name, path)
    file = os.path.abspath(spec.origin) if spec and spec.origin else ""
    if not spec or not file.startswith(root):
        return spec
    if not path and name not in asked and (
            guard.asker() != guard.STUDENT or is_mentioned(rf"(import|from)\b.*\b{name}\b")):
        spec = PathFinder.find_spec(name, library_path) or spec
    if spec.origin and os.path.abspath(spec.origin) == file and file.endswith(".py"):
        spec.loader = (InstructorLoader if file in guard.instructors else StudentLoader)(name, file)
    return spec


def install(students: "dict[str, bool]") -> "list[str]":
    """Takes the student's files, and whether each was asked for. Returns the instructor's."""
    own.update(root + path for path in students)
    asked.update(name for path in students if students[path] for name in module_names(root + path))
    files = []
    for folder, folders, names in os.walk(root[:-1]):
        if folder == root[:-1]:
            folders[:] = set(folders) - {"support", "out"}
        files += [f"{folder}/{name}" for name in names]
    texts.update((path, read(path)) for path in files if path.endswith(".py"))
    guard.instructors.update(texts.keys() - own)
    if is_mentioned(r"\bmock\b"):
        import unittest.mock  # noqa: F401  (so that it is watched from the start)
    for name in asked & sys.modules.keys() - {*guard.FRAMEWORK, *sys.builtin_module_names}:
        if root + name + ".py" in own:
            del sys.modules[name]
    finder = SimpleNamespace(find_spec=find_spec)
    sys.meta_path.insert(sys.meta_path.index(PathFinder), finder)
    guard.watch(finder)
    return [path for path in files if path not in own]
