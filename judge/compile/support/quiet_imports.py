"""Imports a student's module for a driver, past the lines with which its author tried it out.

What the top level prints is dropped, and a statement there that reads input or exits is given up.
"""

import _ast
import os
import sys
import types
from _frozen_importlib_external import SourceFileLoader  # type: ignore[import]

DEFINITIONS = (_ast.FunctionDef, _ast.ClassDef, _ast.ImportFrom, _ast.Import)
FUTURE_ANNOTATIONS = 0x1000000
MOST_READS = 20

depth = 0  # of the quiet imports that are under way
reads = 0  # that the present statement has tried


class NoInput(BaseException):
    """No `except Exception` may go on asking for input."""


class StillNoInput(NoInput):
    """A bare `except` may choose a default, but it does not catch this, which ends its retries."""


class HeldInput:
    """A module may keep it, as by `input = sys.stdin.readline`, and read once it is imported."""

    def __init__(self, stream: object) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        found = getattr(self._stream, name)
        if depth and name == "buffer":
            return HeldInput(found)
        if depth and name == "close":
            return lambda: None  # exit() and quit() call it.
        if not depth or not name.startswith(("read", "__next")) or name == "readable":
            return found

        def read(*arguments: object) -> object:
            global reads
            if depth:
                reads += 1
                raise NoInput if reads < MOST_READS else StillNoInput
            return found(*arguments)

        return read

    def __iter__(self) -> "HeldInput":
        return self

    def __next__(self) -> object:
        return getattr(self, "readline")() or next(iter(()))


def end_retries(start: types.SimpleNamespace, statement: _ast.stmt) -> None:
    for node in start.nodes_in(statement):
        if isinstance(node, _ast.Try) and any(
                not it.type or "BaseException" in start.names_in(it.type) for it in node.handlers):
            at = {key: getattr(node.handlers[0], key) for key in node._attributes}
            kind = _ast.Name("__no_input__", _ast.Load(), **at)
            node.handlers.insert(0, _ast.ExceptHandler(kind, None, [_ast.Raise(**at)], **at))


def run_statements(start: types.SimpleNamespace, path: str, module: types.ModuleType) -> None:
    global reads
    whole, has_given_up = start.compiled(path), False
    vars(module)["__no_input__"] = StillNoInput
    for number, statement in enumerate(start.parse(path).body):
        # Alone, any string would be taken for the module's docstring.
        is_comment = isinstance(statement, _ast.Expr) and isinstance(statement.value, _ast.Constant)
        if start.starts_main(statement) or number and is_comment:
            continue
        end_retries(start, statement)
        reads = 0
        try:
            exec(compile(_ast.Module([statement], []), whole.co_filename, "exec",
                         whole.co_flags & FUTURE_ANNOTATIONS), vars(module))
        except (NoInput, SystemExit):
            has_given_up = True
        except Exception:
            if not has_given_up or isinstance(statement, DEFINITIONS):
                raise  # Otherwise it lacks what was to be read.


def run_without_input(start: types.SimpleNamespace, path: str, module: types.ModuleType) -> None:
    global depth
    stdin, held = sys.stdin, HeldInput(sys.stdin)
    setattr(sys, "stdin", held)
    depth += 1
    try:
        run_statements(start, path, module)
    finally:
        depth -= 1
        if id(sys.stdin) == id(held):
            sys.stdin = stdin


def run_quietly(start: types.SimpleNamespace, path: str, module: types.ModuleType) -> None:
    sys.stdout.flush()
    streams, nowhere = (os.dup(0), os.dup(1)), os.open(os.devnull, os.O_RDWR)
    for number in (0, 1):
        os.dup2(nowhere, number)
    os.close(nowhere)
    try:
        run_without_input(start, path, module)
    finally:
        sys.stdout.flush()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)


def install(start: types.SimpleNamespace) -> None:
    with open(start.SUPPORT + "/imported", encoding="utf-8", errors="surrogateescape") as listing:
        own = {os.path.abspath(line[:-1]) for line in listing}
    usual = SourceFileLoader.exec_module

    def exec_module(loader: types.SimpleNamespace, module: types.ModuleType) -> None:
        if os.path.abspath(loader.path) not in own or module.__name__ == "__main__":
            return usual(loader, module)  # type: ignore[no-any-return]
        is_by_script = not depth and os.path.abspath(start.importer().f_code.co_filename) in own
        if is_by_script or not depth and start.is_imported_to_run():
            exec(start.compiled(loader.path), vars(module))
        else:
            run_quietly(start, loader.path, module)

    SourceFileLoader.exec_module = exec_module
