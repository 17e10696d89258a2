public class Escape {
    private boolean out;

    public void solve(Maze m, int r, int c) {
        out = false;
        go(m, r, c);
    }

    private void go(Maze m, int r, int c) {
        if (out || m.getSquare(r, c) != ' ' || m.isExplored(r, c)) return;
        m.setExplored(r, c, true);
        if (onEdge(m, r, c)) {
            out = true;
        } else {
            go(m, r - 1, c);
            go(m, r + 1, c);
            go(m, r, c - 1);
            go(m, r, c + 1);
        }
        if (out) m.setSquare(r, c, '.');
    }

    private boolean onEdge(Maze m, int r, int c) {
        return r == 0 || c == 0 || r + 1 == m.getHeight() || c + 1 == m.getWidth();
    }
}
