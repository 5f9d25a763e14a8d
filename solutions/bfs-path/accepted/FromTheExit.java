// Searches from the exit, so that the links lead forwards and the path needs no reversing.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

class Main {
    private static final int[][] STEPS = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    private record Link(int row, int col, Link towardsExit) {}

    // Marks a cell by turning it into a wall. Returns null if there is no path.
    private static Link findEntrance(boolean[][] wall, int rows, int cols) {
        ArrayDeque<Link> waiting = new ArrayDeque<>();
        waiting.add(new Link(rows - 1, cols - 1, null));
        wall[rows - 1][cols - 1] = true;
        while (!waiting.isEmpty()) {
            Link here = waiting.remove();
            if (here.row() == 0 && here.col() == 0) {
                return here;
            }
            for (int[] step : STEPS) {
                int row = here.row() + step[0];
                int col = here.col() + step[1];
                if (row >= 0 && row < rows && col >= 0 && col < cols && !wall[row][col]) {
                    wall[row][col] = true;
                    waiting.add(new Link(row, col, here));
                }
            }
        }
        return null;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] size = in.readLine().split(" ");
        int rows = Integer.parseInt(size[0]);
        int cols = Integer.parseInt(size[1]);
        boolean[][] wall = new boolean[rows][cols];
        for (int row = 0; row < rows; row++) {
            String line = in.readLine();
            for (int col = 0; col < cols; col++) {
                wall[row][col] = line.charAt(2 * col) == '1';
            }
        }

        Link entrance = findEntrance(wall, rows, cols);
        StringBuilder out = new StringBuilder(entrance == null ? "-1\n" : "");
        for (Link link = entrance; link != null; link = link.towardsExit()) {
            out.append('(').append(link.row()).append(',').append(link.col()).append(")\n");
        }
        System.out.print(out);
    }
}
