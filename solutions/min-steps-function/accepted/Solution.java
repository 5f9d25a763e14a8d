import java.util.ArrayDeque;

/** Breadth-first search. A cell becomes a wall once it is queued, so it is queued only once. */
class Solution {
    private static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    int getShortpath(int[][] maze, int startI, int startJ, int endI, int endJ) {
        final ArrayDeque<int[]> waiting = new ArrayDeque<>();
        waiting.add(new int[] {startI, startJ, 0});
        maze[startI][startJ] = 1;
        while (!waiting.isEmpty()) {
            final int[] here = waiting.poll();
            if (here[0] == endI && here[1] == endJ) {
                return here[2];
            }
            for (final int[] step : STEPS) {
                final int i = here[0] + step[0];
                final int j = here[1] + step[1];
                if (i >= 0 && i < maze.length && j >= 0 && j < maze[0].length && maze[i][j] == 0) {
                    maze[i][j] = 1;
                    waiting.add(new int[] {i, j, here[2] + 1});
                }
            }
        }
        return -1;
    }
}
