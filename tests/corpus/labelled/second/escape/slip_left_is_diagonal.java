// expect: slip line=20
public class Escape {
    public static boolean solve(Maze maze, int row, int col) {
        if (row < 0 || col < 0 || row >= maze.getHeight() || col >= maze.getWidth()) {
            return false;
        }
        if (maze.getSquare(row, col) != ' ') {
            return false; // wall
        }
        if (maze.isExplored(row, col)) {
            return false; // seen
        }
        maze.setExplored(row, col, true);
        if (row == 0 || row == maze.getHeight() - 1 || col == 0 || col == maze.getWidth() - 1) {
            maze.setSquare(row, col, '.');
            return true; // exit
        }
        if (solve(maze, row - 1, col)) { maze.setSquare(row, col, '.'); return true; }
        if (solve(maze, row + 1, col)) { maze.setSquare(row, col, '.'); return true; }
        if (solve(maze, row - 1, col - 1)) { maze.setSquare(row, col, '.'); return true; }
        if (solve(maze, row, col + 1)) { maze.setSquare(row, col, '.'); return true; }
        return false; // stuck
    }
}
