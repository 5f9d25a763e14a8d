"""Starter for bfs-path: the input is read for you."""


def solve(rows: int, cols: int, wall: list[list[bool]]) -> None:
    # TODO: print a shortest path from (0,0) to (rows-1,cols-1), or -1.
    pass


def main() -> None:
    rows, cols = map(int, input().split())
    wall = [[word == "1" for word in input().split()] for _ in range(rows)]
    solve(rows, cols, wall)


if __name__ == "__main__":
    main()
