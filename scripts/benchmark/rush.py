"""A class hands in just before the deadline, while its pages wait for the results."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from typing import Any

from .figures import Amount, Figure, Timing
from .mazes import WRONG, add_maze_problem, new_solution
from .measure import Failure, percentile
from .serving import PAGE_S, enrol, serving
from .workshop import Row, Workshop

STUDENTS = 300
WINDOW_S = 10
LOOPS = 5
PATIENCE_S = 900


@dataclass
class Rush:
    port: int
    pages: list[float] = field(default_factory=list)
    acknowledgements: list[float] = field(default_factory=list)
    waits: list[float] = field(default_factory=list)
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

    async def submit(self, headers: dict[str, str], source: str) -> Any:
        return json.loads(await self.call(headers, "/api/problems/maze/submissions?name=mine.cpp",
                                          source.encode(), self.acknowledgements))

    async def student(self, headers: dict[str, str], delay: float, source: str,
                      verdict: str) -> None:
        await asyncio.sleep(delay)
        start = time.perf_counter()
        news = await self.submit(headers, source)
        await self.call(headers, news["url"], times=self.pages)
        while news["verdict"] is None:
            news = json.loads(await self.call(
                headers, f"/api/submissions/{news['id']}?after={news['version']}"))
        self.waits.append(time.perf_counter() - start)
        self.judged_right += news["verdict"] == verdict
        await self.call(headers, news["url"], times=self.pages)

    async def visitor(self, headers: dict[str, str]) -> None:
        while len(self.waits) < STUDENTS:
            await self.call(headers, "/", times=self.pages)
            await asyncio.sleep(0.05)

    async def play(self, people: list[dict[str, str]], sources: list[tuple[str, str]]) -> None:
        looper, visitor, *students = people
        for number in range(LOOPS):
            await self.submit(looper, f"int main() {{ for (volatile int i = {number};;) i = 0; }}")
        dice = random.Random(1)
        await asyncio.gather(self.visitor(visitor), *(
            self.student(headers, dice.uniform(0, WINDOW_S), *source)
            for headers, source in zip(students, sources)))


def source_and_verdict(workshop: Workshop, is_wrong: bool) -> tuple[str, str]:
    source = new_solution(workshop).read_text()
    if is_wrong:
        return source + WRONG, "WA"
    return source, "AC"


def play_rush(workshop: Workshop) -> Rush:
    add_maze_problem(workshop, "maze", 30)
    settings = workshop.folder / "problems/maze/problem.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "time_limit_s": 1}))
    workshop.submit("maze", workshop.write("solutions/maze/reference.cpp",
                                           new_solution(workshop).read_text()))
    sources = [source_and_verdict(workshop, number % 3 == 2) for number in range(STUDENTS)]
    with serving(workshop) as server:
        played = Rush(server.port)
        try:
            asyncio.run(asyncio.wait_for(played.play(enrol(server, STUDENTS + 2), sources),
                                         PATIENCE_S))
        except asyncio.TimeoutError:
            if not played.waits:
                raise Failure("no verdict came") from None
    return played


def rush(workshop: Workshop) -> list[Figure]:
    """300 students submit to judge serve within 10 s, and wait for their results"""
    played = play_rush(workshop)
    median = percentile(played.waits, 0.5)
    wait: Figure = Amount("the wait for a verdict, median", median)
    if other := workshop.of_other_judge():
        wait = Timing("the wait for a verdict, median",
                      {"judge": median, "baseline": percentile(play_rush(other).waits, 0.5)}, 0.75)
    return [
        Amount(f"of {STUDENTS}, lost or misjudged", STUDENTS - played.judged_right, 0),
        Amount(f"a page, p99 of {len(played.pages)}", percentile(played.pages, 0.99), PAGE_S),
        Amount("an acknowledgement, p99", percentile(played.acknowledgements, 0.99), PAGE_S),
        wait,
        Amount("the wait for a verdict, longest", max(played.waits)),
    ]


ROWS: dict[str, Row] = {"rush": rush}
