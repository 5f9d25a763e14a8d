"""Puts calls of the tracer into a student's syntax tree. Line numbers stay as they are."""

from __future__ import annotations

import _ast
import typing

import start

# Among the builtins. A name that ends so is not mangled in a class.
TRACER = "__judge_tracer__"
Node = typing.Any
FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
PAUSES = (_ast.Yield, _ast.YieldFrom, _ast.Await)
DECLARATIONS = (_ast.Import, _ast.ImportFrom, _ast.Global, _ast.Nonlocal)


def at(place: Node, kind: typing.Any, *fields: object) -> Node:
    return kind(*fields, lineno=place.lineno, col_offset=place.col_offset,
                end_lineno=place.lineno, end_col_offset=place.col_offset)


def hook(place: Node, name: str, *values: object) -> Node:
    method = at(place, _ast.Attribute, at(place, _ast.Name, TRACER, _ast.Load()), name, _ast.Load())
    return at(place, _ast.Call, method, [
        it if isinstance(it, _ast.AST) else at(place, _ast.Constant, it) for it in values], [])


def do(place: Node, name: str, *values: object) -> Node:
    return at(place, _ast.Expr, hook(place, name, *values))


def is_comment(node: Node) -> bool:
    return isinstance(node, _ast.Expr) and isinstance(node.value, _ast.Constant) \
        and isinstance(node.value.value, str)


def goes_round_print(node: Node) -> bool:
    """Whether a flush by the tracer could change the order of the output, or save some of it."""
    owner = getattr(node, "value", None)
    name = getattr(owner, "id", getattr(owner, "attr", ""))
    return isinstance(node, _ast.Attribute) \
        and (name, node.attr) in (("stdout", "buffer"), ("os", "write"), ("os", "_exit"))


def bound_by(*targets: Node) -> tuple[str, ...]:
    return tuple(node.id for target in targets if target for node in start.nodes_in(target)
                 if isinstance(node, _ast.Name) and isinstance(node.ctx, _ast.Store))


def can_pause(node: Node) -> bool:
    """Whether a statement of a function makes it a generator."""
    if isinstance(node, list):
        return any(map(can_pause, node))
    if not isinstance(node, _ast.AST) or isinstance(node, (*FUNCTIONS, _ast.Lambda)):
        return False
    return isinstance(node, PAUSES) or can_pause(list(vars(node).values()))


class Scope:
    """Hooks the body of one function or module. A site is a line's number among all files."""

    def __init__(self, first_site: int, is_generator: bool = False) -> None:
        self.first_site = first_site
        self.is_generator = is_generator
        self.line = 0  # of the last step
        self.loops: list[Node] = []

    def site(self, node: Node) -> int:
        return self.first_site + int(node.lineno)

    def step(self, node: Node) -> list[Node]:
        """Statements that share a line share its step."""
        if node.lineno == self.line:
            return []
        self.line = node.lineno
        return [do(node, "wake" if self.is_generator else "line", self.site(node))]

    def block(self, statements: list[Node]) -> list[Node]:
        return [it for statement in statements for it in self.statement(statement)]

    def expression(self, node: Node) -> Node:
        if isinstance(node, list):
            return [self.expression(it) for it in node]
        if not isinstance(node, _ast.AST) or isinstance(node, (_ast.Lambda, _ast.GeneratorExp)):
            return node
        for name, field in vars(node).items():
            setattr(node, name, self.expression(field))
        if isinstance(node, _ast.NamedExpr):
            return hook(node, "assigned", bound_by(node.target), node)
        if isinstance(node, PAUSES):
            ending = "value" if isinstance(node, _ast.Yield) else "void"
            node.value = hook(node, "pause", ending, node.value)
            return hook(node, "wake", self.site(node), node)
        return node

    def condition(self, node: Node) -> Node:
        # Python itself asks for its truth, as often as it would have.
        return at(node, _ast.IfExp, self.expression(node.test),
                  hook(node, "test", self.site(node), True),
                  hook(node, "test", self.site(node), False))

    def statement(self, node: Node) -> list[Node]:
        if isinstance(node, (*FUNCTIONS, _ast.ClassDef)):
            self.definition(node)
            return [node]
        if isinstance(node, DECLARATIONS) or is_comment(node):
            return [node]
        handle = getattr(self, "on_" + type(node).__name__.replace("Async", "").lower(), self.plain)
        return list(handle(node))

    def definition(self, node: Node) -> None:
        if isinstance(node, _ast.ClassDef):
            for member in node.body:
                self.definition(member)
        # When a finalizer runs depends on what is recorded, and the count of steps must not.
        elif isinstance(node, FUNCTIONS) and node.name != "__del__":
            is_generator = isinstance(node, _ast.AsyncFunctionDef) or can_pause(node.body)
            ending = "void" if is_generator or node.name == "__init__" else "nothing"
            body = Scope(self.first_site, is_generator).block(node.body)
            node.body = as_call(node, body, do(node, "enter", self.site(node), node.name, ending))

    def plain(self, node: Node) -> list[Node]:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names = bound_by(*targets) if getattr(node, "value", None) else ()
        return [*self.step(node), self.expression(node), *self.assigned(node, names)]

    def assigned(self, node: Node, names: tuple[str, ...]) -> list[Node]:
        return [do(node, "assigned", names)] if names else []

    def on_return(self, node: Node) -> list[Node]:
        if node.value:
            node.value = hook(node, "result", self.expression(node.value))
        return [*self.step(node), node]

    def on_if(self, node: Node) -> list[Node]:
        step = self.step(node)
        node.test = self.condition(node)
        node.body, node.orelse = self.block(node.body), self.block(node.orelse)
        return [*step, node]

    def loop_body(self, node: Node) -> list[Node]:
        self.loops.append(node)
        body = self.block(node.body)
        self.loops.pop()
        return body

    def on_while(self, node: Node) -> list[Node]:
        self.line = 0
        node.test = at(node, _ast.BoolOp, _ast.Or(), [self.step(node)[0].value,
                                                      self.condition(node)])
        node.body, node.orelse = self.loop_body(node), self.block(node.orelse)
        return [node]

    def on_for(self, node: Node) -> list[Node]:
        step, site = self.step(node), self.site(node)
        node.iter = self.expression(node.iter)
        node.body = [do(node, "round", site, True, bound_by(node.target)), *self.loop_body(node),
                     do(node, "line", site)]
        node.orelse = [do(node, "round", site, False, ()), *self.block(node.orelse)]
        return [*step, node]

    def on_continue(self, node: Node) -> list[Node]:
        loops = [it for it in self.loops[-1:] if not isinstance(it, _ast.While)]
        return [*self.step(node), *(do(node, "line", self.site(it)) for it in loops), node]

    def on_with(self, node: Node) -> list[Node]:
        step, names = self.step(node), bound_by(*(it.optional_vars for it in node.items))
        node.items = self.expression(node.items)
        node.body = self.assigned(node, names) + self.block(node.body)
        return [*step, node]

    def on_try(self, node: Node) -> list[Node]:
        node.body = self.block(node.body)
        for handler in node.handlers:
            handler.body = self.step(handler) + self.block(handler.body)
        node.orelse, node.finalbody = self.block(node.orelse), self.block(node.finalbody)
        return [node]

    on_trystar = on_try

    def on_match(self, node: Node) -> list[Node]:
        step = self.step(node)
        node.subject = self.expression(node.subject)
        for case in node.cases:
            case.body = self.step(case.pattern) + self.block(case.body)
        return [*step, node]


def as_call(place: Node, body: list[Node], enter: Node) -> list[Node]:
    """A docstring and imports from the future must stay first."""
    kept = 0
    while kept < len(body) and (is_comment(body[kept])
                                or getattr(body[kept], "module", "") == "__future__"):
        kept += 1
    handler = at(place, _ast.ExceptHandler, None, None, [do(place, "throw"), at(place, _ast.Raise)])
    return [*body[:kept], enter, at(place, _ast.Try, body[kept:] or [at(place, _ast.Pass)],
                                    [handler], [], [do(place, "leave")])]


def add_hooks(module: _ast.Module, first_site: int) -> None:
    scope = Scope(first_site)
    body = scope.block(module.body)
    # One that only defines things takes no step, and has no variables.
    if scope.line or any(isinstance(it, _ast.ClassDef) for it in body):
        enter = do(body[0], "enter_module", scope.site(body[0]), scope.line != 0)
        body = as_call(body[0], body, enter)
    module.body = body
