"""Starter for dfs-path: the input is read for you."""


def solve(rows: int, cols: int, wall: list[list[bool]], order: str) -> None:
    # TODO: print the path that depth-first search finds in the given order, or -1.
    pass


def main() -> None:
    rows, cols = map(int, input().split())
    wall = [[word == "1" for word in input().split()] for _ in range(rows)]
    order = input()  # such as "DRUL": down, right, up, left
    solve(rows, cols, wall, order)


if __name__ == "__main__":
    main()
