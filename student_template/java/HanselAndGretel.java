public class HanselAndGretel {
    /** Provided. An open cell is true, and a wall is false. */
    public static boolean[][] readMaze(String file) {
        StdIn.setFile(file);
        int side = StdIn.readInt();
        boolean[][] cells = new boolean[side][side];
        for (int at = 0; at < side * side; at++) {
            cells[at / side][at % side] = StdIn.readBoolean();
        }
        return cells;
    }

    /** Searches onward from (row, col), trying {{order}}. */
    public static int[] takeStep(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        throw new UnsupportedOperationException("not yet implemented");
    }

    /** Gives up the dead end at (row, col). To block a cell, set it to false in the maze. */
    public static int[] backtrack(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        throw new UnsupportedOperationException("not yet implemented");
    }

    /** Writes a line for each row: "true " or "false " for each cell. See StdOut.setFile. */
    public static void writeVisitedMaze(boolean[][] visited, String file) {
        throw new UnsupportedOperationException("not yet implemented");
    }

    /** Provided. It solves the forest in the file args[0], and writes the crumbs to the file args[1]. */
    public static void main(String[] args) {
        boolean[][] maze = readMaze(args[0]);
        boolean[][] breadcrumbs = new boolean[maze.length][maze.length];
        // START gets a crumb unless it is a wall. takeStep is called either way.
        breadcrumbs[0][0] = maze[0][0];
        takeStep(maze, breadcrumbs, 0, 0);
        writeVisitedMaze(breadcrumbs, args[1]);
    }
}
