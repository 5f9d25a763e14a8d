"""A GoogleTest lab, from a source that the judge has never seen to its verdict."""

import uuid
from pathlib import Path

from .figures import Figure, Timing
from .measure import interleave
from .workshop import Row, Workshop

BY_HAND = 'g++ -I. -o by-hand "$1" -lgtest_main -lgtest -pthread && ./by-hand >/dev/null'


def lab(workshop: Workshop) -> list[Figure]:
    """a new solution of a GoogleTest lab, against g++ and a run"""
    (workshop.folder / "problems").mkdir()
    workshop.judge("problem", "new", "lab", "--kind", "gtest")
    manifest = workshop.folder / "problems/lab/problem.json"
    manifest.write_text(manifest.read_text().replace('"check_memory": true,', ""))
    reference = (workshop.folder / "solutions/lab/reference.h").read_text()

    def new_solution() -> Path:
        path = workshop.folder / "stack.h"
        path.write_text(f"{reference}inline int new_{uuid.uuid4().hex};\n")
        return path

    def by_hand() -> float:
        new_solution()
        return workshop.run(["sh", "-c", BY_HAND, "sh", "problems/lab/driver/tests.cpp"]).seconds

    def submit() -> float:
        return workshop.submit("lab", new_solution()).seconds

    submit()
    workshop.judge("cache", "warm")
    seconds = interleave({"judge": submit, "baseline": by_hand}, workshop.rounds)
    return [Timing("new solution of a GoogleTest lab", seconds, 0.60)]


ROWS: dict[str, Row] = {"lab": lab}
