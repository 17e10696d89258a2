public class Escape {
    /** Looks for a way out from (row, col), trying {{order}}. See Maze.java. */
    public static boolean solve(Maze maze, int row, int col) {
        throw new UnsupportedOperationException("not yet implemented");
    }
}
