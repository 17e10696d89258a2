/** A use of a cell that is outside the maze, or a write on a wall. Students may catch it. */
final class GretelMisuse extends ArrayIndexOutOfBoundsException {
    private static final long serialVersionUID = 1;

    final int ending;
    final int row;
    final int col;

    GretelMisuse(int ending, int row, int col) {
        super("(" + row + ", " + col + ")");
        this.ending = ending;
        this.row = row;
        this.col = col;
    }
}
