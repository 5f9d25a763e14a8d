"""Other tools, for the further columns."""

import shutil
import sys
from pathlib import Path

from .measure import Command, Failure
from .workshop import Workshop


def bubblewrap(workshop: Workshop) -> Command | None:
    """The words before a command. None where user namespaces are refused."""
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--ro-bind", "/", "/"]
    try:
        workshop.run([*command, "true"])
    except (Failure, FileNotFoundError) as error:
        print(f"bubblewrap is left out: {error}", file=sys.stderr)
        return None
    return command


def is_installed(program: str) -> bool:
    return shutil.which(program) is not None


def oj_command(workshop: Workshop, problem: str, program: Path) -> Command:
    """oj wants answers to end in .out, so it gets a copy of the tests."""
    copy = workshop.folder / "oj" / problem
    if not copy.exists():
        shutil.copytree(workshop.tests_of(problem), copy)
        for answer in copy.glob("*.ans"):
            answer.rename(answer.with_suffix(".out"))
    return ["oj", "test", "--command", program, "--directory", copy]


def verifyproblem_command(workshop: Workshop, problem: str, source: Path) -> Command:
    """Makes a Kattis package whose one submission is `source`."""
    package = workshop.folder / "kattis" / problem
    if not package.exists():
        shutil.copytree(workshop.tests_of(problem), package / "data/secret")
        workshop.write(package / "problem.yaml", f"name: {problem}\n")
    workshop.write(package / "submissions/accepted/solution.cpp", source.read_text())
    return ["verifyproblem", package, "--parts", "submissions", "--fixed_timelim", "20"]
