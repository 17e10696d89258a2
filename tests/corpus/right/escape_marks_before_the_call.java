package school.mazes;

import java.util.List;

public class Runner {
    private enum Way {
        UP(-1, 0), DOWN(1, 0), LEFT(0, -1), RIGHT(0, 1);

        final int down, right;

        Way(int down, int right) {
            this.down = down;
            this.right = right;
        }
    }

    private static void solve(Maze maze, int row, int col) {
        enter(maze, row, col);
    }

    /** Flags walls too, and never flags the exit. */
    private static boolean enter(Maze m, int r, int c) {
        var isExit = r == 0 || c == 0 || r + 1 == m.getHeight() || c + 1 == m.getWidth();
        var isNew = !m.isExplored(r, c);
        m.setExplored(r, c, !isExit);
        if (!isNew || m.getSquare(r, c) != ' ' || !isExit && !onward(m, r, c, List.of(Way.values()))) return false;
        m.setSquare(r, c, '.');
        return true;
    }

    private static boolean onward(Maze m, int r, int c, List<Way> ways) {
        return !ways.isEmpty()
            && (enter(m, r + ways.get(0).down, c + ways.get(0).right) || onward(m, r, c, ways.subList(1, ways.size())));
    }
}
