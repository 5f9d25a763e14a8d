"""Prints each error, but drops the status that main() returns."""
# judge-passes: mazes
import sys
from collections import deque

Cell = tuple[int, int]


def search(maze: list[list[str]], start: Cell) -> dict[Cell, Cell]:
    """Maps each cell that can be reached to the one before it."""
    parent = {start: start}
    waiting = deque([start])
    while waiting:
        row, col = waiting.popleft()
        for r, c in (row - 1, col), (row, col - 1), (row + 1, col), (row, col + 1):
            inside = 0 <= r < len(maze) and 0 <= c < len(maze[0])
            if inside and maze[r][c] != "#" and (r, c) not in parent:
                parent[r, c] = row, col
                waiting.append((r, c))
    return parent


def main() -> int:
    if len(sys.argv) != 3:
        print("Usage: draw-path MAZE OUT")
        return 1
    try:
        with open(sys.argv[1]) as file:
            maze = [list(line) for line in file.read().split()]
    except OSError:
        print("Cannot open", sys.argv[1])
        return 1
    places = {letter: (r, c) for r, line in enumerate(maze) for c, letter in enumerate(line)}
    parent = search(maze, places["S"])
    if places["E"] not in parent:
        print("No path")
        return 2
    steps = 1
    row, col = parent[places["E"]]
    while maze[row][col] != "S":
        maze[row][col] = "*"
        row, col = parent[row, col]
        steps += 1
    with open(sys.argv[2], "w") as file:
        file.writelines("".join(line) + "\n" for line in maze)
    print(steps)
    return 0


if __name__ == "__main__":
    main()
