public class Escape {
    public static boolean solve(Maze maze, int row, int col) {
        if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) {
            return false;
        }
        maze.setExplored(row, col, true);
        if (row == 0 || col == 0 || row == maze.getHeight() || col == maze.getWidth()) {
            maze.setSquare(row, col, '.');
            return true;
        }
        if (solve(maze, row - 1, col) || solve(maze, row + 1, col) || solve(maze, row, col - 1) || solve(maze, row, col + 1)) {
            maze.setSquare(row, col, '.');
            return true;
        }
        return false;
    }
}
