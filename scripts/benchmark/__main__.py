"""The command line of scripts/bench."""

import argparse
import sys
import tempfile
from pathlib import Path

from . import (comparing, fresh_clone, lab, new_source, package, rush, scale, term, tiny_tests,
               whole_class, whole_course, workers)
from .figures import HEADING
from .measure import Failure, adopt_orphans
from .workshop import REPOSITORY, Row, Workshop

# A family of rows is a module with a table like this one.
ROWS: dict[str, Row] = {
    **new_source.ROWS,
    **lab.ROWS,
    **tiny_tests.ROWS,
    **comparing.ROWS,
    **whole_course.ROWS,
    **package.ROWS,
    **scale.ROWS,
    **rush.ROWS,
    **term.ROWS,
    **workers.ROWS,
    **whole_class.ROWS,
    **fresh_clone.ROWS,
}

ALL_MET, MISSED, FAILED = 0, 1, 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        allow_abbrev=False,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        description="Measures the judge beside its baselines.",
        epilog="rows:\n" + "\n".join(f"  {name:14}{row.__doc__}" for name, row in ROWS.items()),
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="default: all of them")
    parser.add_argument("--rounds", type=int, default=7, metavar="N", help="default: 7")
    parser.add_argument("--students", type=int, default=300, metavar="N",
                        help="in the row class; default: 300")
    parser.add_argument("--judge", type=Path, default=REPOSITORY / "build/bin/judge",
                        metavar="PATH", help="measure this program, and build nothing")
    parser.add_argument("--against", type=lambda path: Path(path).resolve(), metavar="PATH",
                        help="another build of judge, as the baseline of rush, rush-large "
                             "and clone")
    arguments = parser.parse_intermixed_args()
    for name in arguments.rows:
        if name not in ROWS:
            parser.error(f"there is no row {name!r}; the rows are: {' '.join(ROWS)}")
    if min(arguments.rounds, arguments.students) < 1:
        parser.error("--rounds and --students must be at least 1")
    if not arguments.judge.is_file():
        parser.error(f"there is no program {arguments.judge}")
    return arguments


def run_row(name: str, arguments: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="judge-bench-") as folder:
        try:
            workshop = Workshop(Path(folder), arguments.judge.resolve(), arguments.rounds,
                                arguments.students, arguments.against)
            figures = ROWS[name](workshop)
        except (Failure, OSError) as error:
            print(f"{name} could not be measured: {error}", file=sys.stderr)
            return FAILED
        for figure in figures:
            print(figure.line(name), flush=True)
    if workshop.isolations - {"full"}:
        print(f"{name} ran at isolation {', '.join(workshop.isolations)}; "
              "the targets are for full", file=sys.stderr)
    return MISSED if any(figure.is_missed() for figure in figures) else ALL_MET


def main() -> int:
    arguments = parse_arguments()
    adopt_orphans()
    print(HEADING, flush=True)
    return max(run_row(name, arguments) for name in arguments.rows or ROWS)


if __name__ == "__main__":
    sys.exit(main())
