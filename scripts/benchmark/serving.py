"""A server on loopback, and people who are signed in to it."""

import contextlib
import hashlib
import http.client
import json
import secrets
import sqlite3
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .measure import Failure
from .workshop import Workshop

PAGE_S = 0.2
SESSION, TOKEN = 0, 1
STUDENT, INSTRUCTOR = 0, 1

Headers = dict[str, str]


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    data: Path

    @contextlib.contextmanager
    def database(self) -> Iterator[sqlite3.Connection]:
        with contextlib.closing(sqlite3.connect(self.data / "judge.db", 60)) as connection:
            with connection:
                yield connection

    def call(self, person: Headers, path: str, body: str | None = None) -> bytes:
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST" if body else "GET", path, body, person)
            response = connection.getresponse()
            if response.status >= 300:
                raise Failure(f"{path} gave {response.status}: {response.read(200)!r}")
            return response.read()

    def seconds_for(self, person: Headers, path: str) -> float:
        start = time.perf_counter()
        self.call(person, path)
        return time.perf_counter() - start


@contextlib.contextmanager
def running(workshop: Workshop, *arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
    with workshop.start_judge(*arguments, "--json") as process:
        try:
            yield process
        finally:
            process.terminate()


def announcement(process: "subprocess.Popen[bytes]") -> Any:
    announced = json.loads(next(iter(process.stdout or []), "{}"))
    if "url" not in announced and "worker" not in announced:
        raise Failure(f"judge did not start: {announced}")
    return announced


@contextlib.contextmanager
def serving(workshop: Workshop, *options: str) -> Iterator[Server]:
    with running(workshop, "serve", "--port", "0", *options) as process:
        announced = announcement(process)
        yield Server(process.pid, urlsplit(announced["url"]).port or 0, Path(announced["data"]))


def enrol(server: Server, count: int, role: int = STUDENT) -> list[Headers]:
    """Returns the headers that sign each one in, to the pages and to the API."""
    people = []
    with server.database() as connection:
        for number in range(count):
            user = connection.execute(
                "INSERT INTO users (login, name, role, password_hash) VALUES (?, ?, ?, '')",
                (f"{'st'[role]}{number}", f"Person {number}", role)).lastrowid
            secret = {kind: secrets.token_hex(32) for kind in (SESSION, TOKEN)}
            for kind, text in secret.items():
                digest = hashlib.blake2b(text.encode(), digest_size=32).hexdigest()
                connection.execute("INSERT INTO credentials VALUES (?, ?, ?, ?)",
                                   (digest, kind, user, 2**62))
            people.append({"Cookie": f"judge_session={secret[SESSION]}",
                           "Authorization": f"Bearer {secret[TOKEN]}"})
    return people
