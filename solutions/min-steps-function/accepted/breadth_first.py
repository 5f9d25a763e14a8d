"""Breadth-first search, a ring of cells at a time."""


class Solution:
    def getShortpath(self, maze: list[list[int]], start_i: int, start_j: int,
                     end_i: int, end_j: int) -> int:
        rows, cols = len(maze), len(maze[0])
        maze[start_i][start_j] = 1
        ring = [(start_i, start_j)]
        steps = 0
        while ring:
            next_ring = []
            for i, j in ring:
                if i == end_i and j == end_j:
                    return steps
                for row, col in (i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1):
                    if 0 <= row < rows and 0 <= col < cols and maze[row][col] == 0:
                        maze[row][col] = 1
                        next_ring.append((row, col))
            ring = next_ring
            steps += 1
        return -1
