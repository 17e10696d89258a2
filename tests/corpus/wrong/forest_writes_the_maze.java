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
        if (!maze[0][0]) return new int[] {row, col};
        if (row == n - 1 && col == n - 1) return new int[] {row, col};
        if (col + 1 < n && maze[row][col + 1] && !breadcrumbs[row][col + 1]) {
            breadcrumbs[row][col + 1] = true;
            return takeStep(maze, breadcrumbs, row, col + 1);
        }
        if (col - 1 >= 0 && maze[row][col - 1] && !breadcrumbs[row][col - 1]) {
            breadcrumbs[row][col - 1] = true;
            return takeStep(maze, breadcrumbs, row, col - 1);
        }
        if (row + 1 < n && maze[row + 1][col] && !breadcrumbs[row + 1][col]) {
            breadcrumbs[row + 1][col] = true;
            return takeStep(maze, breadcrumbs, row + 1, col);
        }
        if (row - 1 >= 0 && maze[row - 1][col] && !breadcrumbs[row - 1][col]) {
            breadcrumbs[row - 1][col] = true;
            return takeStep(maze, breadcrumbs, row - 1, col);
        }
        return backtrack(maze, breadcrumbs, row, col);
    }

    public static int[] backtrack(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        int n = maze.length;
        if (row == 0 && col == 0) return new int[] {row, col};
        breadcrumbs[row][col] = false;
        maze[row][col] = false;
        if (col + 1 < n && breadcrumbs[row][col + 1]) return takeStep(maze, breadcrumbs, row, col + 1);
        if (col - 1 >= 0 && breadcrumbs[row][col - 1]) return takeStep(maze, breadcrumbs, row, col - 1);
        if (row + 1 < n && breadcrumbs[row + 1][col]) return takeStep(maze, breadcrumbs, row + 1, col);
        if (row - 1 >= 0 && breadcrumbs[row - 1][col]) return takeStep(maze, breadcrumbs, row - 1, col);
        return new int[] {row, col};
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
        writeVisitedMaze(maze, args[1]);
    }
}
