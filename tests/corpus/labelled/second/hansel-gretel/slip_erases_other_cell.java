// expect: slip line=37
import java.io.*;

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

    public static boolean takeStep(boolean[][] maze, boolean[][] visited, int x, int y) {
        int size = maze.length;
        if (x < 0 || y < 0 || x > size - 1 || y > size - 1) return false;
        if (!maze[x][y]) return false;
        if (visited[x][y] && started) return false;
        started = true;
        visited[x][y] = true;
        boolean ok = x == size - 1 && y == size - 1;
        if (!ok) ok = takeStep(maze, visited, x, y + 1);
        if (!ok) ok = takeStep(maze, visited, x, y - 1);
        if (!ok) ok = takeStep(maze, visited, x + 1, y);
        if (!ok) ok = takeStep(maze, visited, x - 1, y);
        if (!ok) backtrack(maze, visited, x, y);
        if (x + y == 0) started = false;
        return ok;
    }

    static boolean started;

    public static void backtrack(boolean[][] maze, boolean[][] visited, int x, int y) {
        if (x + y == 0) return;
        maze[x][y] = false;
        visited[y][x] = false;
    }

    public static void writeVisitedMaze(boolean[][] visited, String file) throws IOException {
        PrintWriter out = new PrintWriter(file);
        for (boolean[] line : visited) {
            String text = "";
            for (boolean b : line) text += b + " ";
            out.println(text);
        }
        out.close();
    }

    public static void main(String[] args) throws IOException {
        boolean[][] maze = readMaze(args[0]);
        boolean[][] visited = new boolean[maze.length][maze.length];
        takeStep(maze, visited, 0, 0);
        writeVisitedMaze(visited, args[1]);
    }
}
