"""Starter for all-paths: the input is read for you."""


def solve(rows: int, cols: int, wall: list[list[bool]]) -> None:
    # TODO: print every path, each followed by a line of dashes, or -1.
    pass


def main() -> None:
    rows, cols = map(int, input().split())
    wall = [[word == "1" for word in input().split()] for _ in range(rows)]
    solve(rows, cols, wall)


if __name__ == "__main__":
    main()
