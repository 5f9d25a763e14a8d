"""Starts a Python solution with room for deep recursion, or checks its syntax (--check)."""

# Every test pays for these imports, so slow ones wait until they are needed.
import os
import sys
import types

FRAMES_SHOWN = 8
# Deep enough for a million frames under the usual limit, and shallow enough that endless
# recursion ends as a RecursionError before it ends as a lack of memory.
FRAMES_PER_MIB = 2200


def load(path: str) -> types.CodeType:
    with open(path, "rb") as file:
        source = file.read()
    # Comments in an undeclared encoding, such as GBK, must not stop a program.
    is_declared = b"coding" in b"".join(source.splitlines()[:2])
    text: "str | bytes" = source if is_declared else source.decode("utf-8", "replace")
    code: types.CodeType = compile(text, path, "exec")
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
    traceback.print_exception(type(error), error, frames, chain=False)


def check(paths: "list[str]") -> int:
    try:
        for path in paths:
            load(path)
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
        exec(load(path), module.__dict__)
    except SystemExit as end:
        return end.code
    except BaseException as error:
        report(error)
        return 1
    return 0


def run(path: str) -> None:
    memory_mib = int(os.environ["JUDGE_MEMORY_MIB"])
    sys.setrecursionlimit(memory_mib * FRAMES_PER_MIB)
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
    run(sys.argv[0])
