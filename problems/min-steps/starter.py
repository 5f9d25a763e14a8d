"""Starter for min-steps: the input is read for you."""

Cell = tuple[int, int]


def solve(rows: int, cols: int, wall: list[list[bool]], start: Cell, target: Cell) -> None:
    # TODO: print the least number of steps from the start to the target, or -1.
    pass


def main() -> None:
    rows, cols = map(int, input().split())
    wall = [[word == "1" for word in input().split()] for _ in range(rows)]
    start_row, start_col, target_row, target_col = map(int, input().split())
    solve(rows, cols, wall, (start_row, start_col), (target_row, target_col))


if __name__ == "__main__":
    main()
