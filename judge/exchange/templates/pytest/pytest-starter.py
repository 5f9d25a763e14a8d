class Stack:
    # TODO: write these three, and __init__.
    def empty(self) -> bool:
        return True

    def push(self, value: int) -> None:
        pass

    def pop(self) -> int:
        return 0
