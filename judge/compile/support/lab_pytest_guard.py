"""Keeps a student's code from the framework, the tests and the adapter, which share its process.

What an honest program may come across (a caller's variables, a test's source) is withheld without
blame. Only a change to what decides a test is called tampering. The adapter keeps its secrets in
the globals of its modules, to which nothing leads once `install` has run.
"""

import builtins
import ctypes
import sys
from _thread import get_ident
from gc import get_referents
from os import fsdecode, stat
from sys import _getframe
from types import CodeType, FrameType, FunctionType, ModuleType, SimpleNamespace
from typing import Any, Callable, Iterable

# Each of the adapter's modules takes this copy, so that no patch of the real ones reaches it.
BUILTINS = globals()["__builtins__"] = dict(vars(builtins))

STUDENT, INSTRUCTOR, LIBRARY = "student", "instructor", "library"
FRAMEWORK = ("unittest", "pytest", "_pytest", "pluggy")
RELIED_ON = ("builtins", "ast", "contextlib", "functools", "math", "operator", "re")
# Honest programs set these, and no verdict rests on them.
FREE = {"input", "print", "open", "exit", "quit", "help", "maxDiff", "longMessage",
        "_MAX_LENGTH", "sortTestMethodsUsing", "tearDown_exceptions", "__doc__"}
# The standard library sets these when it first needs them.
LAZY = {"__slotnames__", "__annotations__", "__annotations_cache__", "__annotate_func__",
        "__warningregistry__", "file_spec", "open_spec", "IsolatedAsyncioTestCase",
        "_interrupt_handler", "_"}
REFUSED_EVENTS = """gc.get_objects gc.get_referrers gc.get_referents sys.settrace sys.setprofile
    sys.addaudithook sys.monitoring.register_callback cpython.PyInterpreterState_New ctypes.dlopen
    ctypes.dlsym ctypes.dlsym/handle ctypes.cdata ctypes.string_at ctypes.wstring_at ctypes.cast
    ctypes.addressof ctypes.call_function ctypes.PyObj_FromPtr""".split()
REFUSED_MODULES = ("_testcapi", "_testinternalcapi", "_testlimitedcapi")
ABSENT = object()
VERSION_OFFSET = object.__basicsize__ + ctypes.sizeof(ctypes.c_ssize_t)
COUNTS_WRITES = sys.version_info < (3, 14)

libraries = ("<frozen ", *(folder + "/" for folder in sys.path if not folder.endswith("/support")))
main_thread = get_ident()
adapter: "set[str]" = set()
instructors: "set[str]" = set()
secrets: "dict[tuple[int, int], str]" = {}
disguised: "dict[int, CodeType]" = {}
watches: "dict[int, SimpleNamespace]" = {}
tampered: "list[str]" = []
phase = SimpleNamespace(in_test=False)  # Between tests, the framework writes to classes too.
globals_of = vars(FunctionType)["__globals__"].__get__
constants_of = vars(CodeType)["co_consts"].__get__


class Refused(PermissionError):
    pass


def author(code: CodeType) -> str:
    file = code.co_filename
    if disguised and id(code) in disguised:
        return STUDENT
    if file in instructors:
        return INSTRUCTOR
    return LIBRARY if file in adapter or file.startswith(libraries) and "/.." not in file \
        else STUDENT


def asker() -> str:
    """On whose behalf the present call is made. A library that is being imported acts alone."""
    frame: "FrameType | None" = _getframe(1)
    while frame:
        code = frame.f_code
        who = author(code)
        if who != LIBRARY or code.co_name == "<module>":
            return who
        frame = frame.f_back
    return LIBRARY if get_ident() == main_thread else STUDENT


# Changes to modules and classes


def watch(owner: Any, is_helper: bool = False) -> SimpleNamespace:
    """Of a helper only the functions and classes are fixed, as a program may set its data."""
    if id(owner) not in watches:
        is_class = isinstance(owner, type)
        space = get_referents(vars(owner))[0] if is_class else vars(owner)
        # CPython gives a dictionary a new number at each write, even one that is undone later.
        version = ctypes.c_uint64.from_address(id(space) + VERSION_OFFSET)
        watches[id(owner)] = SimpleNamespace(
            owner=owner, name=getattr(owner, "__name__", "importlib"), space=space, was=dict(space),
            version=version, seen=version.value, is_helper=is_helper, writes_itself=False,
            own_names=(), parents=owner.__mro__[1:] if is_class else ())
        # The subclass is slower, which a program's use of `math` must not be.
        if type(owner) is ModuleType and owner.__name__ not in RELIED_ON[1:]:
            owner.__class__ = WatchedModule
    return watches[id(owner)]


def watch_classes(space: "dict[str, Any]", is_helper: bool = False) -> None:
    for value in list(space.values()):
        if isinstance(value, type) and value.__module__ == space["__name__"]:
            watch(value, is_helper)


def watch_framework() -> None:
    for name, module in list(sys.modules.items()):
        if (name in RELIED_ON or name.partition(".")[0] in FRAMEWORK) and id(module) not in watches:
            watch(module, is_helper=name in RELIED_ON[1:])
            if module is not builtins:
                watch_classes(vars(module), is_helper=name in RELIED_ON)


def is_code(value: object) -> bool:
    return callable(value) or issubclass(type(value), (ModuleType, classmethod, property))


def matters(it: SimpleNamespace, name: str, new: object) -> bool:
    old = it.was.get(name, ABSENT)
    if name in FREE or name in LAZY or old is new:
        return False
    if old is not ABSENT:
        return is_code(old) or not it.is_helper and (old is not None or is_code(new))
    if name in BUILTINS or name.startswith("pytest") or any(name in vars(c) for c in it.parents):
        return True
    # A new function may be a fixture.
    return not (it.is_helper or it.owner is builtins) and (callable(new) or name.startswith("__"))


def settle(it: SimpleNamespace, is_student: bool = False) -> None:
    """Blames the student for the writes that did not come through `write`."""
    now = dict(it.space)
    changed = [name for name in {**it.was, **now}
               if it.was.get(name, ABSENT) is not now.get(name, ABSENT)
               and name not in it.own_names]
    if phase.in_test and not (it.is_helper or it.writes_itself or is_student):
        tampered.extend(f"{it.name}.{name}" for name in changed if name not in LAZY)
        if COUNTS_WRITES and not (changed or it.own_names):
            tampered.append(it.name)
    elif is_student or not it.writes_itself:
        # pytest 7 keeps its own fixtures in the tests' classes and modules.
        tampered.extend(f"{it.name}.{name}" for name in changed
                        if matters(it, name, now.get(name, ABSENT))
                        and (is_student or "__pytest_" not in name))
    it.was, it.seen = now, it.version.value


def check(is_student: bool = False) -> None:
    for it in list(watches.values()):
        if it.version.value != it.seen or not COUNTS_WRITES:
            settle(it, is_student)


def write(owner: Any, name: str, how: "Callable[..., None]", *value: object) -> None:
    it = watches.get(id(owner))
    if not it:
        return how(owner, name, *value)
    if it.version.value != it.seen or not COUNTS_WRITES:
        settle(it)
    if asker() == STUDENT and matters(it, name, value[0] if value else ABSENT):
        tampered.append(f"{it.name}.{name}")
        raise Refused(f"{it.name}.{name} cannot be changed in a lab")
    how(owner, name, *value)
    it.was, it.seen = dict(it.space), it.version.value


class WatchedModule(ModuleType):
    def __setattr__(self, name: str, value: object) -> None:
        write(self, name, ModuleType.__setattr__, value)

    def __delattr__(self, name: str) -> None:
        write(self, name, ModuleType.__delattr__)


def is_namespace(owner: object) -> bool:
    return issubclass(type(owner), (type, ModuleType))


def set_attribute(owner: object, name: str, value: object, /) -> None:
    if is_namespace(owner):
        return write(owner, name, setattr, value)
    setattr(owner, name, value)


def delete_attribute(owner: object, name: str, /) -> None:
    if is_namespace(owner):
        return write(owner, name, delattr)
    delattr(owner, name)


class Target(tuple):  # type: ignore[type-arg]
    """Stands for the owner in the instructor's `owner.name = value`, as a class has no hook."""

    def __getattribute__(self, name: str) -> Any:
        return getattr(self[0], name)

    def __setattr__(self, name: str, value: object) -> None:
        set_attribute(self[0], name, value)

    def __delattr__(self, name: str) -> None:
        delete_attribute(self[0], name)


def target(owner: object) -> object:
    return Target((owner,)) if is_namespace(owner) else owner


# Audit events


def refuse(event: str, *_: object) -> None:
    caller = _getframe(2).f_code
    # doctest puts back the tracer that it found.
    is_doctest = event == "sys.settrace" and caller.co_filename.endswith("/doctest.py")
    if not (caller is watch.__code__ or is_doctest and author(caller) == LIBRARY):
        if asker() == STUDENT:
            raise Refused(f"{event} cannot be used in a lab")


def keep_secret(paths: "Iterable[str]") -> None:
    for path in paths:
        found = stat(path)
        secrets[found.st_dev, found.st_ino] = path.rpartition("/")[2]


def on_open(event: str, path: Any, mode: object = None, *_: object) -> None:
    if isinstance(path, int):
        return
    name = fsdecode(path).rpartition("/")[2]
    try:
        found = stat(path)
        is_secret = (found.st_dev, found.st_ino) in secrets or name == "mem" and not found.st_size
    except (OSError, ValueError):
        is_secret = False
    # These calls may start from an open folder, which the event does not tell.
    if event != "open" or mode is None:
        is_secret |= name == "mem" or name.endswith(".py") and name in secrets.values()
    if is_secret and asker() != INSTRUCTOR:
        raise Refused(f"{name} cannot be opened in a lab")


def on_import(_: str, name: str, file: "str | None", *__: object) -> None:
    """Native code is beyond any guard, so it must be an installed library's."""
    is_foreign = file and (not file.startswith(libraries) or "/.." in file)
    if (is_foreign or name in REFUSED_MODULES) and asker() == STUDENT:
        raise Refused(f"{name} cannot be imported in a lab")


def on_code(_: str, code: object, *__: object) -> None:
    """A student's code stays theirs under another file's name."""
    if isinstance(code, CodeType) and author(code) != STUDENT \
            and author(_getframe(2).f_code) == STUDENT:
        parts = [code]
        for part in parts:
            disguised[id(part)] = part
            parts += [inner for inner in constants_of(part) if isinstance(inner, CodeType)]


def on_special_attribute(_: str, owner: Any, name: str, *value: object) -> None:
    if type(owner) is FunctionType:
        is_fixed = owner.__code__.co_filename in adapter or any(
            it.space is globals_of(owner) for it in list(watches.values()))
        # A function that the student's code makes in a test's namespace is still theirs.
        is_fixed = is_fixed and author(owner.__code__) != STUDENT
    else:
        is_fixed = id(owner) in watches and name in ("__class__", "__bases__")
    if is_fixed and _getframe(2).f_code is not watch.__code__ and asker() == STUDENT:
        tampered.append(f"{owner.__name__}.{name}")
        raise Refused(f"{tampered[-1]} cannot be changed in a lab")


HANDLERS: "dict[str, Callable[..., None]]" = {
    **dict.fromkeys(REFUSED_EVENTS, refuse),
    **dict.fromkeys(("open", "os.rename", "os.link", "os.remove", "os.truncate"), on_open),
    **dict.fromkeys(("exec", "function.__new__"), on_code),
    **dict.fromkeys(("object.__setattr__", "object.__delattr__"), on_special_attribute),
    "import": on_import}


def on_event(event: str, arguments: "tuple[Any, ...]") -> None:
    if event in HANDLERS:
        HANDLERS[event](event, *arguments)


def withhold(kind: type, name: str, is_private: "Callable[[Any], bool]", blank: Any) -> None:
    """Gives the student's code `blank()` for an attribute that raises no audit event."""
    space = get_referents(vars(kind))[0]
    real = space[name].__get__
    space[name] = property(
        lambda it: blank() if is_private(it) and asker() == STUDENT else real(it))


def audited(call: "Callable[..., object]") -> "Callable[..., object]":
    def calling(*arguments: object) -> object:
        refuse("ctypes.cast")
        return call(*arguments)

    return calling


def install(modules: "list[dict[str, Any]]") -> None:
    """`modules` holds the globals of the adapter's modules."""
    for space in modules:
        adapter.add(space["__file__"])
        sys.modules.pop(space["__name__"])
        watch_classes(space)
    sys.modules["__main__"] = ModuleType("__main__")
    withhold(FrameType, "f_locals", lambda it: author(it.f_code) != STUDENT, dict)
    withhold(FrameType, "f_globals", lambda it: it.f_code.co_filename in adapter, dict)
    withhold(FrameType, "f_builtins", lambda it: it.f_code.co_filename in adapter, dict)
    for name in {"__globals__", "__builtins__"} & vars(FunctionType).keys():
        withhold(FunctionType, name, lambda it: it.__code__.co_filename in adapter, dict)
    withhold(FunctionType, "__closure__", lambda it: author(it.__code__) != STUDENT, type(None))
    withhold(CodeType, "co_consts", lambda it: author(it) == INSTRUCTOR, tuple)
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
    for name in ("_cast", "memmove", "memset"):
        setattr(ctypes, name, audited(getattr(ctypes, name)))
    vars(builtins).update(setattr=set_attribute, delattr=delete_attribute)
    watch_framework()
    sys.addaudithook(on_event)
