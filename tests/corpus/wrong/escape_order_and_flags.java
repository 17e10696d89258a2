public class Escape {
    public static boolean solve(Maze m, int r, int c) {
        if (m.getSquare(r, c) != ' ' || m.isExplored(r, c)) return false;
        m.setExplored(r, c, true);
        boolean out = r == 0 || c == 0 || r == m.getHeight() - 1 || c == m.getWidth() - 1
            || solve(m, r + 1, c) || solve(m, r - 1, c) || solve(m, r, c - 1) || solve(m, r, c + 1);
        if (out) m.setSquare(r, c, '.'); else m.setExplored(r, c, false);
        return out;
    }
}
