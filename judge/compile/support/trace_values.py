"""Tells a program's values as records, and runs none of its code to do so.

So there is no isinstance(), getattr(), len() or iter() on a value: a class can define them all.
"""

from __future__ import annotations

import collections
import itertools
import operator
import os
import sys
import types
import typing
from _json import encode_basestring  # type: ignore[attr-defined]

MOST_ITEMS = 256
MOST_CHARACTERS = 1000
MOST_OBJECTS = 2000
MOST_CELLS = 4096
TABLE_SIDE = 40  # what is told of a larger table
MOST_BITS = 3300  # as many digits as a text has characters

Thing = typing.Any
Names = typing.Optional[typing.List[str]]
# Gives an object's size, its first items and their names.
Reader = typing.Callable[[Thing, int], typing.Tuple[int, typing.List[Thing], Names]]
NO_VARIABLES = (type, types.ModuleType, types.FunctionType, types.BuiltinFunctionType,
                types.MethodType, types.MethodDescriptorType, property, staticmethod, classmethod,
                types.MemberDescriptorType, types.GetSetDescriptorType)
NO_VARIABLES_BY_NAME = ("functools.", "typing.", "__future__.", "types.GenericAlias", "_abc.")
QUEUES = {"queue.Queue": "queue", "queue.LifoQueue": "stack", "queue.PriorityQueue": "queue"}
FOLDER = os.getcwd() + os.sep

quoted: typing.Callable[[str], str] = encode_basestring
members_of = vars(type)["__dict__"].__get__
bases_of = vars(type)["__mro__"].__get__
name_of = vars(type)["__name__"].__get__


def full_name(kind: type) -> str:
    module = members_of(kind).get("__module__")
    return (module + "." if type(module) is str else "") + str(name_of(kind))


def is_of_program(kind: type) -> bool:
    """Whether a student or an author wrote the class, and not a library."""
    module = sys.modules.get(full_name(kind).rpartition(".")[0])
    path = vars(module).get("__file__") if issubclass(type(module), types.ModuleType) else None
    return type(path) is str and os.path.abspath(path).startswith(FOLDER)


def is_plain(thing: Thing, depth: int = 3) -> bool:
    """Whether Python compares and hashes it by itself."""
    kind = type(thing)
    if kind is tuple or kind is list:
        return depth > 0 and all(is_plain(it, depth - 1) for it in thing)
    return kind is int or kind is str or kind is float or kind is bool or thing is None


def text_word(letter: str, text: str) -> str:
    shown = str.__getitem__(text, slice(MOST_CHARACTERS))
    return quoted(letter + shown + ("…" if str.__len__(text) > MOST_CHARACTERS else ""))


def int_word(number: int) -> str:
    bits = int.bit_length(number)
    return f'"n{int.__repr__(number)}"' if bits <= MOST_BITS else f'"x<int of {bits} bits>"'


def float_word(number: float) -> str:
    text = float.__repr__(number)
    return f'"x{text}"' if "n" in text else f'"n{text}"'


def sequence_reader(base: Thing) -> Reader:
    size, items = base.__len__, base.__iter__
    return lambda it, most: (size(it), list(itertools.islice(items(it), most)), None)


def read_map(thing: Thing, most: int) -> tuple[int, list[Thing], Names]:
    pairs: Thing = dict.items(thing)
    # Its own order is had only by looking its keys up.
    if issubclass(type(thing), collections.OrderedDict) and dict.__len__(thing) <= MOST_CELLS \
            and all(map(is_plain, dict.keys(thing))):
        pairs = collections.OrderedDict.items(thing)
    items = list(itertools.chain.from_iterable(itertools.islice(pairs, most)))
    return dict.__len__(thing), items, None


def fields_reader(kind: type) -> typing.Callable[[Thing], dict[str, Thing]]:
    members = [it for base in reversed(bases_of(kind)) for it in members_of(base).items()]
    slots = [(name, it) for name, it in members
             if issubclass(type(it), types.MemberDescriptorType) and not name.endswith("__")]
    tables = [it for name, it in members if name == "__dict__"
              and issubclass(type(it), (types.GetSetDescriptorType, types.MemberDescriptorType))]

    def read(thing: Thing) -> dict[str, Thing]:
        fields = {name: it for table in tables[:1] for name, it in dict.items(table.__get__(thing))
                  if type(name) is str}
        for name, slot in slots:
            try:
                fields[name] = slot.__get__(thing)
            except AttributeError:
                pass  # It is not set yet.
        return fields

    return read


def record_reader(kind: type) -> Reader:
    fields_of = fields_reader(kind)

    def read(thing: Thing, _most: int) -> tuple[int, list[Thing], Names]:
        fields = fields_of(thing)
        return len(fields), list(fields.values())[:MOST_ITEMS], list(fields)[:MOST_ITEMS]

    return read


def queue_reader(kind: type, is_sorted: bool) -> Reader:
    fields_of = fields_reader(kind)

    def read(thing: Thing, most: int) -> tuple[int, list[Thing], Names]:
        items = fields_of(thing).get("queue")
        if type(items) is not list and type(items) is not collections.deque:
            return 0, [], None
        size = len(items)
        if is_sorted and size <= MOST_CELLS and all(map(is_plain, items)):
            try:
                items = sorted(items)
            except TypeError:
                pass  # They stay in the heap's order, which has the front first.
        return size, list(itertools.islice(items, most)), None

    return read


class Form:
    """How the values of one class are told: as a word, or else as objects."""

    def __init__(self, kind: type) -> None:
        self.type = kind  # kept, so that no other class gets its id
        self.name = quoted(name_of(kind))
        self.is_variable = not issubclass(kind, NO_VARIABLES) \
            and not full_name(kind).startswith(NO_VARIABLES_BY_NAME)
        self.is_fixed = issubclass(kind, (tuple, frozenset))
        self.word = self.word_maker(kind)
        self.kind, self.read = ("", None) if self.word else self.object_form(kind)
        if not self.word and not self.read:
            word = text_word("x", f"<{name_of(kind)}>")
            self.word = lambda _: word

    @staticmethod
    def word_maker(kind: type) -> typing.Callable[[Thing], str] | None:
        if "enum.Enum" in map(full_name, bases_of(kind)):
            fields_of = fields_reader(kind)
            return lambda it: text_word("x", f"{name_of(kind)}.{fields_of(it).get('_name_')}")
        if full_name(kind) in ("fractions.Fraction", "decimal.Decimal", "Decimal", "complex",
                               "range") and not is_of_program(kind):
            return lambda it: text_word("x", str(it))
        makers: list[tuple[type, typing.Callable[[Thing], str]]] = [
            (type(None), lambda _: '"z"'), (bool, lambda it: '"btrue"' if it else '"bfalse"'),
            (int, int_word), (float, float_word), (str, lambda it: text_word("s", it)),
            (bytes, lambda it: text_word("x", repr(bytes.__getitem__(it, slice(MOST_CHARACTERS)))))]
        return next((make for base, make in makers if issubclass(kind, base)), None)

    @staticmethod
    def object_form(kind: type) -> tuple[str, Reader | None]:
        for base in bases_of(kind):
            name, fields = full_name(base), members_of(base).get("_fields")
            if issubclass(base, tuple) and type(fields) is tuple and is_plain(fields):
                names, read = list(map(str, fields)), sequence_reader(tuple)
                return "record", lambda it, _: (*read(it, len(names))[:2],
                                                names[:tuple.__len__(it)])
            if name in QUEUES and not is_of_program(base):
                return QUEUES[name], queue_reader(kind, name == "queue.PriorityQueue")
            if name == "array.array" and not is_of_program(base):
                return "list", sequence_reader(base)
        for base, name in ((list, "list"), (bytearray, "list"), (tuple, "tuple"), (set, "set"),
                           (frozenset, "set"), (collections.deque, "queue")):
            if issubclass(kind, base):
                return name, sequence_reader(base)
        if issubclass(kind, dict):
            return "map", read_map
        is_record = kind is types.SimpleNamespace or is_of_program(kind)
        return "record", record_reader(kind) if is_record and not issubclass(kind, type) else None


class Known:
    """An object, as it was last told. It is held, so that no other gets its address."""

    def __init__(self, thing: Thing, form: Form, number: int) -> None:
        self.thing, self.form, self.number = thing, form, number
        self.word = f'"o{number}"'
        self.size = -1
        self.items: list[Thing] = []
        self.names: Names = None
        self.record = ""
        self.parts: list[Known] = []  # those that can still change
        self.is_settled = False
        self.look = 0  # the last that came to it


class Heap:
    def __init__(self, records: list[str]) -> None:
        self.records = records
        self.forms: dict[int, Form] = {}
        self.known: dict[int, Known] = {}
        self.numbers = itertools.count(1)
        self.looks = 0
        self.work = 0  # about a microsecond each

    def form_of(self, thing: Thing) -> Form:
        form = self.forms.get(id(type(thing)))
        return form or self.forms.setdefault(id(type(thing)), Form(type(thing)))

    def word(self, thing: Thing, parts: list[Known]) -> str:
        """As JSON. An object joins `parts`."""
        form = self.form_of(thing)
        if form.word:
            return form.word(thing)
        known = self.known.get(id(thing))
        if known is None:
            known = self.known[id(thing)] = Known(thing, form, next(self.numbers))
        parts.append(known)
        return known.word

    def look(self, roots: list[Known]) -> None:
        """Tells what is new in all that they lead to, the nearest first."""
        self.looks += 1
        room = MOST_OBJECTS
        queue = [(it, MOST_ITEMS) for it in roots]
        for known, most in queue:
            if known.look == self.looks or known.is_settled:
                continue
            known.look = self.looks
            is_table = most == MOST_ITEMS and self.is_large_table(known.thing)
            self.update(known, TABLE_SIDE if is_table else most)
            if known.parts:
                known.parts = [it for it in known.parts if not it.is_settled]
                queue += zip(known.parts, itertools.repeat(TABLE_SIDE if is_table else MOST_ITEMS))
            known.is_settled = known.form.is_fixed and not known.parts
            room -= 1
            if room == 0:
                break
        self.work += len(queue) // 4

    @staticmethod
    def is_large_table(thing: Thing) -> bool:
        return type(thing) is list and len(thing) > 1 and type(thing[0]) is list \
            and len(thing) * len(thing[0]) > MOST_CELLS

    def update(self, known: Known, most: int) -> None:
        assert known.form.read
        size, items, names = known.form.read(known.thing, most)
        self.work += 2 + len(items) // 20
        if size == known.size and len(items) == len(known.items) and names == known.names \
                and all(map(operator.is_, items, known.items)):
            return
        self.work += len(items) // 2
        known.size, known.items, known.names, known.parts = size, items, names, []
        words = ",".join([self.word(it, known.parts) for it in items])
        record = (f'["object",{known.number},"{known.form.kind}",{known.form.name},{size},'
                  f'[{words}],[{",".join(map(quoted, names or ()))}]]')
        if record != known.record:
            known.record = record
            self.records.append(record)

    def release_unused(self) -> None:
        self.work += len(self.known) // 8
        for address in list(self.known):
            known = self.known[address]
            if sys.getrefcount(known.thing) <= 2:  # by `known`, and as the argument
                del self.known[address]
                known.thing, known.items, known.parts, known.is_settled = None, [], [], True
