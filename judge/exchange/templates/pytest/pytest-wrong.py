# It gives back the oldest value, as a queue does.
class Stack:
    def __init__(self) -> None:
        self._items: list[int] = []

    def empty(self) -> bool:
        return not self._items

    def push(self, value: int) -> None:
        self._items.append(value)

    def pop(self) -> int:
        return self._items.pop(0)
