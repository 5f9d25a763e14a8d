"""A lab of 20 tests, from a source that the judge has never seen to its verdict."""

import json
import shutil
import uuid
from dataclasses import dataclass
from functools import partial, update_wrapper
from pathlib import Path

from .figures import Figure, Timing
from .measure import Failure, interleave
from .workshop import Row, Workshop

TESTS = 20
JARS = ":".join(f"/usr/share/java/{name}.jar" for name in (
    "junit-jupiter-api", "junit-jupiter-engine", "junit-platform-commons",
    "junit-platform-console", "junit-platform-engine", "junit-platform-launcher",
    "junit-platform-reporting", "open-test-reporting-events", "open-test-reporting-schema",
    "opentest4j", "apiguardian-api", "picocli"))


@dataclass(frozen=True)
class Framework:
    name: str
    file: str
    tests: str  # the whole file; @TESTS@ stands for the tests
    test: str  # @N@ stands for its number
    novelty: str  # a line that makes a solution new; @N@ stands for a name
    by_hand: str
    target: float


def cpp(name: str, header: str, opening: str, check: str, options: str) -> Framework:
    return Framework(
        name, "tests.cpp", f'#include <{header}>\n#include "stack.h"\n@TESTS@',
        f"{opening} {{\n    Stack stack;\n    stack.push(@N@);\n    {check};\n}}\n",
        "inline int @N@;\n", f"g++ -o tests tests.cpp {options} && ./tests", 0.60)


FRAMEWORKS = {
    "gtest": cpp("GoogleTest", "gtest/gtest.h", "TEST(Stack, Holds@N@)",
                 "EXPECT_EQ(stack.pop(), @N@)", "-lgtest_main -lgtest -pthread"),
    "catch2": cpp("Catch2", "catch2/catch.hpp", 'TEST_CASE("holds @N@")',
                  "CHECK(stack.pop() == @N@)", "-lCatch2WithMain"),
    "doctest": cpp("doctest", "doctest/doctest.h", 'TEST_CASE("holds @N@")',
                   "CHECK(stack.pop() == @N@)", "-DDOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"),
    "pytest": Framework(
        "pytest", "test_stack.py", "from stack import Stack\n@TESTS@",
        "def test_holds_@N@():\n    stack = Stack()\n    stack.push(@N@)\n"
        "    assert stack.pop() == @N@\n",
        "@N@ = 0\n", "/usr/bin/python3 -m pytest -q", 1.50),
    "junit": Framework(
        "JUnit", "StackTest.java",
        "import static org.junit.jupiter.api.Assertions.assertEquals;\n"
        "import org.junit.jupiter.api.Test;\nclass StackTest {\n@TESTS@}\n",
        "@Test\nvoid holds@N@() {\n    IntStack stack = new IntStack();\n    stack.push(@N@);\n"
        "    assertEquals(@N@, stack.pop());\n}\n",
        "// @N@\n",
        f"javac -cp {JARS} *.java && java -cp .:{JARS} "
        "org.junit.platform.console.ConsoleLauncher --fail-if-no-tests -c StackTest", 1.50),
}


def lab(kind: str, workshop: Workshop) -> list[Figure]:
    """a new solution of a lab with 20 tests, against building and running them by hand"""
    framework = FRAMEWORKS[kind]
    (workshop.folder / "problems").mkdir()
    workshop.judge("problem", "new", "lab", "--kind", kind)
    manifest = workshop.folder / "problems/lab/problem.json"
    settings = json.loads(manifest.read_text())
    manifest.write_text(json.dumps({**settings, "check_memory": False, "groups": []}))
    shutil.rmtree(workshop.folder / "problems/lab/driver")
    tests = framework.tests.replace("@TESTS@", "".join(
        framework.test.replace("@N@", str(number)) for number in range(TESTS)))
    for folder in ("problems/lab/driver", "work"):
        workshop.write(f"{folder}/{framework.file}", tests)
    reference = next((workshop.folder / "solutions/lab").glob("reference.*")).read_text()

    def new_solution() -> Path:
        novelty = framework.novelty.replace("@N@", f"new_{uuid.uuid4().hex}")
        return workshop.write(f"work/{settings['submit'][0]}", reference + novelty)

    def by_hand() -> float:
        new_solution()
        return workshop.run(["sh", "-c", f"cd work && {framework.by_hand}"]).seconds

    def submit() -> float:
        return workshop.submit("lab", new_solution()).seconds

    if len(json.loads(workshop.submit("lab", new_solution()).output)["tests"]) != TESTS:
        raise Failure(f"the {framework.name} lab does not have {TESTS} tests")
    workshop.judge("cache", "warm")
    seconds = interleave({"judge": submit, "baseline": by_hand}, workshop.rounds)
    return [Timing(f"{TESTS} {framework.name} tests of a new solution", seconds, framework.target)]


ROWS: dict[str, Row] = {kind: update_wrapper(partial(lab, kind), lab) for kind in FRAMEWORKS}
