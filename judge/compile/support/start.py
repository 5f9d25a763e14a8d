"""Starts a Python solution with room for deep recursion, or checks its syntax (--check)."""

# Every test pays for these imports, so slow ones wait until they are needed.
import _ast
import builtins
import os
import sys

if __name__ == "__main__" and not sys.flags.isolated:
    del sys.path[0]  # This folder, where a test's files may lie too.

import types

SUPPORT = os.path.dirname(os.path.abspath(__file__))
IMPORTING_CALLS = ("__import__", "import_module", "reload")
FRAMES_SHOWN = 8
# Deep enough for a million frames under the usual limit, and shallow enough that endless
# recursion ends as a RecursionError before it ends as a lack of memory.
FRAMES_PER_MIB = 2200
# Python 3.13 frees nested objects by recursion as deep as this allows, so there it stays lower.
C_CALLS_PER_MIB = 1000 if sys.version_info >= (3, 13) else 4 * FRAMES_PER_MIB


def text_of(path: str) -> "str | bytes":
    with open(path, "rb") as file:
        source = file.read()
    # Comments in an undeclared encoding, such as GBK, must not stop a program.
    is_declared = b"coding" in b"".join(source.splitlines()[:2])
    return source if is_declared else source.decode("utf-8", "replace")


def parse(path: str) -> _ast.Module:
    tree = compile(text_of(path), path, "exec", _ast.PyCF_ONLY_AST)
    assert isinstance(tree, _ast.Module)
    return tree


def nodes_in(root: _ast.AST) -> "list[_ast.AST]":
    nodes = [root]
    for node in nodes:
        for field in vars(node).values():
            nodes += [it for it in (field if type(field) is list else [field])
                      if isinstance(it, _ast.AST)]
    return nodes


def names_in(root: _ast.AST) -> "set[str]":
    return {node.id for node in nodes_in(root) if isinstance(node, _ast.Name)}


def is_machinery(path: str) -> bool:
    return "importlib" in path or os.path.dirname(os.path.abspath(path)) == SUPPORT


def importer() -> types.FrameType:
    frame = sys._getframe()
    while frame.f_back and is_machinery(frame.f_code.co_filename):
        frame = frame.f_back
    return frame


def is_imported_to_run() -> bool:
    """Whether the present import is made for what the module does, and not for what it defines."""
    frame = importer()
    path = frame.f_code.co_filename
    if "runpy" in path or {type(builtins.input), type(builtins.print)} != {type(len)} \
            or {type(sys.stdin).__name__, type(sys.stdout).__name__} & {"StringIO", "MagicMock"}:
        return True
    tree = parse(path) if os.path.isfile(path) else _ast.Module([], [])
    for node in nodes_in(tree):
        if isinstance(node, _ast.Import) and node.lineno == frame.f_lineno:
            return not names_in(tree) & {it.asname or it.name.split(".")[0] for it in node.names}
        if isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Call) \
                and node.lineno == frame.f_lineno:
            callee = node.value.func
            return getattr(callee, "attr", getattr(callee, "id", "")) in IMPORTING_CALLS
    return False


def starts_main(statement: _ast.stmt) -> bool:
    return isinstance(statement, _ast.Expr) and "main" in names_in(statement)


def compiled(path: str) -> types.CodeType:
    code: types.CodeType = compile(text_of(path), path, "exec")
    return code


def load(path: str) -> types.CodeType:
    """A student's module that is being imported, less any call of main() that nobody wants."""
    code = compiled(path)
    if "main" in code.co_names and not is_imported_to_run():
        tree = parse(path)
        tree.body = [statement for statement in tree.body if not starts_main(statement)]
        code = compile(tree, path, "exec")
    return code


def report(error: BaseException) -> None:
    import traceback

    # Formatting a million frames would take longer than the run.
    frames = error.__traceback__.tb_next if error.__traceback__ else None
    ahead, depth = frames, 0
    while frames and ahead:
        ahead, depth = ahead.tb_next, depth + 1
        if depth > FRAMES_SHOWN:
            frames = frames.tb_next
    ahead = frames
    while ahead and ahead.tb_next:
        if is_machinery(ahead.tb_next.tb_frame.f_code.co_filename):
            ahead.tb_next = ahead.tb_next.tb_next
        else:
            ahead = ahead.tb_next
    traceback.print_exception(type(error), error, frames, chain=False)


def check(paths: "list[str]") -> int:
    try:
        for path in paths:
            compiled(path)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        import traceback

        sys.stderr.writelines(traceback.format_exception_only(type(error), error))
        return 1
    return 0


def print_at_once() -> None:
    """Lets the judge see which part of the output came before a read."""
    import io

    raw = io.FileIO(1, "w", closefd=False)
    sys.stdout = io.TextIOWrapper(raw, sys.stdout.encoding, sys.stdout.errors, write_through=True)


def execute(path: str) -> "str | int | None":
    module = types.ModuleType("__main__")
    module.__file__ = path
    sys.modules["__main__"] = module
    if "JUDGE_NAME" in os.environ:
        sys.argv[0] = os.environ["JUDGE_NAME"] + ".py"
    if "JUDGE_PROMPTS" in os.environ:
        print_at_once()
    sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    if path.startswith("./"):
        # It is one of several files. An IDE may have had any of their folders on the path.
        sys.path += sorted(os.path.abspath(folder) for folder, _, _ in os.walk(".")
                           if folder != "./support")
    try:
        exec(compiled(path), module.__dict__)
    except SystemExit as end:
        return end.code
    except BaseException as error:
        report(error)
        return 1
    return 0


def allow_deep_c_calls(most: int) -> None:
    """Python 3.12 and 3.13 have no setting for recursion through C, as by `lru_cache` or `sum`."""
    import _thread
    import ctypes

    thread_state = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThreadState_Get", ctypes.pythonapi))

    def lift() -> None:
        # In a thread's state, the count of those calls follows the limit on all calls.
        fields = (ctypes.c_int * 16).from_address(thread_state())
        if sys.getrecursionlimit() in fields[:-1]:
            fields[fields[:].index(sys.getrecursionlimit()) + 1] = most

    def lift_in_threads_of(name: str) -> None:
        start = getattr(_thread, name)

        def start_lifted(function: types.FunctionType, *rest: object, **options: object) -> object:
            def lifted(*arguments: object, **keywords: object) -> None:
                try:
                    lift()
                except Exception:
                    pass  # A lab keeps ctypes from a student's threads.
                function(*arguments, **keywords)

            return start(lifted, *rest, **options)

        setattr(_thread, name, start_lifted)
        # Some releases of ctypes import threading, which keeps the function under its own name.
        if hasattr(sys.modules.get("threading"), "_" + name):
            setattr(sys.modules["threading"], "_" + name, start_lifted)

    lift()
    for name in {"start_new_thread", "start_joinable_thread"} & vars(_thread).keys():
        lift_in_threads_of(name)


def prepare(path: str, memory_mib: int) -> None:
    sys.setrecursionlimit(memory_mib * FRAMES_PER_MIB)
    if (3, 12) <= sys.version_info < (3, 14):
        try:
            allow_deep_c_calls(memory_mib * C_CALLS_PER_MIB)
        except (ImportError, AttributeError):
            pass  # It was built without ctypes.
    if path.startswith("./") and os.path.exists(SUPPORT + "/imported"):
        hook: "dict[str, types.FunctionType]" = {}
        exec(compiled(SUPPORT + "/quiet_imports.py"), hook)
        hook["install"](types.SimpleNamespace(**globals()))


def run(path: str) -> None:
    memory_mib = int(os.environ["JUDGE_MEMORY_MIB"])
    prepare(path, memory_mib)
    if sys.version_info >= (3, 11):
        sys.exit(execute(path))
    # Older versions use the C stack for every call, and a thread's is free of `ulimit -s`.
    import threading

    status: "list[str | int | None]" = []
    threading.stack_size(2 * memory_mib << 20)
    thread = threading.Thread(target=lambda: status.append(execute(path)))
    thread.start()
    thread.join()
    sys.exit(status[0])


if __name__ == "__main__":
    del sys.argv[0]
    if sys.argv[0] == "--check":
        sys.exit(check(sys.argv[1:]))
    if sys.argv[0] != "--serve":
        run(sys.argv[0])
    server: "dict[str, types.FunctionType]" = {}
    exec(compiled(SUPPORT + "/fork_server.py"), server)
    with server["serve"](sys.argv[1]):
        run(sys.argv[0])
