/** A grid of characters. A space is open, a dot is the way out, and anything else is a wall. */
public class Maze {
    private final char[][] squares;
    private final boolean[][] explored;

    /** Makes a maze from its rows, which must be of one length. */
    public Maze(String... rows) {
        squares = new char[rows.length][];
        explored = new boolean[rows.length][rows[0].length()];
        for (int row = 0; row < rows.length; row++) {
            squares[row] = rows[row].toCharArray();
        }
    }

    /** How many columns there are. */
    public int getWidth() {
        return squares[0].length;
    }

    /** How many rows there are. */
    public int getHeight() {
        return squares.length;
    }

    public char getSquare(int row, int col) {
        return squares[row][col];
    }

    /** Writes on a square that holds a space or a dot. */
    public void setSquare(int row, int col, char ch) {
        if (squares[row][col] != ' ' && squares[row][col] != '.') {
            throw new IllegalArgumentException("(" + row + ", " + col + ") is a wall");
        }
        squares[row][col] = ch;
    }

    /** The square's explored flag, which starts as false. */
    public boolean isExplored(int row, int col) {
        return explored[row][col];
    }

    public void setExplored(int row, int col, boolean flag) {
        explored[row][col] = flag;
    }

    /** Draws the squares, a line to a row. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        for (char[] row : squares) {
            text.append(row).append('\n');
        }
        return text.toString();
    }
}
