public class HanselAndGretel {
    public static int[] takeStep(boolean[][] m, boolean[][] b, int r, int c) {
        int last=m.length-1;
        if (c < last && m[r][c + 1] && !b[r][c + 1]) {b[r][c+1]=true; return new int[]{r,c+1};}
        if (c > 0 && m[r][c - 1] && !b[r][c - 1]) {b[r][c-1]=true;return new int[]{r,c-1};}
        if (r < last && m[r + 1][c] && !b[r + 1][c]) {b[r+1][c]=true;return new int[]{r+1,c};}
        if (r > 0 && m[r - 1][c] && !b[r - 1][c]) {b[r-1][c]=true;return new int[]{r-1,c};}
        return backtrack(m,b,r,c); }
    public static int[] backtrack(boolean[][] m, boolean[][] b, int r, int c) { int last=m.length-1;
        if (r == 0 && c == 0) return null;
        m[r][c]=b[r][c]=false;
        if (c < last && b[r][c + 1]) return new int[]{r,c+1};
        if (c > 0 && b[r][c - 1]) return new int[]{r,c-1};
        if (r < last && b[r + 1][c]) return new int[]{r+1,c};
        return new int[]{r-1,c}; }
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
        int[] p = maze[0][0] ? new int[]{0,0} : null;
        while (p != null && !(p[0]==maze.length-1 && p[1]==maze.length-1)) p = takeStep(maze, visited, p[0], p[1]);
        writeVisitedMaze(visited, args[1]);
    }
}
