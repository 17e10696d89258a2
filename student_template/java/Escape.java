import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

public class Escape {
    /** Looks for a way out from (row, col), trying {{order}}. See Maze.java. */
    public static boolean solve(Maze maze, int row, int col) {
        throw new UnsupportedOperationException("not yet implemented");
    }

    /** Provided, for your own use. It solves the maze in the file args[0], and prints it. */
    public static void main(String[] args) throws IOException {
        List<String> lines = Files.readAllLines(Path.of(args[0]));
        String[] start = lines.get(0).trim().split("\\s+");
        Maze maze = new Maze(lines.subList(1, lines.size()).toArray(new String[0]));
        solve(maze, Integer.parseInt(start[0]), Integer.parseInt(start[1]));
        System.out.print(maze);
    }
}
