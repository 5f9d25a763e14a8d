"""Breadth-first search, one whole layer of equally distant cells at a time.

The maze is one flat array with a border of walls, so a step is an addition and needs no test of
the bounds.
"""

OPEN = ord("0")
WALL = ord("1")


def min_steps(cells: bytearray, width: int, start: int, target: int) -> int:
    cells[start] = WALL
    layer = [start]
    steps = 0
    while layer:
        if target in layer:
            return steps
        next_layer = []
        for here in layer:
            for neighbour in (here + width, here + 1, here - width, here - 1):
                if cells[neighbour] == OPEN:
                    cells[neighbour] = WALL
                    next_layer.append(neighbour)
        layer = next_layer
        steps += 1
    return -1


def main() -> None:
    rows, cols = map(int, input().split())
    width = cols + 2
    inside = "".join("1" + input().replace(" ", "") + "1" for _ in range(rows))
    cells = bytearray("1" * width + inside + "1" * width, "ascii")
    start_row, start_col, target_row, target_col = (int(word) + 1 for word in input().split())
    start = start_row * width + start_col
    target = target_row * width + target_col
    print(min_steps(cells, width, start, target))


if __name__ == "__main__":
    main()
