"""A class hands in just before the deadline, while its pages wait for the results."""

import asyncio
import json
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from .figures import Amount, Figure, Timing
from .mazes import (WRONG, add_large_mazes, add_maze_problem, new_java_solution,
                    new_python_solution, new_solution)
from .measure import Failure, percentile
from .serving import PAGE_S, enrol, serving
from .workshop import Row, Workshop

STUDENTS = 300
STUDENTS_WITH_LARGE_TESTS = 60
WINDOW_S = 10
LOOPS = 5
PATIENCE_S = 900


@dataclass(frozen=True)
class Work:
    name: str
    source: str
    verdict: str


def work_of(source: Path, verdict: str) -> Work:
    text = source.read_text()
    wrong = {".cpp": text + WRONG, ".py": text + "print(7)\n",
             ".java": text.replace("println(", "println(7 + ")}
    return Work(source.name, {"AC": text, "WA": wrong[source.suffix], "CE": text + "oops"}[verdict],
                verdict)


@dataclass
class Rush:
    port: int
    pages: list[float] = field(default_factory=list)
    acknowledgements: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
    waits_for_failure: list[float] = field(default_factory=list)
    judged_right: int = 0

    async def call(self, headers: dict[str, str], path: str, body: bytes = b"",
                   times: list[float] | None = None) -> bytes:
        start = time.perf_counter()
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}",
                 "Connection: close", f"Content-Length: {len(body)}",
                 *(f"{name}: {value}" for name, value in headers.items())]
        writer.write("\r\n".join(lines).encode() + b"\r\n\r\n" + body)
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 20"):
            raise Failure(f"{path} gave {head[:40]!r}: {content[:200]!r}")
        if times is not None:
            times.append(time.perf_counter() - start)
        return content

    async def submit(self, headers: dict[str, str], name: str, source: str) -> Any:
        return json.loads(await self.call(headers, f"/api/problems/maze/submissions?name={name}",
                                          source.encode(), self.acknowledgements))

    async def student(self, headers: dict[str, str], delay: float, work: Work) -> None:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        news = await self.submit(headers, work.name, work.source)
        await self.call(headers, news["url"], times=self.pages)
        knows = work.verdict == "AC"
        while news["verdict"] is None:
            news = json.loads(await self.call(
                headers, f"/api/submissions/{news['id']}?after={news['version']}"))
            if not knows and work.verdict in (it["verdict"] for it in [news, *news["tests"]]):
                knows = True
                self.waits_for_failure.append(time.perf_counter() - start)
        self.waits.append(time.perf_counter() - start)
        self.judged_right += news["verdict"] == work.verdict
        await self.call(headers, news["url"], times=self.pages)

    async def visitor(self, headers: dict[str, str], students: int) -> None:
        while len(self.waits) < students:
            await self.call(headers, "/", times=self.pages)
            await asyncio.sleep(0.05)

    async def play(self, people: list[dict[str, str]], works: list[Work]) -> None:
        looper, visitor, *students = people
        for number in range(LOOPS):
            await self.submit(looper, "loop.cpp",
                              f"int main() {{ for (volatile int i = {number};;) i = 0; }}")
        dice = random.Random(1)
        await asyncio.gather(self.visitor(visitor, len(works)), *(
            self.student(headers, dice.uniform(0, WINDOW_S), work)
            for headers, work in zip(students, works)))


def play(workshop: Workshop, works: list[Work]) -> Rush:
    workshop.submit("maze", workshop.write("solutions/maze/reference.cpp",
                                           new_solution(workshop).read_text()))
    with serving(workshop) as server:
        played = Rush(server.port)
        try:
            asyncio.run(asyncio.wait_for(played.play(enrol(server, len(works) + 2), works),
                                         PATIENCE_S))
        except asyncio.TimeoutError:
            if not played.waits:
                raise Failure("no verdict came") from None
    return played


def play_in_three_languages(workshop: Workshop) -> Rush:
    add_maze_problem(workshop, "maze", 30, time_limit_s=1)
    makers: list[Callable[[Workshop], Path]] = [new_solution, new_python_solution,
                                                new_java_solution]
    for make in makers:
        workshop.submit("maze", make(workshop))
    verdicts = ("AC", "AC", "WA")
    return play(workshop, [work_of(makers[number % 3](workshop), verdicts[number // 3 % 3])
                           for number in range(STUDENTS)])


def play_with_large_tests(workshop: Workshop) -> Rush:
    add_large_mazes(workshop, "maze")
    return play(workshop, [work_of(new_solution(workshop), ("AC", "WA", "AC", "CE")[number % 4])
                           for number in range(STUDENTS_WITH_LARGE_TESTS)])


def median_wait(work: str, own: list[float], other: list[float] | None,
                target: float | None) -> Figure:
    if other is None:
        return Amount(work, percentile(own, 0.5))
    return Timing(work, {"judge": percentile(own, 0.5), "baseline": percentile(other, 0.5)}, target)


def rush(workshop: Workshop) -> list[Figure]:
    """300 students submit to judge serve within 10 s, and wait for their results"""
    played = play_in_three_languages(workshop)
    other = workshop.of_other_judge()
    baseline = play_in_three_languages(other) if other else None
    return [
        Amount(f"of {STUDENTS}, lost or misjudged", STUDENTS - played.judged_right, 0),
        Amount(f"a page, p99 of {len(played.pages)}", percentile(played.pages, 0.99), PAGE_S),
        Amount("an acknowledgement, p99", percentile(played.acknowledgements, 0.99), PAGE_S),
        median_wait("the wait for a verdict, median", played.waits,
                    baseline.waits if baseline else None, 0.7),
        Amount("the wait for a verdict, longest", max(played.waits)),
    ]


def rush_with_large_tests(workshop: Workshop) -> list[Figure]:
    """the same with 60 students and large tests; the wait to learn of a failure"""
    played = play_with_large_tests(workshop)
    other = workshop.of_other_judge()
    baseline = play_with_large_tests(other) if other else None
    return [
        Amount(f"of {STUDENTS_WITH_LARGE_TESTS}, lost or misjudged",
               STUDENTS_WITH_LARGE_TESTS - played.judged_right, 0),
        median_wait("to learn of CE or a failed sample, median", played.waits_for_failure,
                    baseline.waits_for_failure if baseline else None, None),
        median_wait("the wait for a verdict, median", played.waits,
                    baseline.waits if baseline else None, None),
    ]


ROWS: dict[str, Row] = {"rush": rush, "rush-large": rush_with_large_tests}
