public class HanselAndGretel {
    public static int[] takeStep(boolean[][] m, boolean b[][], int r, int c) {
        int last = m.length - 1;
        if (!m[0][0]) return new int[] {r, c};
        b[r][c] = true;
        if (r == last && c == last) return new int[] {r, c};
        if (c < last && m[r][c + 1] && !b[r][c + 1]) return new int[] {r, c + 1};
        if (c > 0 && m[r][c - 1] && !b[r][c - 1]) return new int[] {r, c - 1};
        if (r < last && m[r + 1][c] && !b[r + 1][c]) return new int[] {r + 1, c};
        if (r > 0 && m[r - 1][c] && !b[r - 1][c]) return new int[] {r - 1, c};
        return backTrack(m, b, r, c);
    }

    public static int[] backTrack(boolean[][] m, boolean[][] b, int r, int c) {
        if (r == 0 && c == 0) return new int[] {r, c};
        int last = m.length - 1;
        m[r][c] = b[r][c] = false;
        if (c < last && b[r][c + 1]) return new int[] {r, c + 1};
        if (c > 0 && b[r][c - 1]) return new int[] {r, c - 1};
        if (r < last && b[r + 1][c]) return new int[] {r + 1, c};
        return new int[] {r - 1, c};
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
        boolean[][] visited = new boolean[maze.length][maze.length];
        visited[0][0] = maze[0][0];
        int[] here = {0, 0};
        while (true) {
            int[] next = takeStep(maze, visited, here[0], here[1]);
            if (next[0] == here[0] && next[1] == here[1]) break;
            here = next;
        }
        writeVisitedMaze(visited, args[1]);
    }
}
