"""Problems whose one test has a big answer."""

import os
import time
from pathlib import Path

from .workshop import PROGRAMS, Workshop

SOLUTION = PROGRAMS / "numbers.c"
# The judge remembers a file's hash only once its time stamps can be trusted.
SETTLING_SECONDS = 3.1


def print_numbers(workshop: Workshop, request: Path, output: Path) -> None:
    workshop.run(["sh", "-c", '"$0" <"$1" >"$2"', workshop.build(SOLUTION), request, output])
    with output.open("rb") as file:
        os.fsync(file.fileno())  # or the disk would be busy during the measurement


def add_output_problem(workshop: Workshop, problem: str, megabytes: int, *,
                       stray_blanks: bool = False) -> Path:
    """Returns the answer. With `stray_blanks`, the solution ends each line with a blank."""
    tests = workshop.add_problem(problem, output_limit_mib=1024)
    answer = tests / "big.ans"
    print_numbers(workshop, workshop.write(tests / "big.in", f"{megabytes} 0\n"), answer)
    workshop.write(tests / "big.in", f"{megabytes} {int(stray_blanks)}\n")
    time.sleep(SETTLING_SECONDS)
    workshop.submit(problem, SOLUTION)
    return answer
