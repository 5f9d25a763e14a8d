"""A class hands in just before the deadline, while its pages wait for the results."""

import asyncio
import contextlib
import hashlib
import json
import math
import random
import secrets
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .figures import Amount, Figure
from .mazes import add_maze_problem, new_solution
from .measure import Failure
from .workshop import Row, Workshop

STUDENTS = 300
WINDOW_S = 10
LOOPS = 5
PAGE_S = 0.2
PATIENCE_S = 900
SESSION, TOKEN = 0, 1


@contextlib.contextmanager
def serving(workshop: Workshop) -> Iterator[tuple[int, Path]]:
    """Gives the port and the database."""
    with workshop.start_judge("serve", "--port", "0", "--json") as server:
        try:
            assert server.stdout is not None
            announced = json.loads(server.stdout.readline() or "{}")
            if "url" not in announced:
                raise Failure(f"judge serve did not start: {announced}")
            yield urlsplit(announced["url"]).port or 0, Path(announced["data"]) / "judge.db"
        finally:
            server.terminate()


def enrol(database: Path, count: int) -> list[dict[str, str]]:
    """Returns the headers that sign each student in, to the pages and to the API."""
    students = []
    with contextlib.closing(sqlite3.connect(database)) as connection, connection:
        for number in range(count):
            user = connection.execute(
                "INSERT INTO users (login, name, role, password_hash) VALUES (?, ?, 0, '')",
                (f"s{number}", f"Student {number}")).lastrowid
            secret = {kind: secrets.token_hex(32) for kind in (SESSION, TOKEN)}
            for kind, text in secret.items():
                digest = hashlib.blake2b(text.encode(), digest_size=32).hexdigest()
                connection.execute("INSERT INTO credentials VALUES (?, ?, ?, ?)",
                                   (digest, kind, user, 2**62))
            students.append({"Cookie": f"judge_session={secret[SESSION]}",
                             "Authorization": f"Bearer {secret[TOKEN]}"})
    return students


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


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1]


def source_and_verdict(workshop: Workshop, is_wrong: bool) -> tuple[str, str]:
    source = new_solution(workshop).read_text()
    if is_wrong:
        return source + "static const bool kStray = bool(std::cout << 7);\n", "WA"
    return source, "AC"


def rush(workshop: Workshop) -> list[Figure]:
    """300 students submit to judge serve within 10 s, and wait for their results"""
    add_maze_problem(workshop, "maze", 30)
    settings = workshop.folder / "problems/maze/problem.json"
    settings.write_text(json.dumps({**json.loads(settings.read_text()), "time_limit_s": 1}))
    workshop.submit("maze", workshop.write("solutions/maze/reference.cpp",
                                           new_solution(workshop).read_text()))
    sources = [source_and_verdict(workshop, number % 3 == 2) for number in range(STUDENTS)]
    with serving(workshop) as (port, database):
        played = Rush(port)
        try:
            asyncio.run(asyncio.wait_for(played.play(enrol(database, STUDENTS + 2), sources),
                                         PATIENCE_S))
        except asyncio.TimeoutError:
            if not played.waits:
                raise Failure("no verdict came") from None
    return [
        Amount(f"of {STUDENTS}, lost or misjudged", STUDENTS - played.judged_right, 0),
        Amount(f"a page, p99 of {len(played.pages)}", percentile(played.pages, 0.99), PAGE_S),
        Amount("an acknowledgement, p99", percentile(played.acknowledgements, 0.99), PAGE_S),
        Amount("the wait for a verdict, median", percentile(played.waits, 0.5)),
        Amount("the wait for a verdict, longest", max(played.waits)),
    ]


ROWS: dict[str, Row] = {"rush": rush}
