// Starter for bfs-path: the input is read for you.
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

        // TODO: print a shortest path from (0,0) to (rows-1,cols-1), or -1.
    }
}
