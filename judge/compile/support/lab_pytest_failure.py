"""Describes the exception that ended a pytest test, as the fields of a `fail` record."""

import ast
import traceback
import unittest
from types import TracebackType
from typing import Any, Iterable

import pytest

import lab_pytest_guard as guard
import lab_pytest_load as files
from start import FRAMES_SHOWN

globals()["__builtins__"] = guard.BUILTINS

SKIPS = (pytest.skip.Exception, pytest.xfail.Exception, pytest.exit.Exception, unittest.SkipTest,
         getattr(unittest.case, "_ShouldStop"))
OPERATORS = {
    **{f"assert{kind}Equal": "=="
       for kind in ("", "Almost", "List", "Tuple", "Set", "Dict", "Sequence", "MultiLine")},
    "assertNotEqual": "!=", "assertLess": "<", "assertLessEqual": "<=", "assertGreater": ">",
    "assertGreaterEqual": ">=", "assertIs": "is", "assertIsNot": "is not", "assertIn": "in",
    "assertNotIn": "not in", "assertIsNone": "is", "assertIsNotNone": "is not",
    "assertTrue": "true", "assertFalse": "false"}
FRAMES_KEPT = 60

trees: "dict[str, list[Any]]" = {}


def nodes_of(path: str) -> "list[Any]":
    if path not in trees:
        trees[path] = list(ast.walk(ast.parse(files.texts[path])))
    return trees[path]


def shown(value: object, how: Any = repr) -> str:
    try:
        return str(how(value))
    except BaseException:
        return f"<{type(value).__name__} object>"


def steps_of(error: BaseException) -> "list[TracebackType]":
    """Also cuts the middle out of a long traceback, over which pytest would take seconds."""
    steps, step = [], error.__traceback__
    while step:
        steps.append(step)
        step = step.tb_next
    if len(steps) > 2 * FRAMES_KEPT:
        steps[FRAMES_KEPT - 1].tb_next = steps[-FRAMES_KEPT]
        del steps[FRAMES_KEPT:-FRAMES_KEPT]
    return steps


def path_of(step: TracebackType) -> str:
    return step.tb_frame.f_code.co_filename


def line_of(step: TracebackType) -> str:
    lines = files.texts[path_of(step)].split("\n")
    return "".join(lines[(step.tb_lineno or 0) - 1:step.tb_lineno]).strip()


def sides(path: str, op: str, nodes: "list[Any]", values: "Iterable[object]") -> "dict[str, str]":
    fields = {"op": op}
    for side, node, value in zip(("left", "right"), [*nodes, None, None], values):
        fields[side] = shown(value)
        fields[side + "_text"] = node and ast.get_source_segment(files.texts[path], node) \
            or fields[side]
    return fields


def values_of(error: BaseException, step: TracebackType) -> "dict[str, str]":
    """`step` is the last one in the instructor's code."""
    path = path_of(step)
    here = [it for it in nodes_of(path) if isinstance(it, (ast.Assert, ast.Call))
            and it.lineno <= step.tb_lineno <= (it.end_lineno or 0)]
    if not step.tb_next:
        line, op, values = files.now.assertion or (0, "", ())
        for node in here:
            if isinstance(node, ast.Assert) and node.lineno == line:
                return {**sides(path, op, files.sides_of(node.test)[1], values),
                        "note": shown(error, str), "message": ""}
        return {}
    frame = step.tb_next.tb_frame
    name = frame.f_code.co_name
    if name not in OPERATORS or "__unittest" not in frame.f_globals:
        return {}
    op, variables = OPERATORS[name], frame.f_locals
    names = frame.f_code.co_varnames[1:2 if op in ("true", "false") else 3]
    calls = [it for it in here if isinstance(it, ast.Call) and getattr(it.func, "attr", "") == name
             and not any(isinstance(argument, ast.Starred) for argument in it.args)]
    values = [None if it == "msg" else variables[it] for it in names]
    nodes = calls[0].args[:1 if "msg" in names else 2] if len(calls) == 1 else []
    # These two write their own words over the instructor's.
    note = shown(error, str).partition(" : ")[2] if op in ("true", "false") \
        else variables.get("msg")
    return {**sides(path, op, nodes, values), "note": shown(note or "", str)}


def describe(error: BaseException, is_loading: bool = False) -> "dict[str, str]":
    steps = [it for it in steps_of(error) if path_of(it) in files.texts]
    theirs = [it for it in steps if path_of(it) in guard.instructors]
    is_theirs = bool(steps) and path_of(steps[-1]) in guard.instructors
    fields = {"message": shown(error, str)}
    in_tests = [it for it in theirs if path_of(it) in files.test_files]
    for step in steps if is_loading else in_tests or theirs:
        fields.update(file=path_of(step)[len(files.root):], line=str(step.tb_lineno))
    if isinstance(error, files.MissingName):
        return {**fields, "kind": "missing", "name": fields["message"], "message": ""}
    if isinstance(error, pytest.xfail.Exception) and is_theirs and "xfail" in line_of(theirs[-1]):
        return {**fields, "kind": "assertion"}
    if isinstance(error, SKIPS):
        return {**fields, "kind": "skipped"}
    if isinstance(error, (AssertionError, pytest.fail.Exception)) and is_theirs:
        return {**fields, "kind": "assertion", **values_of(error, theirs[-1])}
    words = shown(error, lambda it: "".join(traceback.format_exception_only(type(it), it)))
    words = words.replace(files.root, "").replace(guard.__name__ + ".Refused", "PermissionError")
    trace = "".join(f'  File "{path_of(it)[len(files.root):]}", line {it.tb_lineno}, '
                    f"in {it.tb_frame.f_code.co_name}\n    {line_of(it)}\n"
                    for it in steps[-FRAMES_SHOWN:])
    kind = "stack" if isinstance(error, RecursionError) \
        else "memory" if isinstance(error, MemoryError) else "error"
    return {**fields, "kind": kind, "message": words.strip(),
            "trace": f"Traceback (most recent call last):\n{trace}{words}"}
