public class HanselAndGretel {
    static boolean reaches(boolean[][] maze, boolean[][] crumbs, int row, int col) {
        boolean inside = row >= 0 && col >= 0 && row < maze.length && col < maze[0].length;
        if (!inside || !maze[row][col] || crumbs[row][col]) return false;
        crumbs[row][col] = true;
        return takeStep(maze, crumbs, row, col) != null;
    }

    public static int[] takeStep(boolean[][] maze, boolean[][] crumbs, int row, int col) {
        int[] finish = {maze.length - 1, maze[0].length - 1};
        if (row == finish[0] && col == finish[1] || !maze[row][col]) return finish;
        if (reaches(maze, crumbs, row, col + 1)
            || reaches(maze, crumbs, row, col - 1)
            || reaches(maze, crumbs, row + 1, col)
            || reaches(maze, crumbs, row - 1, col)) return finish;
        return backtrack(maze, crumbs, row, col);
    }

    public static int[] backtrack(boolean[][] maze, boolean[][] crumbs, int row, int col) {
        if (row != 0 || col != 0) {
            crumbs[row][col] = false;
            maze[row][col] = false;
        }
        return null;
    }

    public static boolean[][] readMaze(String file) {
        StdIn.setFile(file);
        boolean[][] cells = new boolean[StdIn.readInt()][];
        for (int row = 0; row < cells.length; row++) {
            cells[row] = new boolean[cells.length];
            for (int col = 0; col < cells.length; col++) cells[row][col] = StdIn.readBoolean();
        }
        return cells;
    }

    public static void writeVisitedMaze(boolean[][] visited, String file) {
        StdOut.setFile(file);
        for (boolean[] row : visited) {
            for (boolean crumb : row) StdOut.print(crumb + " ");
            StdOut.println();
        }
    }

    public static void main(String[] args) {
        boolean[][] maze = readMaze(args[0]);
        boolean[][] visited = new boolean[100][100];
        visited[0][0] = maze[0][0];
        takeStep(maze, visited, 0, 0);
        boolean[][] used = new boolean[maze.length][];
        for (int row = 0; row < used.length; row++) used[row] = java.util.Arrays.copyOf(visited[row], used.length);
        writeVisitedMaze(used, args[1]);
    }
}
