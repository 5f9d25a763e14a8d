"""Profiles a Python solution, or tries edits of it. explain/switched_build.hpp has the protocol."""

import array
import os
import signal
import sys
import threading
import time
import types
import typing

import start

STOPPED_STATUS = 124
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
        with open("out/profile", "wb") as file:
            self.work.tofile(file)


def run_to_end(path: str) -> bool:
    status = start.execute(path)
    for thread in threading.enumerate():
        if thread is not threading.current_thread() and not thread.daemon:
            thread.join()
    return not status


def profile(path: str) -> bool:
    profiler = Profiler()
    sys.settrace(profiler.on_call)
    threading.settrace(profiler.on_call)
    ended_well = run_to_end(path)
    sys.settrace(None)
    profiler.save()
    return ended_well


def put(path: str, content: bytes) -> None:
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
        signal.signal(signal.SIGPROF, self.stop)
        # No one reads them, and they are slow to write.
        setattr(start, "report", lambda error: None)

    def stop(self, _signal: int, _frame: object) -> None:
        # It may have caught the first, or be at work in another thread.
        if self.is_running and (self.is_stopped or threading.active_count() > 1):
            os._exit(STOPPED_STATUS)
        if self.is_running:
            self.is_stopped = True
            raise Stopped

    def redirect(self, input_number: str) -> None:
        for number, path, flags in ((0, "support/input" + input_number, os.O_RDONLY),
                                    (1, ".output", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)):
            file = os.open(path, flags)
            if file != number:
                os.dup2(file, number)
                os.close(file)
        sys.stdin = open(0, encoding="utf-8", errors="surrogateescape", closefd=False)
        sys.stdout = open(1, "w", encoding="utf-8", errors="surrogateescape", closefd=False)

    def forget_program(self) -> None:
        sys.path[:] = self.search_path
        for name in set(sys.modules) - self.modules:
            if (getattr(sys.modules[name], "__file__", "") or "").startswith(os.getcwd()):
                del sys.modules[name]

    def outcome(self, input_number: str) -> bytes:
        self.redirect(input_number)
        seconds = setting("JUDGE_MILLISECONDS") / 1000
        self.is_stopped = False
        try:
            self.is_running = True
            signal.setitimer(signal.ITIMER_PROF, seconds, seconds + 0.1)
            ended_well = run_to_end(self.main)
            self.is_running = False
            sys.stdout.flush()
        except (Stopped, OSError, ValueError):
            ended_well = False
        self.is_running = False
        sys.stdout = sys.stderr
        self.forget_program()
        with open(".output", "rb") as file:
            output = file.read(setting("JUDGE_OUTPUT") + 1)
        if self.is_stopped or not ended_well or len(output) > setting("JUDGE_OUTPUT"):
            return b"stopped\n" if self.is_stopped else b"failed\n"
        return b"%d\n" % len(output) + output

    def run(self) -> None:
        with open("support/trials") as trials, open("out/outcomes", "wb", buffering=0) as outcomes:
            for input_number, _edit, *change in map(str.split, trials.readlines()):
                path = self.paths[int(change[0]) if change else 0]
                with open(path, "rb") as file:
                    original = file.read()
                put(path, patched(original, change[1:]))
                outcomes.write(self.outcome(input_number))
                put(path, original)


if __name__ == "__main__":
    del sys.argv[0], sys.path[0], sys.modules["start"]
    sys.setrecursionlimit(setting("JUDGE_MEMORY_MIB") * start.FRAMES_PER_MIB)
    if os.path.exists("support/trials"):
        Batch(sys.argv[0]).run()
    elif not (profile if setting("JUDGE_SITES") else run_to_end)(sys.argv[0]):
        sys.exit(1)
