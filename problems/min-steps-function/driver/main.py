"""Reads a test, calls the student's method and prints the result."""

from solution import Solution  # type: ignore[import]

rows, cols = map(int, input().split())
maze = [list(map(int, input().split())) for _ in range(rows)]
start_i, start_j, end_i, end_j = map(int, input().split())
print(Solution().getShortpath(maze, start_i, start_j, end_i, end_j))
