public class HanselAndGretel {
    public static boolean[][] readMaze(String file) {
        StdIn.setFile(file);
        int n = StdIn.readInt();
        boolean[][] grid = new boolean[n][n];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                grid[i][j] = StdIn.readBoolean();
        return grid;
    }

    static boolean canGo(boolean[][] maze, boolean[][] crumbs, int row, int col) {
        return inside(maze, row, col) && maze[row][col] == true && crumbs[row][col] == false;
    }

    static boolean inside(boolean[][] maze, int row, int col) {
        return row >= 0 && row < maze.length && col >= 0 && col < maze[0].length;
    }

    public static boolean[][] takeStep(boolean[][] maze, boolean[][] crumbs, int row, int col) {
        if (row == maze.length - 1 && col == maze[0].length - 1) {
            return crumbs;
        } else if (canGo(maze, crumbs, row, col + 1)) {
            crumbs[row][col + 1] = true;
            return takeStep(maze, crumbs, row, col + 1);
        } else if (canGo(maze, crumbs, row, col - 1)) {
            crumbs[row][col - 1] = true;
            return takeStep(maze, crumbs, row, col - 1);
        } else if (canGo(maze, crumbs, row + 1, col)) {
            crumbs[row + 1][col] = true;
            return takeStep(maze, crumbs, row + 1, col);
        } else if (canGo(maze, crumbs, row - 1, col)) {
            crumbs[row - 1][col] = true;
            return takeStep(maze, crumbs, row - 1, col);
        }
        return backTrack(maze, crumbs, row, col);
    }

    public static boolean[][] backTrack(boolean[][] maze, boolean[][] crumbs, int r, int c) {
        if (r == 0 && c == 0) return crumbs;
        crumbs[r][c] = false;
        maze[r][c] = false;
        if (inside(maze, r, c + 1) && crumbs[r][c + 1]) return takeStep(maze, crumbs, r, c + 1);
        if (inside(maze, r, c - 1) && crumbs[r][c - 1]) return takeStep(maze, crumbs, r, c - 1);
        if (inside(maze, r + 1, c) && crumbs[r + 1][c]) return takeStep(maze, crumbs, r + 1, c);
        if (inside(maze, r - 1, c) && crumbs[r - 1][c]) return takeStep(maze, crumbs, r - 1, c);
        return crumbs;
    }

    public static void writeVisitedMaze(boolean[][] visited, String file) {
        StdOut.setFile(file);
        for (int i = 0; i < visited.length; i++) {
            for (int j = 0; j < visited[0].length; j++) {
                StdOut.print(visited[i][j] + " ");
            }
            StdOut.println();
        }
    }

    public static void main(String[] args) {
        boolean[][] maze = readMaze(args[0]);
        boolean[][] crumbs = new boolean[maze.length][maze.length];
        if (maze[0][0]) {
            crumbs[0][0] = true;
            crumbs = takeStep(maze, crumbs, 0, 0);
        }
        writeVisitedMaze(crumbs, args[1]);
    }
}
