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

depth = 0  # of the quiet imports that are under way


class NoInput(BaseException):
    """No `except Exception` may go on asking for input."""


class HeldInput:
    """A module may keep it, as by `input = sys.stdin.readline`, and read once it is imported."""

    def __init__(self, stream: object) -> None:
        self._stream = stream

    def __getattr__(self, name: str) -> object:
        found = getattr(self._stream, name)
        if depth and name == "buffer":
            return HeldInput(found)
        if not depth or not name.startswith(("read", "__next")) or name == "readable":
            return found

        def read(*arguments: object) -> object:
            if depth:
                raise NoInput
            return found(*arguments)

        return read

    def __iter__(self) -> "HeldInput":
        return self

    def __next__(self) -> object:
        return getattr(self, "readline")() or next(iter(()))


def run_statements(body: "list[_ast.stmt]", whole: types.CodeType,
                   module: types.ModuleType) -> None:
    has_given_up = False
    for statement in body:
        try:
            exec(compile(_ast.Module([statement], []), whole.co_filename, "exec",
                         whole.co_flags & FUTURE_ANNOTATIONS), vars(module))
        except (NoInput, SystemExit):
            has_given_up = True
        except Exception:
            if not has_given_up or isinstance(statement, DEFINITIONS):
                raise  # Otherwise it lacks what was to be read.


def run_quietly(body: "list[_ast.stmt]", whole: types.CodeType, module: types.ModuleType) -> None:
    global depth
    stdin, held = sys.stdin, HeldInput(sys.stdin)
    sys.stdout.flush()
    streams, nowhere = (os.dup(0), os.dup(1)), os.open(os.devnull, os.O_RDWR)
    for number in (0, 1):
        os.dup2(nowhere, number)
    os.close(nowhere)
    setattr(sys, "stdin", held)
    depth += 1
    try:
        run_statements(body, whole, module)
    finally:
        depth -= 1
        if id(sys.stdin) == id(held):
            sys.stdin = stdin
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
        whole, body = start.compiled(loader.path), start.parse(loader.path).body
        is_by_script = not depth and os.path.abspath(start.importer().f_code.co_filename) in own
        if is_by_script or not depth and start.is_imported_to_run():
            exec(whole, vars(module))
        else:
            run_quietly([it for it in body if not start.starts_main(it)], whole, module)

    SourceFileLoader.exec_module = exec_module
