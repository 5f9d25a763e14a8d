"""Workers that share a PostgreSQL queue."""

import contextlib
import os
import secrets
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from .figures import Amount, Figure, Timing
from .measure import Failure
from .serving import announcement, running, serving
from .workshop import Row, Workshop

MANY = 16
JOBS_EACH = 10
QUICK_JOBS = 3000
SLEEPS = "#include <unistd.h>\nint main(void) { usleep(500000); }\n"
ENDS_AT_ONCE = "int main(void) {}\n"


def psql(url: str, sql: str) -> str:
    return subprocess.run(["psql", "-XAtq", "-c", sql, url], text=True, capture_output=True,
                          check=False).stdout.strip()


@contextlib.contextmanager
def postgres() -> Iterator[str]:
    """A private server with its default settings, so each commit reaches the disk."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    password = secrets.token_hex()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = str(probe.getsockname()[1])
    url = f"postgresql://judge:{password}@127.0.0.1:{port}/postgres"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o1777)
        Path(folder, "password").write_text(password)
        subprocess.run([programs / "initdb", "--username=judge", "--auth=scram-sha-256",
                        "--encoding=UTF8", "--locale=C", "--pwfile=password", "data"],
                       cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)
        with subprocess.Popen([programs / "postgres", "-D", "data", "-p", port, "-h", "127.0.0.1",
                               "-k", ""], cwd=folder, user=user,
                              stderr=subprocess.DEVNULL) as server:
            try:
                while psql(url, "SELECT 1") != "1":
                    if server.poll() is not None:
                        raise Failure("PostgreSQL did not start")
                yield url
            finally:
                server.terminate()


def seconds_a_job(url: str, source: str, count: int) -> float:
    """They are queued at once, and timed by the database's clock."""
    first = int(psql(url, "SELECT coalesce(max(id), 0) + 1 FROM submissions"))
    psql(url, f"""
        INSERT INTO submissions (id, "user", problem, file_name, language, time)
            SELECT id, 2 + id % 300, 'nothing', 'a.c', 'c', (SELECT now_ms())
            FROM generate_series({first}, {first + count - 1}) id;
        INSERT INTO files SELECT id, 0, 'a.c', '\\x{source.encode().hex()}'
            FROM submissions WHERE id >= {first};
        INSERT INTO jobs (kind, submission, "user", language, queued)
            SELECT 0, id, "user", 'c', time FROM submissions WHERE id >= {first};
        NOTIFY judge""")
    while psql(url, "SELECT count(*) FROM jobs") != "0":
        time.sleep(1)
    accepted, milliseconds = psql(url, "SELECT count(*), max(judged) - min(time) FROM submissions "
                                       f"WHERE id >= {first} AND verdict = 'AC'").split("|")
    if int(accepted) != count:
        raise Failure(f"{accepted} of {count} were accepted")
    return int(milliseconds) / 1000 / count


def workers(workshop: Workshop) -> list[Figure]:
    """16 workers against one, on solutions that sleep; and the most that the queue passes"""
    tests = workshop.add_problem("nothing")
    for ending in (".in", ".ans"):
        (tests / "1").with_suffix(ending).write_text("\n")
    workshop.write("solutions/nothing/reference.c", ENDS_AT_ONCE)
    seconds = {}
    with postgres() as url, serving(workshop, "--database", url, "--workers", "0"):
        psql(url, "INSERT INTO users (id, login, name, role, password_hash) "
                  "SELECT id, 's' || id, '', 0, '' FROM generate_series(2, 301) id")
        for count in (1, MANY):
            with contextlib.ExitStack() as stack:
                for _ in range(count):
                    announcement(stack.enter_context(
                        running(workshop, "worker", "--database", url, "--workers", "1")))
                seconds_a_job(url, SLEEPS, 2 * count)  # so that each has the problem
                seconds[count] = seconds_a_job(url, SLEEPS, JOBS_EACH * count)
                if count == MANY:
                    quickest = seconds_a_job(url, ENDS_AT_ONCE, QUICK_JOBS)
    return [Timing(f"a job, {MANY} workers against 1",
                   {"judge": seconds[MANY], "baseline": seconds[1]}, 1 / 12),
            Amount("jobs a second, if they do nothing", round(1 / quickest))]


ROWS: dict[str, Row] = {"workers": workers}
