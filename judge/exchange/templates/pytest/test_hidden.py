# Hidden tests have a file of their own, which no student gets.
from stack import Stack


def test_many_items_come_back_in_reverse() -> None:
    stack = Stack()
    for value in range(1000):
        stack.push(value)
    for value in reversed(range(1000)):
        assert stack.pop() == value
    assert stack.empty()
