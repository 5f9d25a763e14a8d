# Each test_ function is one of the problem's tests, and each file or class one of its groups.
from stack import Stack


def test_starts_empty() -> None:
    assert Stack().empty()


def test_gives_back_the_last_first() -> None:
    stack = Stack()
    stack.push(1)
    stack.push(2)
    assert stack.pop() == 2
    assert not stack.empty()
