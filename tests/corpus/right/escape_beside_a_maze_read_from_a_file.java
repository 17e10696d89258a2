import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

public class Escape {
    static boolean solve(Maze maze, int row, int col) {
        if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) return false;
        maze.setExplored(row, col, true);
        boolean escaped = maze.isOnBorder(row, col)
            || solve(maze, row - 1, col) || solve(maze, row + 1, col)
            || solve(maze, row, col - 1) || solve(maze, row, col + 1);
        if (escaped) maze.setSquare(row, col, maze.dot);
        return escaped;
    }

    public static void main(String[] args) throws IOException {
        solve(new Maze(args[0]), 1, 1);
    }
}

class Maze {
    char dot = '.';
    private final int rows, cols;
    private final char[][] grid;
    private final boolean[][] seen;

    Maze(String file) throws IOException {
        System.out.println("reading " + file);
        grid = Files.readAllLines(Path.of(file)).stream().map(String::toCharArray).toArray(char[][]::new);
        rows = grid.length;
        cols = grid[0].length;
        seen = new boolean[rows][cols];
    }

    int getHeight() { return rows; }
    int getWidth() { return cols; }
    char getSquare(int row, int col) { return grid[row][col]; }
    void setSquare(int row, int col, char ch) { grid[row][col] = ch; }
    boolean isExplored(int row, int col) { return seen[row][col]; }
    void setExplored(int row, int col, boolean flag) { seen[row][col] = flag; }
    boolean isOnBorder(int row, int col) { return row == 0 || col == 0 || row == rows - 1 || col == cols - 1; }
}
