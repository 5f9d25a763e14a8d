"""The fewest steps through a maze. The benchmark swaps the value of UNSEEN."""

from collections import deque

UNSEEN = -1


def main() -> None:
    rows, cols = map(int, input().split())
    wall = [list(map(int, input().split())) for _ in range(rows)]
    start_row, start_col, target_row, target_col = map(int, input().split())

    steps = [[UNSEEN] * cols for _ in range(rows)]
    steps[start_row][start_col] = 0
    waiting = deque([(start_row, start_col)])
    while waiting:
        row, col = waiting.popleft()
        for r, c in ((row + 1, col), (row, col + 1), (row - 1, col), (row, col - 1)):
            if 0 <= r < rows and 0 <= c < cols and not wall[r][c] and steps[r][c] == UNSEEN:
                steps[r][c] = steps[row][col] + 1
                waiting.append((r, c))
    print(max(-1, steps[target_row][target_col]))


main()
