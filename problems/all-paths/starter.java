// Starter for all-paths: the input is read for you.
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

        // TODO: print every path, each followed by a line of dashes, or -1.
    }
}
