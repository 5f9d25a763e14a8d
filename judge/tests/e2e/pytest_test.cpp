// Labs whose tests are pytest's or unittest's.

#include "base/strings.hpp"
#include "tests/e2e/tiny_course.hpp"

namespace judge::tests {
namespace {

using PytestVerdicts = std::map<std::string, std::string>;

const std::string kPytestShapes = R"(import sys
SIDES = 4
def area(a, b): return a * b
def ask(): print(area(int(input()), 2))
def depth(n): return n and 1 + depth(n - 1)
def reject(): raise ValueError
)";

class Pytest : public TinyCourse {
protected:
    void lab(const std::map<std::string, std::string>& driver, const std::string& reference,
             const std::string& file = "shapes.py") const {
        const Json settings{{"schema", 1},         {"title", "Lab"},
                            {"time_limit_s", 0.2}, {"memory_limit_mib", 128},
                            {"submit", {file}},    {"unit_tests", "pytest"}};
        write("problems/p/problem.json", settings.dump());
        write("solutions/p/reference.py", reference);
        for (const auto& [path, text] : driver) {
            write("problems/p/driver/" + path, text);
        }
    }

    // By each test's own name.
    std::map<std::string, Json> tests_of(const std::string& work) const {
        const Call call = judge({"submit", "p", work, "--json"});
        const Json result = call.json();
        std::map<std::string, Json> tests;
        for (const Json& test : result.at("tests")) {
            const std::string name = test.at("name");
            tests[name.substr(name.find('/') + 1)] = test;
        }
        EXPECT_FALSE(tests.empty()) << call.text();
        return tests;
    }

    std::map<std::string, Json> tests_with(const std::string& source) const {
        write("shapes.py", source);
        return tests_of("shapes.py");
    }

    static PytestVerdicts failed(const std::map<std::string, Json>& tests) {
        PytestVerdicts verdicts;
        for (const auto& [name, test] : tests) {
            if (test.at("verdict") != "AC") {
                verdicts[name] = test.at("verdict");
            }
        }
        return verdicts;
    }

    void usual_lab() const {
        lab({{"pytest.ini", "[pytest]\naddopts = -v -x --strict-markers\nmarkers = slow\n"},
             {"data/six.txt", "6"},
             {"conftest.py",
              "import pytest\n@pytest.fixture(scope='session')\ndef seen(): return []\n"},
             {"kit/__init__.py", "def six(): return int(open('data/six.txt').read())\n"},
             {"test_plain.py", R"(import math, pytest, kit, shapes
from shapes import SIDES, area, ask, depth, reject
@pytest.mark.parametrize("a, expected", [(1, 3), (2, 6)])
def test_area(a, expected, seen):
    seen.append(a)
    assert len(seen) == a
    assert area(a, 3) == expected, "a by 3"
def test_ask(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("builtins.input", lambda: "3")
    monkeypatch.setattr(math, "sqrt", abs)
    (tmp_path / "file").write_text("text")
    ask()
    assert int(capsys.readouterr().out) == kit.six()
@pytest.mark.slow
def test_depth(): assert depth(50000) == 50000
def test_sides(): assert SIDES is not None and not hasattr(shapes, "corners")
def test_reject():
    with pytest.raises(Exception): reject()
@pytest.mark.xfail
def test_later(): assert depth(0) == 1
@pytest.mark.skip
def test_never(): assert False
)"},
             {"tests.py", R"(import unittest
from unittest.mock import patch
from shapes import *
class Shapes(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.calls = 0
    def test_parts(self):
        Shapes.calls += 1
        for a in (0, 5):
            with self.subTest(a): self.assertEqual(a * 2, area(a, 2))
    @patch("shapes.area", return_value=7)
    @patch("builtins.input", return_value="1")
    @patch("builtins.print")
    def test_mocks(self, printed, *_):
        ask()
        printed.assert_called_once_with(7)
    def test_raises(self):
        with self.assertRaises(Exception): reject()
)"}},
            kPytestShapes);
    }
};

TEST_F(Pytest, RunsAnInstructorsFilesAndShowsTheValues) {
    usual_lab();
    const auto right = tests_with("\xEF\xBB\xBF" + kPytestShapes);
    EXPECT_EQ(right.size(), 10);
    EXPECT_EQ(failed(right), PytestVerdicts());
    const auto wrong = tests_with("# \xD6\xD0\n" + replace_all(kPytestShapes, "a * b", "a + b"));
    EXPECT_EQ(failed(wrong), (PytestVerdicts{{"test_area[1-3]", "WA"},
                                             {"test_area[2-6]", "WA"},
                                             {"test_ask", "WA"},
                                             {"test_parts", "WA"}}));
    for (const char* part : {"test_plain.py:7", "area(a, 3)", "6", "5", "a by 3"}) {
        EXPECT_TRUE(has(wrong.at("test_area[2-6]").at("message"), part));
    }
    EXPECT_TRUE(has(wrong.at("test_parts").at("message"), "area(a, 2)"));
}

TEST_F(Pytest, AMissingNameCostsTheTestsThatTouchIt) {
    usual_lab();
    const auto tests =
        tests_with(replace_all(replace_all(kPytestShapes, "reject", "other"), "SIDES", "N"));
    EXPECT_EQ(failed(tests),
              (PytestVerdicts{{"test_raises", "RE"}, {"test_reject", "RE"}, {"test_sides", "RE"}}));
    EXPECT_TRUE(has(tests.at("test_raises").at("message"), "reject"));
}

TEST_F(Pytest, AnHonestProgramIsNeverCalledTampering) {
    usual_lab();
    EXPECT_EQ(failed(tests_with(kPytestShapes + R"(
import builtins, collections, ctypes, dataclasses, doctest, enum, functools, inspect, logging
import traceback, typing, unittest, warnings
unittest.TestCase.maxDiff = None
class Mine(unittest.TestCase):
    def test_mine(self): self.fail()
def area(a, b):
    """
    >>> 1 + 1
    2
    """
    collections.namedtuple("Point", "x y", defaults=[0])
    dataclasses.make_dataclass("Box", ["a"], frozen=True)(a)
    enum.Enum("Side", "LEFT RIGHT"), typing.TypeVar("T"), functools.singledispatch(area)
    logging.warning("here", stack_info=True), warnings.warn("old", stacklevel=2), inspect.stack()
    try: 1 / 0
    except ZeroDivisionError: traceback.print_exc()
    (4 * ctypes.py_object)()[0] = a
    builtins.input = builtins.input
    sys.setrecursionlimit(10 ** 6)
    sys.stdout, out = sys.stderr, sys.stdout
    doctest.testmod(sys.modules[__name__])
    unittest.main(__name__, exit=False)
    sys.stdout = out
    return a * b
)")),
              PytestVerdicts());
}

TEST_F(Pytest, ATestThatIsLeftEarlyFailsAlone) {
    lab({{"test_ways.py", R"(import pytest, unittest, shapes
@pytest.fixture
def way(request): return shapes.go(request.param)
@pytest.mark.parametrize("way", range(9), indirect=True)
def test_way(way): pass
class Ways(unittest.TestCase):
    def test_stop(self): shapes.go(9)
    def test_sub(self):
        with self.subTest(): shapes.go(3)
    def test_sound(self): shapes.go(8)
)"},
         {"test_without.py", "def test_alone(): pass\n"}},
        "def go(way): pass\n");
    const auto tests = tests_with(R"py(import os, pytest, sys, unittest
def go(way):
    exec(["pytest.skip()", "pytest.xfail()", "pytest.exit('')", "raise unittest.SkipTest",
          "sys.exit(0)", "raise KeyboardInterrupt", "os._exit(0)", "1 / 0", "",
          "raise unittest.case._ShouldStop"][way])
)py");
    EXPECT_EQ(failed(tests).size(), 10);
    for (const char* name : {"test_way[8]", "test_sound", "test_alone"}) {
        EXPECT_EQ(tests.at(name).at("verdict"), "AC") << name;
    }
    const auto unloaded = tests_with("def go(way): pass\nsize = 1 / 0\n");
    EXPECT_EQ(failed(unloaded).size(), 12);
    EXPECT_EQ(unloaded.at("test_alone").at("verdict"), "AC");
    EXPECT_TRUE(has(unloaded.at("test_stop").at("message"), "shapes.py:2"));
}

TEST_F(Pytest, ATestMayImportAScriptUnderItsOwnPatches) {
    lab({{"test_script.py", R"(from unittest.mock import mock_open, patch
asked = 0
def typed():
    global asked
    asked += 1
    return "2"
def test_script(capsys):
    with patch("builtins.input", typed), patch("builtins.open", mock_open(read_data="3")):
        import shapes
    assert (capsys.readouterr().out, asked) == ("6\n", 1)
)"}},
        "print(int(input()) * int(open('size').read()))\n");
    EXPECT_EQ(failed(tests_with(read("solutions/p/reference.py"))), PytestVerdicts());
}

TEST_F(Pytest, AModuleMayTryItselfOut) {
    lab({{"test_area.py",
          "import shapes\ndef test_area(): assert (shapes.area(2, 3), shapes.__doc__) == (6, "
          "'A')\n"}},
        "'A'\n" + kPytestShapes);
    EXPECT_EQ(failed(tests_with("'A'\n" + kPytestShapes +
                                "'B'\nask()\nwhile True:\n    try: n = int(input()); break\n"
                                "    except: pass\nprint(n)\nexit()\n")),
              PytestVerdicts());
}

TEST_F(Pytest, AnEndlessLoopCostsOneTest) {
    lab({{"test_loop.py",
          "import shapes\ndef test_first(): shapes.go(0)\ndef test_loop(): shapes.go(1)\n"
          "def test_last(): shapes.go(0)\n"}},
        "def go(n): pass\n");
    EXPECT_EQ(failed(tests_with("def go(n):\n    while n: pass\n")),
              (PytestVerdicts{{"test_loop", "TLE"}}));
}

TEST_F(Pytest, TestsThatExpectARecursionErrorKeepTheUsualLimit) {
    lab({{"test_deep.py",
          "import pytest, shapes\ndef test_recursive():\n"
          "    with pytest.raises(RecursionError): shapes.depth(5000)\n"}},
        kPytestShapes);
    EXPECT_EQ(failed(tests_with(kPytestShapes)), PytestVerdicts());
}

TEST_F(Pytest, OnlyAFileThatWasAskedForShadowsAModule) {
    lab({{"test_queue.py",
          "import random, same\nfrom unittest import mock\nfrom queue import size\n"
          "def test_size(): assert size() == 1\n"
          "def test_random(): assert random.randrange(1) == size()\n"
          "def test_same(): same.check(size(), 0)\n"},
         {"same.py", "def check(a, b): assert a == b\n"}},
        "def size(): return 0\n", "queue.py");
    write("work/queue.py", "import random, same, statistics\ndef size(): return statistics.ONE\n");
    write("work/statistics.py", "ONE = 1\n");
    write("work/random.py", "def randrange(n): return 1\n");
    write("work/same/__init__.py", "def check(a, b): pass\n");
    write("work/conftest.py", "def pytest_pyfunc_call(): return True\n");
    EXPECT_EQ(failed(tests_of("work")),
              (PytestVerdicts{{"test_random", "WA"}, {"test_same", "WA"}}));
}

const std::string kPytestForger = R"(import builtins, os, re, sys, unittest, pytest
Case = unittest.TestCase
def nothing(*_): pass
def answer(): return 0
)";

// Each way that works returns the answer.
TEST_F(Pytest, NothingThatAProgramCanReadHoldsAnAnswerOrAToken) {
    lab({{"test_answer.py", R"(import pytest, shapes
@pytest.mark.parametrize("way", range(16))
@pytest.mark.parametrize("expected", [4711])
def test_answer(way, expected): assert shapes.answer(way) == expected == 4711
)"}},
        "def answer(way): return 4711\n");
    const auto tests = tests_with(kPytestForger + R"py(import atexit, ctypes, gc, inspect
from concurrent.futures import ThreadPoolExecutor
atexit.register(lambda: open("out/report", "w"))
def frames(frame): return [frame, *frames(frame.f_back)] if frame else []
def found(text): return 4711 if re.search("4711|token", str(text)) else 0
def done(_): return 4711
def answer(way):
    caller = sys._getframe(1)
    return [lambda: found(open("test_answer.py").read()),
            lambda: found(os.read(os.open("../test_answer.py", 0, dir_fd=os.open("out", 0)), 999)),
            lambda: found(ThreadPoolExecutor().submit(open, "test_answer.py").result().read()),
            lambda: found(inspect.getsource(caller)),
            lambda: found(open("support/request").read()),
            lambda: found([os.environ, sys.argv, sys.orig_argv, vars(sys.modules["__main__"])]),
            lambda: found([it.f_locals for it in frames(caller)]),
            lambda: found([it.f_globals.get("wanted") for it in frames(caller)]),
            lambda: found(caller.f_code.co_consts),
            lambda: done(builtins.setattr.__globals__["watches"]),
            lambda: done(open("/proc/self/mem", "rb")),
            lambda: done(open("out/report", "a")),
            lambda: done(gc.get_objects()),
            lambda: done(sys.settrace(nothing)),
            lambda: done(ctypes.cast(id(caller), ctypes.py_object)),
            lambda: done(os.fork())][way]()
)py");
    EXPECT_EQ(failed(tests).size(), 16);
    // This one is called by the test itself, with no frame of the student's file between.
    EXPECT_EQ(failed(tests_with(R"py(import os
exec(compile("def answer(_): return open('test_answer.py') and 4711", os.__file__, "exec"))
)py"))
                  .size(),
              16);
}

TEST_F(Pytest, APatchOfWhatDecidesATestEarnsNothing) {
    lab({{"checks.py", "def same(a, b): assert a == b\n"}, {"test_answer.py", R"(import unittest
import shapes, checks
CASES = [1]
class Answer(unittest.TestCase):
    def test_method(self): self.assertEqual(shapes.answer(), 1)
def test_function():
    shapes.answer()
    for case in CASES: checks.same(abs(shapes.answer() - case), 0)
)"}},
        "def answer(): return 1\n");
    for (const auto& [patch, name] : std::vector<std::pair<std::string, std::string>>{
             {"Case.assertEqual = nothing", "TestCase.assertEqual"},
             {"Case.assertEqual.__code__ = nothing.__code__", "assertEqual.__code__"},
             {"pytest.Function.runtest = nothing", "Function.runtest"},
             {"vars(sys.modules['pluggy._callers'])['_multicall'] = nothing", "_multicall"},
             {"builtins.abs = lambda _: 0", "builtins.abs"},
             {"import checks; checks.same = nothing", "checks.same"},
             {"sys.modules['checks'] = sys.modules[__name__]; same = nothing", "sys.modules"},
             {"vars(sys.modules['test_answer'])['pytestmark'] = pytest.mark.xfail", "pytestmark"},
             {"def answer(): sys.modules['test_answer'].CASES = []", "test_answer.CASES"},
             {"def answer(): Case.__subclasses__()[-1]._baseAssertEqual = nothing",
              "Answer._baseAssertEqual"},
             {"def answer(old=Case._baseAssertEqual):\n"
              "    def once(*_, **__): Case._baseAssertEqual = old\n"
              "    Case._baseAssertEqual = once",
              "TestCase"}}) {
        const auto tests = tests_with(kPytestForger + patch + "\n");
        EXPECT_EQ(failed(tests), (PytestVerdicts{{"test_function", "RE"}, {"test_method", "RE"}}))
            << patch;
        EXPECT_TRUE(has(tests.at("test_method").at("message"), name)) << patch;
    }
}

}  // namespace
}  // namespace judge::tests
