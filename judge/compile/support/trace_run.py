"""Runs a Python solution and records its steps. explain/trace/recording.hpp has the protocol."""

from __future__ import annotations

import _ast
import atexit
import builtins
import io
import operator
import os
import signal
import sys
import threading
import time
import types
import typing
from _thread import get_ident

import start
import trace_hooks
import trace_values
from trace_values import Heap, Known, Thing, quoted

MOST_DEPTH = 5000
INNER_FRAMES = 32
OUTER_FRAMES = 4
SITES_PER_FILE = 1 << 20
STEPS_PER_CHECK = 256
# For each end of a run. It is counted and not timed, so that every run records the same steps.
MOST_WORK = 900_000
SPARE_FRAMES = 30  # for the tracer's own calls
THREAD_WAIT_S = 0.3
MODULE = "<module>"
NOBODY = 0
exit_now = os._exit


class Input(io.TextIOWrapper):
    """A loop over the usual one forbids tell()."""

    def __next__(self) -> str:  # type: ignore[override]
        line = self.readline()
        if not line:
            raise StopIteration
        return line


class Copier:
    """Stands for sys.stdout while a lab's test calls the student, since pytest takes the output."""

    def __init__(self, stream: Thing, output: int) -> None:
        self._stream, self._output = stream, output

    def __getattr__(self, name: str) -> Thing:
        return getattr(self._stream, name)

    def write(self, text: str) -> Thing:
        count = self._stream.write(text)
        os.write(self._output, str.encode(text, "utf-8", "replace"))
        return count


class Streams:
    def __init__(self) -> None:
        self.is_lab = os.path.exists("support/request")
        old: Thing = sys.stdin
        self.input = Input(old.buffer, old.encoding, old.errors, "\n")
        setattr(self.input, "mode", "r")
        self.old_input = old  # it would close the buffer if it were freed
        sys.stdin = self.input
        setattr(sys, "__stdin__", self.input)
        # Copies, which stay when the program closes its own.
        self.source, self.output = os.dup(0), os.dup(1)
        self.read = 0
        self.may_flush = True

    def start_copying(self) -> None:
        stream: Thing = sys.stdout
        if self.is_lab and type(stream) is not Copier:
            setattr(sys, "stdout", Copier(stream, self.output))

    def stop_copying(self) -> None:
        stream: Thing = sys.stdout
        if type(stream) is Copier:
            sys.stdout = stream._stream

    def bytes_read(self) -> int:
        try:
            # Above the place in the file is the state of the decoder.
            place = self.input.tell() % (1 << 64)
        except (OSError, ValueError, OverflowError):
            place = self.read
        self.read = max(self.read, min(place, os.lseek(self.source, 0, os.SEEK_CUR)))
        return self.read

    def bytes_written(self) -> int:
        held = 0
        for stream in (sys.__stdout__, sys.stdout):
            try:
                if type(stream) is io.TextIOWrapper and self.may_flush:
                    stream.flush()
                elif type(stream) is io.TextIOWrapper and stream is sys.__stdout__:
                    held = stream.buffer.tell() - os.lseek(1, 0, os.SEEK_CUR)
            except (OSError, ValueError):
                pass  # The program closed it.
        return os.fstat(self.output).st_size + held


class Variables:
    """Those of one call, or the globals, as they were last told."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.things: list[Thing] = []
        self.words: dict[str, str] = {}
        self.objects: list[Known] = []

    def update(self, frame: int, now: dict[str, Thing], assigned: list[str], heap: Heap) -> None:
        names, things = list(now), list(now.values())
        heap.work += 2 + len(names) // 4
        if not assigned and names == self.names and all(map(operator.is_, things, self.things)):
            return
        heap.work += len(names)
        self.names, self.things, self.objects = names, things, []
        words = {name: heap.word(thing, self.objects) for name, thing in now.items()
                 if heap.form_of(thing).is_variable}
        heap.records += [f'["drop",{frame},{quoted(it)}]' for it in self.words if it not in words]
        heap.records += [f'["set",{frame},{quoted(name)},{word}]' for name, word in words.items()
                         if self.words.get(name) != word or name in assigned]
        self.words = words


class Call:
    __slots__ = ("frame", "site", "name", "ending", "result", "variables")

    def __init__(self, frame: types.FrameType, site: int, name: str, ending: str) -> None:
        self.frame, self.site, self.name, self.ending = frame, site, name, ending
        self.result: Thing = None
        self.variables: Variables | None = None


def place_of(site: int) -> str:
    return f"{site // SITES_PER_FILE},{site % SITES_PER_FILE}"


def globals_of(module: dict[str, Thing], prefix: str) -> dict[str, Thing]:
    """With what its classes hold, as "Node.count"."""
    found = {}
    for name, thing in list(module.items()):
        if type(name) is not str or name.startswith("__") and name.endswith("__"):
            continue
        found[prefix + name] = thing
        members: Thing = vars(thing) if type(thing) is type else {}
        # What a record's class holds is only the defaults of its fields.
        if members and members.get("__module__") is module.get("__name__") \
                and not members.keys() & {"_fields", "__dataclass_fields__"}:
            found.update({f"{name}.{key}": it for key, it in members.items()
                          if not key.endswith("__")})
    return found


class Recorder:
    """Writes the records of the steps that are asked for."""

    def __init__(self, calls: list[Call], file_count: int) -> None:
        self.calls, self.file_count = calls, file_count
        self.head, self.tail, self.most_bytes = map(int, os.environ["JUDGE_TRACE"].split())
        os.makedirs("support/out", exist_ok=True)
        self.file = os.open("support/out/trace", os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        self.streams = Streams()
        self.records: list[str] = []
        self.heap = Heap(self.records)
        self.modules: list[tuple[dict[str, Thing], str]] = []
        self.globals = Variables()
        self.assigned: list[str] = []
        self.told_io = (0, 0)
        self.told_steps = 0
        self.written = 0
        self.has_finalizers = False

    def add_module(self, names: dict[str, Thing]) -> None:
        if not any(names is it for it, _ in self.modules):
            is_main = self.file_count == 1 or names.get("__name__") == "__main__"
            self.modules.append((names, "" if is_main else f"{names.get('__name__')}."))

    def save(self) -> None:
        text = "".join(it + "\n" for it in self.records).encode("utf-8", "replace")
        self.records.clear()
        self.written += os.write(self.file, text)

    def tell_streams(self, read: int) -> None:
        now = (read, self.streams.bytes_written())
        if now != self.told_io:
            self.told_io = now
            self.records.append(f'["io",{now[0]},{now[1]}]')

    def locals_in_view(self) -> list[tuple[int, dict[str, Thing] | None]]:
        """None for a call whose variables cannot have changed."""
        count = len(self.calls)
        view: list[tuple[int, dict[str, Thing] | None]] = []
        shared: set[str] = set()
        for index in (*range(min(count, OUTER_FRAMES)),
                      *range(max(OUTER_FRAMES, count - INNER_FRAMES), count)):
            call = self.calls[index]
            code = call.frame.f_code
            if call.name == MODULE:
                continue
            if call.variables and index < count - 1 and not code.co_cellvars:
                view.append((index, None))
                continue
            # A variable of an enclosing call is shown there.
            hidden = shared.intersection(code.co_freevars)
            view.append((index, {name: it for name, it in call.frame.f_locals.items()
                                 if name not in hidden}))
            shared.update(code.co_cellvars)
        return view

    def look(self, roots: list[Known]) -> None:
        """Tells what has changed since the last look."""
        assigned, self.assigned = self.assigned, []
        for index, now in reversed(self.locals_in_view()):
            call = self.calls[index]
            call.variables = call.variables or Variables()
            if now is not None:
                code = call.frame.f_code
                is_seen = index == len(self.calls) - 1
                own = [it for it in assigned if it in now and (is_seen or it in code.co_cellvars)]
                assigned = [it for it in assigned if it not in own]
                call.variables.update(index + 1, now, own, self.heap)
            roots += call.variables.objects
        self.look_at_globals(assigned)
        self.heap.look(roots + self.globals.objects)
        if self.has_finalizers or self.heap.looks % 64 == 0:
            self.heap.release_unused()
        self.tell_streams(self.streams.bytes_read())

    def look_at_globals(self, assigned: list[str]) -> None:
        now: dict[str, Thing] = {}
        for names, prefix in self.modules:
            now.update(globals_of(names, prefix))
            if self.calls and self.calls[-1].frame.f_globals is names:
                assigned = [prefix + it for it in assigned]
        self.globals.update(0, now, assigned, self.heap)

    def tell_return(self, call: Call) -> None:
        roots: list[Known] = []
        value = "," + self.heap.word(call.result, roots) if call.ending == "value" else ""
        self.look(roots)
        self.records.append(f'["return","{call.ending}"{value}]')

    def forget(self) -> None:
        self.heap.known.clear()
        self.globals, self.assigned, self.told_io = Variables(), [], (-1, -1)
        for call in self.calls:
            call.variables = None

    def wants(self, step: int, is_on: bool) -> bool:
        """Ends the record of the last step, and says whether this one gets any."""
        if is_on and self.calls:
            self.look([])
        elif is_on and step:
            self.tell_streams(self.told_io[0])  # A driver has printed the result.
        if step == self.tail:
            self.written = self.heap.work = 0
            if step != self.told_steps:
                self.records.append(f'["skip",{step - self.told_steps}]')
                self.records += [f'["frame",{place_of(it.site)},{quoted(it.name)}]'
                                 for it in self.calls]
                if self.calls:
                    self.look([])
        elif self.head <= step < self.tail or self.written > self.most_bytes \
                or self.heap.work > MOST_WORK:
            self.save()
            self.forget()
            return False
        self.told_steps = step + 1
        return True


class Tracer:
    """What the hooks call. It follows one thread at a time, and never makes one wait for long."""

    def __init__(self, file_count: int) -> None:
        self.calls: list[Call] = []
        self.recorder = Recorder(self.calls, file_count)
        self.most_steps = int(os.environ["JUDGE_STEPS"])
        self.most_output = int(os.environ["JUDGE_OUTPUT"])
        self.seconds = int(os.environ["JUDGE_MILLISECONDS"]) / 1000
        self.deadline = 0.0
        self.steps = 0
        self.next_check = 0  # the steps before it are only counted
        self.is_on = True
        self.runs: dict[int, int] = {}
        self.tests: dict[int, list[int]] = {}
        self.turn = threading.Lock()
        self.thread = NOBODY  # that has the turn, unless the tracer itself is at work
        self.base = 0  # the calls that are not that thread's
        self.strangers: set[int] = set()
        self.is_over = False
        self.idle_module: Call | None = None
        self.recursion_limit = 1 << 30

    def quietly(self, work: typing.Callable[..., Thing], *arguments: object) -> Thing:
        """A finalizer that runs meanwhile takes no steps."""
        thread, self.thread = self.thread, NOBODY
        self.strangers.add(thread)
        try:
            return work(*arguments)
        finally:
            self.strangers.discard(thread)
            self.thread = thread

    def check(self) -> bool:
        """Before a step. Says whether it is recorded."""
        step = self.steps
        if step == 0:
            self.deadline = time.process_time() + self.seconds
            signal.setitimer(signal.ITIMER_PROF, self.seconds + 0.3, 0.05)
        if step >= self.most_steps or len(self.calls) >= MOST_DEPTH \
                or step % STEPS_PER_CHECK == 0 and (
                    time.process_time() > self.deadline
                    or os.fstat(self.recorder.streams.output).st_size > self.most_output):
            self.stop()
        if self.is_on or step == self.recorder.tail:
            self.is_on = self.quietly(self.recorder.wants, step, self.is_on)
        ahead = (step - step % STEPS_PER_CHECK + STEPS_PER_CHECK, self.most_steps,
                 self.recorder.tail)
        self.next_check = step + 1 if self.is_on else min(it for it in ahead if it > step)
        return self.is_on

    def line(self, site: int) -> None:
        if self.thread == get_ident():
            if self.steps >= self.next_check and self.check():
                self.recorder.records.append(f'["line",{place_of(site)}]')
                self.recorder.save()
            self.steps += 1
            self.calls[-1].site = site
            self.runs[site] = self.runs.get(site, 0) + 1

    def take_turn(self) -> bool:
        thread = get_ident()
        if thread in self.strangers or self.is_over:
            return False
        if not self.turn.acquire(timeout=THREAD_WAIT_S):
            self.strangers.add(thread)
            return False
        self.thread, self.base = thread, len(self.calls) - bool(self.idle_module)
        return True

    def end_turn(self) -> None:
        if not self.calls:
            self.recorder.streams.stop_copying()
        self.thread = NOBODY
        self.turn.release()

    def open(self, call: Call) -> None:
        if self.thread != get_ident() and not self.take_turn():
            return
        if self.idle_module:
            is_same = call.name == MODULE \
                and call.frame.f_globals is self.idle_module.frame.f_globals
            self.idle_module = None
            if is_same:
                self.calls[-1] = call
                return
            self.close()
        if (self.steps >= self.next_check or len(self.calls) >= MOST_DEPTH) and self.check():
            self.recorder.records.append(f'["call",{place_of(call.site)},{quoted(call.name)}]')
        if not self.calls:
            self.recorder.add_module(call.frame.f_globals)
            if call.name != MODULE:
                self.recorder.streams.start_copying()
        self.steps += 1
        self.calls.append(call)
        if call.name != MODULE:
            self.runs[call.site] = self.runs.get(call.site, 0) + 1

    def close(self) -> None:
        if self.is_on:
            self.quietly(self.recorder.tell_return, self.calls[-1])
        self.calls.pop()

    def enter(self, site: int, name: str, ending: str) -> None:
        frame = sys._getframe(1)
        if len(self.calls) > self.recursion_limit // 4 and is_too_deep(self.recursion_limit):
            raise RecursionError("maximum recursion depth exceeded")
        self.open(Call(frame, site, name, ending))

    def enter_module(self, site: int, has_steps: bool) -> None:
        frame = sys._getframe(1)
        self.recorder.add_module(frame.f_globals)
        if has_steps:
            self.open(Call(frame, site, MODULE, "void"))

    def is_in(self, frame: types.FrameType) -> bool:
        return self.thread == get_ident() and self.calls[-1].frame is frame

    def leave(self) -> None:
        if self.is_in(sys._getframe(1)):
            if len(self.calls) == 1 and self.calls[0].name == MODULE:
                # A driver imports a module statement by statement, so it may go on.
                self.idle_module = self.calls[0]
                if self.is_on:
                    self.quietly(self.recorder.look, [])
                self.end_turn()
            else:
                self.close()
                if len(self.calls) == self.base:
                    self.end_turn()

    def result(self, value: Thing) -> Thing:
        if self.thread == get_ident():
            call = self.calls[-1]
            call.ending, call.result = "value", value
        return value

    def throw(self) -> None:
        if self.is_in(sys._getframe(1)):
            self.calls[-1].ending = "thrown"

    def pause(self, ending: str, value: Thing) -> Thing:
        """Each stretch of a generator is a call, whose result is what it yields."""
        if self.is_in(sys._getframe(1)):
            self.calls[-1].ending, self.calls[-1].result = ending, value
            self.close()
            if len(self.calls) == self.base:
                self.end_turn()
        return value

    def wake(self, site: int, *sent: Thing) -> Thing:
        """After a pause, or at a line of a generator, where an exception may have woken it."""
        frame = sys._getframe(1)
        if not self.is_in(frame):
            self.open(Call(frame, site, frame.f_code.co_name, "void"))
        return sent[0] if sent else self.line(site)

    def assigned(self, names: tuple[str, ...], value: Thing = None) -> Thing:
        if self.is_on and self.thread == get_ident():
            self.recorder.assigned += names
        return value

    def test(self, site: int, outcome: bool) -> bool:
        if self.thread == get_ident():
            if site not in self.tests:
                self.tests[site] = [0, 0]
            self.tests[site][outcome] += 1
            if self.is_on:
                self.recorder.records.append('["test",true]' if outcome else '["test",false]')
        return outcome

    def round(self, site: int, goes_on: bool, names: tuple[str, ...]) -> None:
        if self.thread == get_ident():
            if self.calls[-1].site != site:  # A `finally` came between.
                self.line(site)
            self.test(site, goes_on)
            if self.is_on:
                self.recorder.assigned += names

    def finish(self, is_stopped: bool = False, may_flush: bool = True) -> None:
        if self.is_over:
            return
        self.is_over, self.thread = True, NOBODY
        recorder = self.recorder
        recorder.streams.may_flush = may_flush
        if self.is_on and self.idle_module:
            recorder.tell_return(self.idle_module)
        elif self.is_on and self.steps:
            recorder.look([])
        recorder.streams.bytes_written()
        recorder.records += [f'["runs",{place_of(it)},{count}]' for it, count in self.runs.items()]
        recorder.records += [f'["tests",{place_of(it)},{true},{false}]'
                             for it, (false, true) in self.tests.items()]
        recorder.records.append(f'["end",{self.steps},{str(is_stopped).lower()}]')
        recorder.save()
        if not is_stopped:
            recorder.forget()
            recorder.modules.clear()
            self.calls.clear()
            self.idle_module = None

    def stop(self) -> None:
        self.finish(True)
        exit_now(0)


def is_too_deep(limit: int) -> bool:
    try:
        # This function, the hook and the tracer's start are not there in a plain run.
        sys._getframe(limit + 3)
    except ValueError:
        return False
    return True


def hook_compiler(tracer: Tracer, paths: list[str]) -> None:
    """Every way to load a file ends in compile()."""
    usual: Thing = compile
    numbers = {os.path.abspath(path): number for number, path in enumerate(paths)}

    def hooked(source: Thing, filename: Thing, mode: str, flags: int = 0, *rest: Thing,
               **options: Thing) -> Thing:
        number = numbers.get(os.path.abspath(filename)) if type(filename) is str else None
        if number is not None and mode == "exec" and not flags & _ast.PyCF_ONLY_AST:
            source = usual(source, filename, mode, flags | _ast.PyCF_ONLY_AST, True)
            nodes = start.nodes_in(source)
            tracer.recorder.has_finalizers |= any(getattr(it, "name", "") == "__del__"
                                                  for it in nodes)
            tracer.recorder.streams.may_flush &= not any(map(trace_hooks.goes_round_print, nodes))
            trace_hooks.add_hooks(source, number * SITES_PER_FILE)
        # Else the code would take on this file's imports from the future.
        options.pop("dont_inherit", None)
        return usual(source, filename, mode, flags, True, *rest[1:], **options)

    setattr(builtins, "compile", hooked)


def hook_threads(tracer: Tracer) -> None:
    """While a thread waits for another, that one is followed."""
    usual = threading.Thread.join

    def join(thread: threading.Thread, timeout: float | None = None) -> None:
        if tracer.thread != get_ident() or timeout is not None:
            return usual(thread, timeout)
        base = tracer.base
        tracer.end_turn()
        try:
            usual(thread)
        finally:
            if tracer.take_turn():
                tracer.base = base

    setattr(threading.Thread, "join", join)


def hook_limits(tracer: Tracer) -> None:
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit

    def set_with_room(limit: int) -> None:
        set_limit(limit)
        if limit <= 2 * MOST_DEPTH:
            set_limit(limit + SPARE_FRAMES)
        tracer.recursion_limit = limit

    def exit_at_once(status: int) -> None:
        tracer.finish(may_flush=False)
        exit_now(status)

    def on_time(_signal: int, frame: types.FrameType | None) -> None:
        """For a line that takes no steps and never ends."""
        while frame and frame.f_code.co_filename != on_time.__code__.co_filename:
            frame = frame.f_back
        if not frame or frame.f_code.co_name == MODULE:
            tracer.stop()

    setattr(sys, "setrecursionlimit", set_with_room)
    setattr(sys, "getrecursionlimit", lambda: tracer.recursion_limit
            if tracer.recursion_limit <= 2 * MOST_DEPTH else get_limit())
    setattr(os, "_exit", exit_at_once)
    signal.signal(signal.SIGPROF, on_time)
    atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)


def install() -> Tracer:
    with open("support/files", encoding="utf-8", errors="surrogateescape") as listing:
        paths = listing.read().split("\n")[:-1]
    tracer = Tracer(len(paths))
    setattr(builtins, trace_hooks.TRACER, tracer)
    hook_compiler(tracer, paths)
    hook_threads(tracer)
    hook_limits(tracer)
    atexit.register(tracer.finish)
    return tracer


if __name__ == "__main__":
    del sys.argv[0], sys.path[0]
    # A student's modules may have these names.
    for own in (start, trace_hooks, trace_values):
        del sys.modules[own.__name__]
    if "JUDGE_TRACE" in os.environ:
        install()
    start.run(sys.argv[0])
