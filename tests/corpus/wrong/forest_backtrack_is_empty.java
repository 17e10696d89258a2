public class HanselAndGretel {
    public static boolean[][] readMaze(String file) {
        StdIn.setFile(file);
        int side = StdIn.readInt();
        boolean[][] cells = new boolean[side][side];
        for (int at = 0; at < side * side; at++) {
            cells[at / side][at % side] = StdIn.readBoolean();
        }
        return cells;
    }

    public static int[] takeStep(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        int n = maze.length;
        if (!maze[0][0]) return null;
        breadcrumbs[row][col] = true;
        if (row == n - 1 && col == n - 1) return new int[] {row, col};
        int[] end = null;
        if (col + 1 < n && maze[row][col + 1] && !breadcrumbs[row][col + 1]) end = takeStep(maze, breadcrumbs, row, col + 1);
        if (end == null && col > 0 && maze[row][col - 1] && !breadcrumbs[row][col - 1]) end = takeStep(maze, breadcrumbs, row, col - 1);
        if (end == null && row + 1 < n && maze[row + 1][col] && !breadcrumbs[row + 1][col]) end = takeStep(maze, breadcrumbs, row + 1, col);
        if (end == null && row > 0 && maze[row - 1][col] && !breadcrumbs[row - 1][col]) end = takeStep(maze, breadcrumbs, row - 1, col);
        if (end == null && row + col > 0) {
            breadcrumbs[row][col] = false;
            maze[row][col] = false;
            backtrack(maze, breadcrumbs, row, col);
        }
        return end;
    }

    public static int[] backtrack(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        return null;
    }

    public static void writeVisitedMaze(boolean[][] visited, String file) {
        StdOut.setFile(file);
        for (int i = 0; i < visited.length; i++) {
            for (int j = 0; j < visited[i].length; j++) {
                StdOut.print(visited[i][j] + " ");
            }
            StdOut.println();
        }
    }

    public static void main(String[] args) {
        boolean[][] maze = readMaze(args[0]);
        boolean[][] breadcrumbs = new boolean[maze.length][maze[0].length];
        breadcrumbs[0][0] = maze[0][0];
        takeStep(maze, breadcrumbs, 0, 0);
        writeVisitedMaze(breadcrumbs, args[1]);
    }
}
