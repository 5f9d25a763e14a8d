import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.Scanner;

/** The fewest steps through a maze. The benchmark swaps the value of UNSEEN. */
final class Main {
    private static final int UNSEEN = -1;
    private static final int[][] MOVES = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

    private Main() {
    }

    public static void main(final String[] arguments) {
        final Scanner input = new Scanner(System.in);
        final int rows = input.nextInt();
        final int cols = input.nextInt();
        final boolean[][] wall = new boolean[rows][cols];
        final int[][] steps = new int[rows][cols];
        for (int row = 0; row < rows; row++) {
            Arrays.fill(steps[row], UNSEEN);
            for (int col = 0; col < cols; col++) {
                wall[row][col] = input.nextInt() != 0;
            }
        }
        final int[] start = {input.nextInt(), input.nextInt()};
        final int[] target = {input.nextInt(), input.nextInt()};

        final Queue<int[]> waiting = new ArrayDeque<>();
        waiting.add(start);
        steps[start[0]][start[1]] = 0;
        while (!waiting.isEmpty()) {
            final int[] cell = waiting.remove();
            for (final int[] move : MOVES) {
                final int r = cell[0] + move[0];
                final int c = cell[1] + move[1];
                if (r >= 0 && r < rows && c >= 0 && c < cols && !wall[r][c] && steps[r][c] == UNSEEN) {
                    steps[r][c] = steps[cell[0]][cell[1]] + 1;
                    waiting.add(new int[] {r, c});
                }
            }
        }
        System.out.println(Math.max(-1, steps[target[0]][target[1]]));
    }
}
