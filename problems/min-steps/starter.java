// Starter for min-steps: the input is read for you.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

class Main {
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
        String[] ends = in.readLine().split(" ");
        int startRow = Integer.parseInt(ends[0]);
        int startCol = Integer.parseInt(ends[1]);
        int targetRow = Integer.parseInt(ends[2]);
        int targetCol = Integer.parseInt(ends[3]);

        // TODO: print the least number of steps from the start to the target, or -1.
    }
}
