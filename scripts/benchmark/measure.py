"""Running commands against the clock."""

import contextlib
import ctypes
import math
import os
import re
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]
Sampler = Callable[[], float]  # does the work once, and returns its seconds

PR_SET_CHILD_SUBREAPER = 36


class Failure(Exception):
    """The work went wrong, so its time means nothing."""


@dataclass(frozen=True)
class Run:
    seconds: float
    output: bytes
    peak_mib: float  # 0 unless it was watched


def adopt_orphans() -> None:
    """Makes what a command leaves in the background our child, so that run() can wait for it."""
    libc = ctypes.CDLL(None, use_errno=True)
    if libc.prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0))) != 0:
        raise OSError(ctypes.get_errno(), "prctl")


def wait_for_orphans() -> None:
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


def memory_kib(pid: int, kind: str) -> int:
    found = re.search(rf"^{kind}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text(), re.MULTILINE)
    return int(found[1]) if found else 0


def watch_peak_mib(process: "subprocess.Popen[bytes]") -> float:
    """Polls, since the figure that wait4() gives covers the children too."""
    peak_kib = 0
    while process.poll() is None:
        peak_kib = memory_kib(process.pid, "VmHWM") or peak_kib
        time.sleep(0.0005)
    if peak_kib == 0:
        raise Failure("/proc gave no VmHWM")
    return peak_kib / 1024


def run(command: Command, folder: Path, *, status: int = 0, watch_memory: bool = False) -> Run:
    """Times a command. Its background work is waited for off the clock, to spare the next one."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=output,
                              stderr=errors) as process:
            peak_mib = watch_peak_mib(process) if watch_memory else 0
        seconds = time.perf_counter() - start
        wait_for_orphans()
        output.seek(0)
        errors.seek(0)
        if process.returncode != status:
            words = (output.read(2000) + errors.read(2000)).decode(errors="replace")
            raise Failure(f"{shlex.join(map(str, command))} exited with {process.returncode}, "
                          f"not {status}:\n{words}")
        return Run(seconds, output.read(), peak_mib)


def interleave(samplers: Mapping[str, Sampler], rounds: int) -> dict[str, float]:
    """Medians. Each round samples all once, starting one further on, so drift hits all alike."""
    names = list(samplers)
    samples: dict[str, list[float]] = {name: [] for name in names}
    for first in range(rounds):
        for turn in range(len(names)):
            name = names[(first + turn) % len(names)]
            samples[name].append(samplers[name]())
    return {name: statistics.median(times) for name, times in samples.items()}


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]
