"""Lists or runs the tests of a pytest lab, as support/request asks. start.py starts it."""

# flake8: noqa: E402
import gc

# Importing pytest is most of a verdict's time, and makes no garbage.
gc.disable()

import ast
import builtins
import contextlib
import fnmatch
import inspect
import io
import os
import re
import sys
import unittest
from faulthandler import dump_traceback_later
from os import _exit, getpid, write
from signal import ITIMER_PROF, setitimer
from time import process_time_ns
from types import ModuleType, SimpleNamespace
from typing import Any, Callable, Iterator, NoReturn

import pytest
from _pytest import fixtures, runner, skipping

import lab_pytest_failure as failures
import lab_pytest_guard as guard
import lab_pytest_load as files
import quiet_imports
import start

globals()["__builtins__"] = guard.BUILTINS

SETTINGS = ("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini", "pyproject.toml",
            "tox.ini", "setup.cfg")
TEST_FILES = "[Tt]est*.py *_test.py *_tests.py *Test.py *Tests.py"
UNUSED_PLUGINS = ("assertion", "cacheprovider", "debugging", "faulthandler", "pastebin", "stepwise")
ESCAPES = {ord("\\"): r"\\", ord("\t"): r"\t", ord("\n"): r"\n"}
USUAL_RECURSION_LIMIT = 1000
MESSAGE_BYTES, VALUE_BYTES = 2 << 10, 16 << 10

hook: "Callable[..., Callable[[Callable[..., object]], object]]" = pytest.hookimpl
wanted: "dict[str, dict[str, str]]" = {}  # the `run` records that have no answer yet
expected_to_fail: "set[str]" = set()
state = SimpleNamespace(is_listing=False, seconds=0.0, report=-1, nowhere=-1, pid=getpid())
test = SimpleNamespace(item=None)


def record(word: str, **fields: object) -> None:
    if getpid() != state.pid:
        _exit(0)  # A fork would give the program a second try.
    line = word
    for key, value in fields.items():
        limit = MESSAGE_BYTES if key == "message" else VALUE_BYTES
        text = str(value)[:limit].encode("utf-8", "replace")[:limit].decode("utf-8", "ignore")
        if text or key not in ("message", "note", "output"):
            line += f"\t{key}=" + text.translate(ESCAPES)
    write(state.report, line.encode() + b"\n")


def read_request() -> "dict[str, bool]":
    plain = {escape: chr(code) for code, escape in ESCAPES.items()}
    with open("support/request", encoding="utf-8", errors="surrogateescape", newline="\n") as file:
        lines = [line.rstrip("\n").split("\t") for line in file]
    os.remove("support/request")
    students = {}
    for word, *rest in lines:
        fields = {key: re.sub(r"\\.", lambda it: plain[str(it[0])], value)
                  for key, _, value in (field.partition("=") for field in rest)}
        if word == "own":
            students[fields["path"]] = "extra" not in fields
        elif word == "run":
            wanted[fields["id"]] = fields
            state.seconds = max(state.seconds, float(fields.get("seconds", 0)))
        state.is_listing |= word == "list"
    return students


def start_clock(seconds: float) -> None:
    """Both end the process without Python's help, and leave SIGALRM to the tests."""
    if seconds:
        setitimer(ITIMER_PROF, seconds)
        dump_traceback_later(2 * seconds + 1, exit=True, file=state.nowhere)


# Listing


def definition(item: Any) -> "tuple[str, int, int]":
    """The test's file and lines. Decorators may have put another function in its place."""
    name = getattr(item, "originalname", item.name)
    code = getattr(inspect.unwrap(getattr(item, "function", item)), "__code__", None)
    path, first = (code.co_filename, code.co_firstlineno) if code else ("", 0)
    places = failures.nodes_of(path) if path in guard.instructors else []
    found = [it for it in places if hasattr(it, "returns")
             and (it.decorator_list or [it])[0].lineno == first]
    if not (found and found[0].name == name):
        home = next((it for it in getattr(getattr(item, "cls", None), "__mro__", ())
                     if name in vars(it)), None)
        file = getattr(sys.modules.get(home.__module__), "__file__", "") if home else str(item.path)
        nodes = failures.nodes_of(file) if file in guard.instructors else [ast.Module([], [])]
        scopes = [it for it in nodes if isinstance(it, ast.ClassDef) and home
                  and it.name == home.__name__] or nodes[:1]
        named = [it for it in scopes[-1].body if getattr(it, "name", "") == name]
        path, found = (file, named) if named else (path, found)
    if not found:
        return path if path in files.own else str(item.path), 0, 0
    return path, (found[-1].decorator_list or found[-1:])[0].lineno, found[-1].end_lineno


def is_skipped(item: Any) -> bool:
    xfail = skipping.evaluate_xfail_marks(item)
    return bool(skipping.evaluate_skip_marks(item) or xfail and not xfail.run
                or has_flag(item, "__unittest_skip__"))


def has_flag(item: Any, name: str) -> bool:
    return any(getattr(getattr(item, it, None), name, False) for it in ("cls", "function"))


def list_tests(items: "list[Any]") -> None:
    for error in files.load_errors.values():
        fields = failures.describe(error)
        if fields["kind"] != "skipped":
            finish(fields.get("trace") or " ".join(fields.values()))
    if files.lacking:
        finish(f"NameError: name {files.lacking[0]!r} is not defined")
    for item in items:
        path, line, last_line = definition(item)
        if path in files.own:
            continue
        weight = getattr(getattr(item, "function", None), "__weight__", None)
        classes = [it.name for it in item.listchain() if isinstance(it, pytest.Class)]
        record("test", id=item.nodeid, suite=".".join(classes), name=item.name,
               file=path[len(files.root):], line=line, last_line=last_line,
               **({} if weight is None else {"weight": weight}),
               **({"skipped": 1} if is_skipped(item) else {}))
    record("done")
    _exit(0)


# Running


def load_failure(test_id: str) -> "dict[str, str] | None":
    """Why the test's file, or a conftest.py above it, did not load."""
    path = files.root + test_id.partition("::")[0]
    for file, error in files.load_errors.items():
        if path == file or path.startswith(re.sub(r"(conftest|__init__)\.py$", "", file)):
            return failures.describe(error, is_loading=True)
    return None


def fail(test_id: str, fields: "dict[str, str]", cpu_us: int = 0, output: str = "") -> None:
    if guard.tampered:
        fields = {"kind": "tampered", "name": guard.tampered[0]}
    record("fail", id=test_id, cpu_us=cpu_us, output=output, **fields)


def finish(problem: str) -> NoReturn:
    if state.is_listing:
        record("broken", message=problem.replace(files.root, "")[-MESSAGE_BYTES:])
    # A missing name among its parameters changes a test's id.
    lack = {"kind": "missing", "name": files.lacking[0]} if files.lacking else {"kind": "absent"}
    for test_id in wanted:
        fail(test_id, load_failure(test_id) or lack)
    _exit(0)  # Nothing that the student's code left for the end may run.


def notice(error: BaseException) -> None:
    """The verdict rests on the exceptions seen here as well as on pytest's reports."""
    was_sound, test.is_sound = test.is_sound, False
    fields = failures.describe(error)
    test.failure = test.failure or fields
    test.is_sound = was_sound and fields["kind"] not in ("skipped", "missing") \
        and not isinstance(error, (SystemExit, KeyboardInterrupt))


def run_test(item: Any, following: Any) -> None:
    request = wanted.pop(item.nodeid)
    vars(test).update(item=item, failure=None, is_sound=True, has_run=False, is_xfail=False,
                      output="")
    vars(files.now).update(is_testing=True, assertion=None, touched=[
        it._name for it in getattr(getattr(item, "callspec", None), "params", {}).values()
        if type(it) is files.Missing])
    # pytest's own account of a failure is slow, and reads the test's source.
    item.repr_failure = item._repr_failure_py = lambda info, **_: failures.shown(info.value, str)
    record("start", id=item.nodeid)
    start_clock(float(request.get("seconds", 0)))
    began = process_time_ns()
    try:
        item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
    except BaseException as error:
        notice(error)
        test.is_sound = False
        with contextlib.suppress(BaseException):
            item.session._setupstate.teardown_exact(following)
    cpu_us = (process_time_ns() - began) // 1000
    guard.check()
    failure = test.failure or {"kind": "skipped"}
    if files.now.touched:
        place = failure if failure["kind"] == "missing" else {}
        failure = {**place, "kind": "missing", "name": files.now.touched[0]}
    elif test.is_sound and test.has_run and (test.is_xfail or not test.failure) \
            and not guard.tampered:
        return record("pass", id=request["id"], token=request["token"], cpu_us=cpu_us)
    fail(request["id"], failure, cpu_us, test.output)


def watch_unittest() -> None:
    """unittest swallows some exceptions, such as a subtest's, before pytest can see them."""
    outcome_class = getattr(unittest.case, "_Outcome")
    run_part = outcome_class.testPartExecutor

    @contextlib.contextmanager
    def part(outcome: Any, *arguments: object, **options: object) -> "Iterator[None]":
        with run_part(outcome, *arguments, **options):
            try:
                yield
            except BaseException as error:
                if outcome.result is test.item:
                    notice(error)
                    test.is_sound &= outcome.expecting_failure <= (
                        test.item.nodeid in expected_to_fail)
                raise

    outcome_class.testPartExecutor = part


# pytest's hooks


def pytest_addoption(parser: Any) -> None:
    # Other plugins read these options of the unused ones.
    parser.addoption("--pdb", dest="usepdb", action="store_true")
    parser.addoption("--trace", action="store_true")


@hook(tryfirst=True)
def pytest_load_initial_conftests(early_config: Any) -> None:
    patterns = ["conftest.py", *early_config.getini("python_files")]
    files.test_files.update(path for path in guard.instructors
                            if any(fnmatch.fnmatch(path, "*/" + it) and (
                                "/" in it or fnmatch.fnmatch(os.path.basename(path), it))
                                for it in patterns))
    guard.keep_secret(files.test_files)
    guard.watch_framework()
    sys.path.insert(0, files.root[:-1])
    gc.freeze()
    gc.enable()
    start_clock(state.seconds)


def pytest_ignore_collect(collection_path: Any) -> "bool | None":
    path = str(collection_path)
    paths = guard.instructors if state.is_listing else {
        files.root + it.partition("::")[0] for it in wanted}
    is_needed = any(it == path or it.startswith(path + "/") for it in paths)
    return None if is_needed or path.endswith("/__init__.py") else True


def pytest_collectstart() -> None:
    pytest.mark._config = None  # It would lead the student's code to all of pytest's objects.
    start_clock(state.seconds)


def pytest_itemcollected(item: Any) -> None:
    files.watch_test_class(getattr(item, "cls", None))
    if has_flag(item, "__unittest_expecting_failure__"):
        expected_to_fail.add(item.nodeid)


def pytest_exception_interact(node: Any, call: Any) -> None:
    if call.when == "collect":
        files.load_errors.setdefault(str(node.path), call.excinfo.value)


@hook(tryfirst=True)
def pytest_runtestloop(session: Any) -> None:
    if state.is_listing:
        list_tests(session.items)
    guard.check()
    items = [it for it in session.items if it.nodeid in wanted and not load_failure(it.nodeid)]
    for item in items:
        if isinstance(item, pytest.Function) and id(item.module) not in files.loaded:
            guard.tampered.append("sys.meta_path")
    for item, following in zip(items, [*items[1:], None]):
        if item.nodeid in wanted:
            run_test(item, following)
    finish("")


@hook(hookwrapper=True, trylast=True)
def pytest_runtest_call() -> "Iterator[None]":
    guard.check()
    guard.phase.in_test = True
    yield
    guard.check()
    guard.phase.in_test = False
    # pytest leaves these for a debugger, and they lead to the test's objects.
    for name in ("last_type", "last_value", "last_traceback", "last_exc"):
        vars(sys).pop(name, None)


@hook(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(call: Any) -> "Iterator[None]":
    if call.excinfo:
        notice(call.excinfo.value)
    yield


def pytest_runtest_logreport(report: Any) -> None:
    is_xfail = hasattr(report, "wasxfail")
    test.is_xfail |= is_xfail
    test.has_run |= is_xfail or report.when == "call"
    test.is_sound &= report.passed or report.skipped and is_xfail
    test.output = report.capstdout + report.capstderr
    if report.failed and not test.failure:
        test.failure = {"kind": "assertion", "message": str(report.longrepr)}


def options(paths: "list[str]") -> "list[str]":
    """Names the instructor's settings, so that pytest looks for no others."""
    found = sorted((it.count("/"), SETTINGS.index(name), it) for it in paths
                   if (name := os.path.basename(it)) in SETTINGS
                   and ("pytest" in name or "pytest" in files.read(it)))
    settings = found[0][2] if found else os.devnull
    return ["-c", settings, "--rootdir", files.root, "--confcutdir", files.root,
            "--basetemp", files.root + "support/tmp", "-qq", "--no-header", "--maxfail=0",
            "--capture=fd",
            *(f"-pno:{it}" for it in UNUSED_PLUGINS),
            *([] if "python_files" in files.read(settings) else ["-opython_files=" + TEST_FILES])]


def main() -> None:
    if not os.path.exists("support/request"):
        print("hello")
        return
    arguments = options(files.install(read_request()))
    state.report = os.open("out/report", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    state.nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(state.nowhere, 1)  # pytest's progress is not the program's output.
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.argv[:], sys.path[:] = ["pytest"], files.library_path
    if not files.is_mentioned("PYTEST_CURRENT_TEST"):
        # It would tell the program the test's parameters, and so perhaps the answer.
        setattr(runner, "_update_current_test_var", lambda *_: None)
    if files.is_mentioned("RecursionError|getrecursionlimit"):
        sys.setrecursionlimit(USUAL_RECURSION_LIMIT)  # The tests mean to reach it.
    for module in (fixtures, runner):
        # A fixture that sys.exit() leaves would be broken for the later tests.
        setattr(module, "TEST_OUTCOME", BaseException)
    watch_unittest()
    guard.keep_secret(["out/report"])
    guard.install([globals(), vars(guard), vars(files), vars(failures), vars(start),
                   vars(quiet_imports)])
    guard.watch(builtins).writes_itself = files.is_mentioned(r"builtins(__|\.__dict__|\))")
    plugin = ModuleType("judge")
    vars(plugin).update((name, it) for name, it in globals().items() if name.startswith("pytest_"))
    sys.stderr = complaints = io.StringIO()
    try:
        pytest.main(arguments, [plugin])
    except BaseException as error:
        files.load_errors[files.root] = error
    finish(complaints.getvalue() or "".join(map(str, files.load_errors.values())))


main()
