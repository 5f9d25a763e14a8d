"""A course and a cache in a temporary folder, and the judge that works on them."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from .figures import Figure
from .measure import Command, Run, run

REPOSITORY = Path(__file__).resolve().parents[2]
PROGRAMS = Path(__file__).resolve().parent / "programs"


class Workshop:
    def __init__(self, folder: Path, judge: Path, rounds: int, students: int,
                 other_judge: Path | None = None) -> None:
        self.folder = folder
        self.rounds = rounds
        self.students = students
        self.isolations: set[str] = set()
        self.program = judge
        self._other_judge = other_judge
        self._cache = folder / "cache"
        os.environ["JUDGE_CACHE_DIR"] = str(self._cache)
        for name in ("JUDGE_ROOT", "JUDGE_CACHE_MIB", "GITHUB_ACTIONS"):
            os.environ.pop(name, None)

    def of_other_judge(self) -> "Workshop | None":
        """From here on, the cache is that one's."""
        if self._other_judge is None:
            return None
        return Workshop(self.folder / "other", self._other_judge, self.rounds, self.students)

    def write(self, name: str | Path, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def add_problem(self, problem: str, **settings: object) -> Path:
        """Returns the folder for its tests."""
        self.write(f"problems/{problem}/problem.json", json.dumps(
            {"schema": 1, "title": problem, "time_limit_s": 20, "memory_limit_mib": 256,
             **settings}))
        self.tests_of(problem).mkdir(parents=True)
        return self.tests_of(problem)

    def tests_of(self, problem: str) -> Path:
        return self.folder / "testcases" / problem

    def build(self, source: Path) -> Path:
        """Compiles as one would by hand, so the program is linked dynamically."""
        program = self.folder / source.stem
        self.run(["gcc" if source.suffix == ".c" else "g++", "-O2", "-o", program, source])
        return program

    def empty_cache(self) -> None:
        if self._cache.exists():
            shutil.rmtree(self._cache)

    def run(self, command: Command) -> Run:
        return run(command, self.folder)

    def judge(self, *arguments: str | Path, status: int = 0, watch_memory: bool = False) -> Run:
        done = run([self.program, *arguments], self.folder, status=status,
                   watch_memory=watch_memory)
        if "--json" in arguments:
            report = json.loads(done.output)
            results = report.get("solutions", [report])
            self.isolations.update(result["isolation"] for result in results)
        return done

    def start_judge(self, *arguments: str | Path) -> "subprocess.Popen[bytes]":
        return subprocess.Popen([self.program, *arguments], cwd=self.folder,
                                stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)

    def submit(self, problem: str, source: Path, *options: str, status: int = 0,
               watch_memory: bool = False) -> Run:
        return self.judge("submit", problem, source, "--json", *options, status=status,
                          watch_memory=watch_memory)


# Its docstring is its line in --help.
Row = Callable[[Workshop], list[Figure]]
