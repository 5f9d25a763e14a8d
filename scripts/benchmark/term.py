"""The site at a term's size, a run from the editor, and comparing a class."""

import json
import random
import re
import shutil
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

from .figures import Amount, Figure, Memory
from .mazes import WRONG, add_maze_problem, new_solution
from .measure import Failure, memory_kib, percentile
from .serving import INSTRUCTOR, PAGE_S, Headers, Server, enrol, serving
from .workshop import REPOSITORY, Row, Workshop

STUDENTS, PROBLEMS, SUBMISSIONS = 1000, 60, 100_000
DAY_MS, DUE_MS = 86_400_000, 1_583_711_940_000
STAFF_PAGES = ["/", "/class", "/class?assignment=week0", "/class?section=3",
               "/class?assignment=week0&section=3", "/class?from=800", "/class/p0",
               "/class/p0/rejudge", "/submissions", "/submissions?problem=p0", "/roster",
               "/staff/people/500", "/staff/assignments", "/staff/log", "/staff/status",
               "/grades.csv", "/staff/marks.csv", "/staff/marks.xlsx"]


def write_course(workshop: Workshop, reference: str) -> None:
    for number in range(PROBLEMS):
        add_maze_problem(workshop, f"p{number}", 30)
        workshop.write(f"solutions/p{number}/reference.cpp", reference)
    workshop.write("course.json", json.dumps({"schema": 1, "assignments": [
        {"id": f"week{week}", "problems": [f"p{5 * week + i}" for i in range(5)],
         "due": "2020-03-08T23:59", "late": {"percent_per_day": 10, "days": 3}}
        for week in range(PROBLEMS // 5)]}))


def judge_originals(server: Server, students: list[Headers], right: str) -> None:
    """A right and a wrong one for each problem."""
    for number, student in enumerate(students[:PROBLEMS]):
        for source in (right, right + WRONG):
            server.call(student, f"/api/problems/p{number}/submissions?name=mine.cpp", source)
    with server.database() as database:
        while database.execute("SELECT count(*) FROM jobs").fetchone()[0]:
            time.sleep(0.5)


def copy_originals(server: Server) -> None:
    """From a week before they are due to two days after."""
    dice = random.Random(1)
    with server.database() as database:
        database.execute("UPDATE users SET sections = id % 20 WHERE role = 0")
        students = [id for id, in database.execute("SELECT id FROM users WHERE role = 0")]
        database.execute("CREATE TEMP TABLE copies (new, old, student, moment)")
        database.executemany("INSERT INTO copies VALUES (?, ?, ?, ?)", (
            (id, dice.randint(1, 2 * PROBLEMS), dice.choice(students),
             DUE_MS + dice.randint(-7 * DAY_MS, 2 * DAY_MS))
            for id in range(2 * PROBLEMS + 1, SUBMISSIONS + 1)))
        same = "problem, file_name, language, verdict, score, max_score, revision, worker"
        database.execute(f"INSERT INTO submissions (id, user, time, judged, {same}) "
                         f"SELECT new, student, moment, moment, {same} "
                         "FROM copies JOIN submissions ON id = old")
        for table, columns in [("files", "place, name, bytes"), ("results", "data"),
                               ("explanations", "data, depth")]:
            database.execute(f"INSERT INTO {table} SELECT new, {columns} "
                             f"FROM copies JOIN {table} ON submission = old")


def preview_seconds(server: Server, teacher: Headers, whom: dict[str, str]) -> float:
    """Of an extension that moves marks."""
    token = re.findall(r'name="csrf" value="(\w+)"', server.call(teacher, "/account").decode())[0]
    form = urlencode({"csrf": token, "subject": "week0", "due": "2020-03-12T23:59", **whom})
    headers = {**teacher, "Content-Type": "application/x-www-form-urlencoded"}
    start = time.perf_counter()
    page = server.call(headers, "/staff/extensions", form)
    seconds = time.perf_counter() - start
    if not re.search(rb"\d+ marks? change", page):
        raise Failure(f"the extension for {whom} moved no mark")
    return seconds


def term(workshop: Workshop) -> list[Figure]:
    """staff pages with 1,000 students, 60 problems and 100,000 submissions"""
    right = new_solution(workshop).read_text()
    write_course(workshop, right)
    with serving(workshop) as server, ThreadPoolExecutor() as pool:
        teacher, = enrol(server, 1, INSTRUCTOR)
        students = enrol(server, STUDENTS)
        judge_originals(server, students, right)
        copy_originals(server)

        def browse() -> dict[str, float]:
            return {path: statistics.median(server.seconds_for(teacher, path)
                                            for _ in range(workshop.rounds))
                    for path in STAFF_PAGES}

        pages = browse()
        with server.database() as database:
            late, = database.execute(
                "SELECT login FROM users JOIN submissions ON users.id = user WHERE problem = 'p0' "
                "GROUP BY user HAVING min(time) > ? AND max(score) > 0 AND max(time) < ?",
                (DUE_MS + 60_000, DUE_MS + 2 * DAY_MS)).fetchone()
        for name, whom in [("one student", {"login": late}), ("a section", {"section": "3"})]:
            pages[f"preview of an extension for {name}"] = statistics.median(
                preview_seconds(server, teacher, whom) for _ in range(workshop.rounds))
        before_kib = memory_kib(server.pid, "VmRSS")
        browsing = pool.submit(browse)
        beside: list[float] = []
        while not browsing.done():
            beside.append(server.seconds_for(students[len(beside) % STUDENTS], "/"))
            time.sleep(0.02)
        browsing.result()
        grown_mib = (memory_kib(server.pid, "VmRSS") - before_kib) / 1024
    return [*(Amount(path, seconds, PAGE_S) for path, seconds in pages.items()),
            Amount("a student's page meanwhile, p99", percentile(beside, 0.99), PAGE_S),
            Memory("growth over a second tour", grown_mib, 32)]


def run_unchanged(workshop: Workshop) -> list[Figure]:
    """Run on the samples of min-steps, with unchanged code"""
    for part in ["problems/common", "problems/min-steps", "solutions/min-steps",
                 "testcases/min-steps"]:
        shutil.copytree(REPOSITORY / part, workshop.folder / part)
    source = (workshop.folder / "solutions/min-steps/reference.cpp").read_text()
    with serving(workshop) as server:
        def seconds(student: Headers) -> float:
            start = time.perf_counter()
            run = json.loads(
                server.call(student, "/api/problems/min-steps/runs?name=a.cpp", source))
            while b"data-next" in (page := server.call(student, f"/runs/{run['id']}")):
                pass
            if page.count(b"(AC)") != 3:
                raise Failure(f"the run gave {page[:400]!r}")
            return time.perf_counter() - start

        _, *times = map(seconds, enrol(server, workshop.rounds + 1))
    return [Amount("Run on 3 samples, with the picture", statistics.median(times), 0.3)]


def similar(workshop: Workshop) -> list[Figure]:
    """judge similar on 1,000 submissions"""
    add_maze_problem(workshop, "maze", 1)
    dice = random.Random(1)
    for number in range(STUDENTS):
        own = "".join(
            f"int f{i}(int a) {{ return a * {dice.randrange(99)} + {dice.randrange(99)}; }}\n"
            for i in range(60))
        workshop.write(f"class/s{number}.cpp", new_solution(workshop).read_text() + own)
    return [Amount(f"{STUDENTS:,} sources of 100 lines",
                   workshop.judge("similar", "maze", "class").seconds, 10.0)]


ROWS: dict[str, Row] = {"term": term, "run": run_unchanged, "similar": similar}
