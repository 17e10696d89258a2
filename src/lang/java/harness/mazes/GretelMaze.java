/** The escape maze that a submission is given: it records what is done to it. */
public final class GretelMaze extends Maze {
    private static int line;

    GretelMaze(String[] rows) {
        super(rows);
    }

    // The rewriter wraps a setter's last argument in one of these, to say which line it is on.

    public static boolean onLine(boolean flag, int number) {
        line = number;
        return flag;
    }

    public static char onLine(char ch, int number) {
        line = number;
        return ch;
    }

    private int touch(int row, int col) {
        if (row < 0 || row >= getHeight() || col < 0 || col >= getWidth()) {
            throw new GretelMisuse(GretelMazeHarness.OUTSIDE, row, col);
        }
        int cell = row * getWidth() + col;
        GretelLog.countAccess(cell);
        return cell;
    }

    @Override
    public char getSquare(int row, int col) {
        touch(row, col);
        return super.getSquare(row, col);
    }

    @Override
    public void setSquare(int row, int col, char ch) {
        int cell = touch(row, col);
        char old = super.getSquare(row, col);
        if (old != ' ' && old != '.') {
            throw new GretelMisuse(GretelMazeHarness.ON_WALL, row, col);
        }
        super.setSquare(row, col, ch);
        if (old != ch) {
            GretelLog.move(GretelMazeHarness.SQUARE, line, cell, ch);
        }
    }

    @Override
    public boolean isExplored(int row, int col) {
        touch(row, col);
        return super.isExplored(row, col);
    }

    @Override
    public void setExplored(int row, int col, boolean flag) {
        int cell = touch(row, col);
        if (super.isExplored(row, col) != flag) {
            super.setExplored(row, col, flag);
            GretelLog.move(GretelMazeHarness.MARK, line, cell, flag ? 1 : 0);
        }
    }

    @Override
    public String toString() {
        return GretelPrints.mayDraw(getHeight() * (getWidth() + 1)) ? super.toString() : "";
    }
}
