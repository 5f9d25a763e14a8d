"""Starter for draw-path: the maze is read for you."""
import sys


def solve(maze: list[list[str]]) -> None:
    # TODO: draw the path, write the maze to the second file, and print the number of steps.
    pass


def main() -> None:
    # TODO: check the arguments, and that the file can be opened.
    with open(sys.argv[1]) as file:
        maze = [list(line) for line in file.read().split()]
    solve(maze)


if __name__ == "__main__":
    main()
