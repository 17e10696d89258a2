import java.util.ArrayList;
import java.util.List;

public class Maze {
    private final char[][] squares;
    private final boolean[][] explored;
    private final List<String> log;

    public Maze(String text) {
        this(text.split("\r?\n"));
    }

    private Maze(String[] lines) {
        squares = new char[lines.length][];
        for (int row = 0; row < lines.length; row++) squares[row] = lines[row].toCharArray();
        explored = new boolean[getHeight()][getWidth()];
        log = new ArrayList<>();
    }

    public int getWidth() { return squares[0].length; }
    public int getHeight() { return squares.length; }

    public char getSquare(int row, int col) {
        check(row, col);
        return squares[row][col];
    }

    public void setSquare(int row, int col, char ch) {
        check(row, col);
        squares[row][col] = ch;
    }

    public boolean isExplored(int row, int col) { return explored[row][col]; }
    public void setExplored(int row, int col, boolean flag) { explored[row][col] = flag; }

    private void check(int row, int col) {
        if (row < 0 || col < 0 || row >= getHeight() || col >= getWidth()) throw new IllegalArgumentException();
    }

    private boolean isWall(int row, int col) { return squares[row][col] != ' '; }
    private void mark(int row, int col) { squares[row][col] = '.'; }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Maze maze)) return false;
        for (int row = 0; row < getHeight(); row++) {
            if (!new String(squares[row]).equals(new String(maze.squares[row]))) return false;
        }
        return true;
    }

    @Override
    public String toString() {
        String text = "";
        for (char[] row : squares) text += new String(row) + "\n";
        return text;
    }

    public boolean escapeMaze(Maze maze, int row, int col) {
        if (maze.isWall(row, col) || maze.explored[row][col]) return false;
        maze.setExplored(row, col, true);
        log.add(row + "," + col);
        boolean isExit = row == 0 || col == 0 || row == getHeight() - 1 || col == getWidth() - 1;
        if (isExit || escapeMaze(maze, row - 1, col) || escapeMaze(maze, row + 1, col)
            || escapeMaze(maze, row, col - 1) || escapeMaze(maze, row, col + 1)) {
            maze.mark(row, col);
            return true;
        }
        return false;
    }

    public static void main(String[] args) {
        for (String text : new String[] {"###\n#  \n###", "###\n# #\n###"}) {
            Maze maze = new Maze(text);
            System.out.println(maze.escapeMaze(maze, 1, 1) + "\n" + maze);
        }
    }
}
