class Solution:
    def getShortpath(self, maze: list[list[int]], start_i: int, start_j: int,
                     end_i: int, end_j: int) -> int:
        # TODO: return the least number of steps from the start to the end, or -1.
        return -1
