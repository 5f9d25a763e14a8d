import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

/** Reads a test, calls the student's method and prints the result. */
final class Main {
    private static final StreamTokenizer INPUT =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    private Main() {
    }

    private static int next() throws IOException {
        INPUT.nextToken();
        return (int) INPUT.nval;
    }

    public static void main(final String[] args) throws IOException {
        final int[][] maze = new int[next()][next()];
        for (final int[] row : maze) {
            for (int col = 0; col < row.length; col++) {
                row[col] = next();
            }
        }
        final int steps = new Solution().getShortpath(maze, next(), next(), next(), next());
        System.out.println(steps);
    }
}
