"""Makes this interpreter a fork server. The sandbox's library forks and confines each run."""

import _thread
import gc
import os
import sys
from _collections_abc import Callable

# Most solutions import some of these, so it is done once. None has a state.
USUAL_MODULES = ["bisect", "collections", "functools", "heapq", "itertools", "math"]
if (3, 12) <= sys.version_info < (3, 14):
    USUAL_MODULES.append("ctypes")  # for start.py
# Looking through more objects than this would take longer than Python's own ending.
MOST_BLOCKS = 20_000


def reopen_standard_streams() -> None:
    """Each remembers what it found at its opening, such as whether its file can seek."""
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        old = getattr(sys, name)
        new = open(number, old.mode, 1 if old.line_buffering else -1, old.encoding, old.errors,
                   newline="\n", closefd=False)
        setattr(getattr(new.buffer, "raw"), "name", old.name)
        setattr(sys, name, new)
        setattr(sys, f"__{name}__", new)


def begin_run(arguments: bytes, preloaded: "set[str]") -> None:
    sys.argv[:] = map(os.fsdecode, arguments.split(b"\0")[:-1])
    reopen_standard_streams()
    if "random" in sys.modules:
        sys.modules["random"].seed()
    if set(os.listdir()) != {"support", "solution.py"}:
        for name in preloaded:  # One of the other files may stand in for it.
            del sys.modules[name]


def has_finalizer(it: object) -> bool:
    """A class counts too, since the collector may not know of its instances."""
    return hasattr(it if issubclass(type(it), type) else type(it), "__del__")


class Ending:
    """Skips the interpreter's shutdown, which is half of a tiny run, where no program can tell."""

    def __init__(self, leave: "Callable[[], object]") -> None:
        self.leave = leave

    def __enter__(self) -> None:
        self.modules = set(sys.modules)
        self.streams = [sys.stdout, sys.stderr]
        self.blocks = sys.getallocatedblocks()
        gc.freeze()  # So the collector lists only the run's own objects.

    def __exit__(self, _kind: object, end: object, _traceback: object) -> None:
        status = end.code if isinstance(end, SystemExit) else 1
        if self.can_be_skipped() and (status is None or type(status) is int and status == 0):
            self.leave()

    def can_be_skipped(self) -> bool:
        """Whether it has only the streams to flush, which this then does."""
        try:
            if (sys.modules.keys() != self.modules or "atexit" in self.modules
                    or _thread._count() or [sys.stdout, sys.stderr] != self.streams
                    or sys.getallocatedblocks() > self.blocks + MOST_BLOCKS
                    or any(map(has_finalizer, gc.get_objects()))):
                return False
            for stream in self.streams:
                stream.flush()
            return True
        except Exception:
            return False
        finally:
            gc.unfreeze()


def serve(library_path: str) -> Ending:
    """Returns once for each run, in a process of its own."""
    if _thread._count():  # A site's start-up code began it, and a fork would lose it.
        sys.exit(1)
    at_start = set(sys.modules)
    for name in USUAL_MODULES:
        __import__(name)
    foreign = __import__("_ctypes")
    library = foreign.dlopen(library_path)
    serve_forks, leave = (foreign.dlsym(library, name) for name in ("judge_serve_forks", "exit"))
    preloaded = sys.modules.keys() - at_start

    with open(foreign.call_function(serve_forks, ()), "rb") as arguments:
        begin_run(arguments.read(), preloaded)
    return Ending(lambda: foreign.call_function(leave, (0,)))
