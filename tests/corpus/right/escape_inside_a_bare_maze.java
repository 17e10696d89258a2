public class Maze {
    char[][] s; boolean[][] e;
    int getWidth() { return s[0].length; } int getHeight() { return s.length; }
    char getSquare(int r, int c) { return s[r][c]; } void setSquare(int r, int c, char x) { s[r][c] = x; }
    boolean isExplored(int r, int c) { return e[r][c]; } void setExplored(int r, int c, boolean x) { e[r][c] = x; }
    public static boolean solve(Maze m, int r, int c) {
        if (m.getSquare(r, c) != ' ' || m.isExplored(r, c)) return false;
        m.setExplored(r, c, true);
        boolean out = r == 0 || c == 0 || r == m.getHeight() - 1 || c == m.getWidth() - 1
            || solve(m, r - 1, c) || solve(m, r + 1, c) || solve(m, r, c - 1) || solve(m, r, c + 1);
        if (out) m.setSquare(r, c, '.');
        return out;
    }
}
