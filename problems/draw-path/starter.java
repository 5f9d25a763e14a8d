// Starter for draw-path: the maze is read for you.
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class Main {
    public static void main(String[] args) throws IOException {
        // TODO: check the arguments, and that the file can be opened.
        List<String> lines = Files.readAllLines(Path.of(args[0]));
        char[][] maze = new char[lines.size()][];
        for (int row = 0; row < maze.length; row++) {
            maze[row] = lines.get(row).toCharArray();
        }

        // TODO: draw the path, write the maze to the second file, and print the number of steps.
    }
}
