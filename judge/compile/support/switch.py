"""Profiles a Python solution, or tries edits of it. explain/switched_build.hpp has the protocol."""

import array
import io
import os
import signal
import sys
import threading
import time
import types
import typing

import start

STOPPED_STATUS = 124
OUTPUT = "support/output"
Tracer = typing.Callable[[types.FrameType, str, typing.Any], typing.Any]


class Stopped(BaseException):
    """The trial has used up its time."""


def setting(name: str) -> int:
    return int(os.environ.get(name, "0"))


def own_files() -> "list[tuple[int, str]]":
    """The number of each file's line 0 among the sites, and its path."""
    with open("support/files", encoding="utf-8", errors="surrogateescape") as listing:
        return [(int(line.split(" ")[0]), line.split(" ", 1)[1][:-1]) for line in listing]


class Profiler:
    def __init__(self) -> None:
        self.first_sites = {os.path.abspath(path): first for first, path in own_files()}
        self.tracers: "dict[str, Tracer | None]" = {}
        self.work = array.array("q", bytes(16 * setting("JUDGE_SITES")))
        self.current = 0
        self.since = time.perf_counter_ns()
        self.end = self.since + setting("JUDGE_MILLISECONDS") * 1000000

    def on_call(self, frame: types.FrameType, _event: str, _value: object) -> "Tracer | None":
        name = frame.f_code.co_filename
        if name not in self.tracers:
            first = self.first_sites.get(os.path.abspath(name))
            self.tracers[name] = None if first is None else self.tracer_for(first)
        return self.tracers[name]

    def tracer_for(self, first_site: int) -> Tracer:
        def on_line(frame: types.FrameType, event: str, _value: object) -> Tracer:
            if event == "line":
                self.work[self.current + 1] += time.perf_counter_ns() - self.since
                self.current = 2 * (first_site + frame.f_lineno)
                self.work[self.current] += 1
                self.since = time.perf_counter_ns()
                if self.since > self.end:
                    self.save()
                    os._exit(STOPPED_STATUS)
            return on_line

        return on_line

    def save(self) -> None:
        self.work[self.current + 1] += time.perf_counter_ns() - self.since
        with open("support/out/profile", "wb") as file:
            self.work.tofile(file)


def run_to_end(path: str) -> int:
    status = start.execute(path)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    return status % 256 if isinstance(status, int) else int(status is not None)


def profile(path: str) -> int:
    profiler = Profiler()
    sys.settrace(profiler.on_call)
    threading.settrace(profiler.on_call)
    status = run_to_end(path)
    sys.settrace(None)
    profiler.save()
    return status


def content_of(path: str, most: int = -1) -> bytes:
    with open(path, "rb") as file:
        return file.read(most)


def working_files() -> "set[str]":
    return {os.path.join(folder, name) for folder, _, names in os.walk(".") for name in names
            if not (folder + "/").startswith("./support/")}


class TypedInput(io.RawIOBase):
    """Hands out a line at a time, as the judge does, and notes how much was printed by then."""

    def __init__(self, text: bytes) -> None:
        self.rest = io.BytesIO(text)
        self.is_at_line_start = True
        self.pauses: "list[int]" = []

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: typing.Any) -> int:
        if self.is_at_line_start:
            self.pauses.append(os.fstat(1).st_size)
        line = self.rest.readline(len(buffer))
        self.is_at_line_start = line.endswith(b"\n")
        buffer[:len(line)] = line
        return len(line)


def put(path: str, content: bytes) -> None:
    if os.path.lexists(path):
        os.remove(path)
    with open(path, "wb") as file:
        file.write(content)


def patched(text: bytes, patches: "list[str]") -> bytes:
    for at in range(len(patches) - 3, -1, -3):
        offset, size = int(patches[at]), int(patches[at + 1])
        text = text[:offset] + bytes.fromhex(patches[at + 2][1:]) + text[offset + size:]
    return text


class Batch:
    def __init__(self, main: str) -> None:
        self.main = main
        self.paths = [path for _, path in own_files()]
        self.modules = set(sys.modules)
        self.search_path = list(sys.path)
        self.is_stopped = False
        self.is_running = False
        self.has_crashed = False
        self.arguments = list(sys.argv)
        self.wanted = [os.fsdecode(name) for name in content_of("support/wanted").split(b"\0")[:-1]]
        self.uses_files = "JUDGE_NAME" in os.environ
        self.files = {path: content_of(path) for path in working_files()} if self.uses_files else {}
        signal.signal(signal.SIGPROF, self.stop)
        # No one reads them, and they are slow to write.
        setattr(start, "report", lambda error: setattr(self, "has_crashed", True))

    def stop(self, _signal: int, _frame: object) -> None:
        # It may have caught the first, or be at work in another thread.
        if self.is_running and (self.is_stopped or threading.active_count() > 1):
            os._exit(STOPPED_STATUS)
        if self.is_running:
            self.is_stopped = True
            raise Stopped

    def redirect(self, input_number: str) -> "list[int]":
        """Gives the list that will hold the pauses."""
        for number, path, flags in ((0, "support/input" + input_number, os.O_RDONLY),
                                    (1, OUTPUT, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)):
            file = os.open(path, flags)
            if file != number:
                os.dup2(file, number)
                os.close(file)
        sys.stdin = open(0, encoding="utf-8", errors="surrogateescape", closefd=False)
        sys.stdout = open(1, "w", encoding="utf-8", errors="surrogateescape", closefd=False)
        if "JUDGE_PROMPTS" not in os.environ:
            return []
        typed = TypedInput(content_of("support/input" + input_number))
        sys.stdin = io.TextIOWrapper(io.BufferedReader(typed), "utf-8", "surrogateescape")
        return typed.pauses

    def restore_files(self) -> None:
        for path in working_files() - set(self.files):
            os.remove(path)
        for path, content in self.files.items():
            if not os.path.isfile(path) or content_of(path, len(content) + 1) != content:
                put(path, content)

    def forget_program(self) -> None:
        if self.uses_files:
            # As at a real exit, this closes the files that it left open.
            vars(sys.modules["__main__"]).clear()
        sys.argv[:] = self.arguments
        sys.path[:] = self.search_path
        for name in set(sys.modules) - self.modules:
            if (getattr(sys.modules[name], "__file__", "") or "").startswith(os.getcwd()):
                del sys.modules[name]

    def outcome(self, input_number: str) -> bytes:
        pauses = self.redirect(input_number)
        seconds = setting("JUDGE_MILLISECONDS") / 1000
        self.is_stopped = self.has_crashed = False
        status = 0
        try:
            self.is_running = True
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds + 0.1)
            status = run_to_end(self.main)
            self.is_running = False
            sys.stdout.flush()
        except (Stopped, OSError, ValueError):
            self.has_crashed = True
        self.is_running = False
        sys.stdout = sys.stderr
        self.forget_program()
        most = setting("JUDGE_OUTPUT")
        texts = [content_of(path, most + 1) if os.path.isfile(path) else None
                 for path in [OUTPUT, *self.wanted]]
        sizes = [-1 if text is None else len(text) for text in texts]
        if self.is_stopped or self.has_crashed or max(sizes) > most:
            return b"stopped\n" if self.is_stopped else b"failed\n"
        head = " ".join(map(str, [status, *sizes, *pauses]))
        return head.encode() + b"\n" + b"".join(filter(None, texts))

    def run(self) -> None:
        with open("support/out/outcomes", "wb", buffering=0) as outcomes:
            for trial in content_of("support/trials").decode().splitlines():
                input_number, _edit, *change = trial.split()
                path = self.paths[int(change[0]) if change else 0]
                original = content_of(path)
                put(path, patched(original, change[1:]))
                outcomes.write(self.outcome(input_number))
                put(path, original)
                if self.uses_files:
                    self.restore_files()


if __name__ == "__main__":
    del sys.argv[0], sys.path[0], sys.modules["start"]
    start.prepare(sys.argv[0], setting("JUDGE_MEMORY_MIB"))
    if os.path.exists("support/trials"):
        Batch(sys.argv[0]).run()
    else:
        sys.exit((profile if setting("JUDGE_SITES") else run_to_end)(sys.argv[0]))
