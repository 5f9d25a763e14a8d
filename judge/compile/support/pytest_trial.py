"""Has switch.py profile a pytest lab or try edits of it. Its input is the id of a test.

pytest collects the tests once, and each trial loads the student's modules anew beneath them. That
is only nearly a fresh run, which will do: an edit that passes here is then judged in earnest.
"""

import functools
import glob
import os
import sys
import types
from typing import Any

import pytest
from _pytest.runner import runtestprotocol

import start
import switch

ROOT = os.getcwd() + "/"
OPTIONS = ["-qq", "-s", "--assert=plain", "--rootdir", ROOT, "--confcutdir", ROOT,
           "--basetemp", ROOT + "out/tmp", "--continue-on-collection-errors",
           "-pno:cacheprovider", "-pno:faulthandler"]


def path_of(module: object) -> str:
    return os.path.abspath(getattr(module, "__file__", None) or "/")


@functools.lru_cache(maxsize=32)
def code_of(path: str, _content: bytes) -> types.CodeType:
    return start.load(path)


class Trials:
    """A plugin that takes the place of pytest's loop over the tests."""

    def __init__(self) -> None:
        self.items: "dict[str, Any]" = {}
        self.own: "list[tuple[types.ModuleType, dict[str, Any]]]" = []  # with their bare globals
        # A namespace of the instructor's, a name in it, and the module and name that it came from.
        self.imports: "list[tuple[dict[str, Any], str, types.ModuleType, str]]" = []

    def find_modules(self) -> None:
        paths = {os.path.abspath(path) for _, path in switch.own_files()}
        # A module is listed once it has loaded, and so after those that it imports.
        modules = [it for it in list(sys.modules.values()) if path_of(it).startswith(ROOT)]
        origins: "dict[int, dict[str, types.ModuleType]]" = {}
        for module in modules:
            if path_of(module) in paths:
                self.own.append((module, {name: value for name, value in vars(module).items()
                                          if name.startswith("__")}))
                for name, value in vars(module).items():
                    if not name.startswith("__"):
                        origins.setdefault(id(value), {})[name] = module
        for space in [vars(it) for it in modules if path_of(it) not in paths]:
            for name, value in space.items():
                known = origins.get(id(value), {})
                # Under another name, a small number or a string may be the same by chance.
                origin = name if name in known or not callable(value) else next(iter(known), "")
                if origin in known:
                    self.imports.append((space, name, known[origin], origin))

    def load_anew(self) -> None:
        for module, bare in self.own:
            vars(module).clear()
            vars(module).update(bare)
            path = path_of(module)
            exec(code_of(path, switch.content_of(path)), vars(module))
        for space, name, module, origin in self.imports:
            space[name] = vars(module).get(origin)

    def run_test(self, test_id: str) -> int:
        try:
            self.load_anew()
            item = self.items[test_id]
            # pytest's account of a failure takes longer than the test.
            item.repr_failure = item._repr_failure_py = lambda *_, **__: ""
            reports = runtestprotocol(item, log=False)
        except (Exception, SystemExit, KeyboardInterrupt):
            return 1
        return int(not all(it.passed or it.skipped and hasattr(it, "wasxfail") for it in reports))

    def pytest_runtestloop(self, session: Any) -> None:
        self.items = {item.nodeid: item for item in session.items}
        self.find_modules()
        if os.path.exists("support/trials"):
            setattr(switch, "run_to_end", lambda _: self.run_test(sys.stdin.read()))
            switch.Batch("").run()
            os._exit(0)
        setattr(switch, "run_to_end", self.run_test)
        os._exit(switch.profile(wanted[0]))


if not switch.setting("JUDGE_SITES"):
    print("hello")  # the toolchain is being proved
    sys.exit()
wanted = [switch.content_of(it).decode() for it in glob.glob("support/input*")] \
    or [sys.stdin.read()]
# switch.py clears the main module after each trial.
this_module, sys.modules["__main__"] = sys.modules["__main__"], types.ModuleType("__main__")
del sys.modules["start"], sys.modules["switch"]
sys.path[0] = ROOT
os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
pytest.main(OPTIONS + sorted({it.partition("::")[0] for it in wanted}), [Trials()])
