import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * A takeStep may search in copies of the arrays that it is given. Until it drops a crumb in the given
 * array, what it does to other arrays is kept here. If one of them becomes the output, its history is
 * the search.
 */
final class GretelCopies {
    record Move(History history, int cell, boolean value, int line) {}

    /** The cells of one array, or of a chain of arrays in which each was copied from an earlier one. */
    static final class History {
        final boolean[] cells;
        boolean[][] latest;
        boolean hasSteps;

        History(boolean[] cells) {
            this.cells = cells;
        }
    }

    private static final int MOST_HISTORIES = 16;

    private final int cols;
    private final int mostMoves;
    private final History maze;
    /** Stands for an array that is a copy of neither the maze nor the crumbs. */
    private final History unrelated = new History(null);
    private final List<History> crumbs = new ArrayList<>();
    private final Map<boolean[][], History> histories = new WeakHashMap<>();
    private final List<Move> moves = new ArrayList<>();

    GretelCopies(boolean[] open, int cols, int mostMoves) {
        this.cols = cols;
        this.mostMoves = mostMoves;
        this.maze = new History(open.clone());
    }

    boolean knows(boolean[][] grid) {
        return histories.containsKey(grid);
    }

    /** Call this before a write to an array of the maze's size. */
    void write(boolean[][] grid, int cell, boolean value, int line) {
        History history = histories.get(grid);
        if (history == null) {
            history = historyOf(grid);
            histories.put(grid, history);
        }
        if (history == unrelated) {
            return;
        }
        if (history.latest != grid) {
            history.latest = grid;
            for (int other = 0; other < history.cells.length; other++) {
                note(history, other, grid[other / cols][other % cols], line);
            }
        }
        note(history, cell, value, line);
    }

    /** Call this before a write to a single row, which may belong to an array that is kept here. */
    void write(boolean[] array, int col, boolean value, int line) {
        for (int at = 0; at <= crumbs.size(); at++) {
            History history = at < crumbs.size() ? crumbs.get(at) : maze;
            for (int row = 0; history.latest != null && row < maze.cells.length / cols; row++) {
                if (history.latest[row] == array) {
                    note(history, row * cols + col, value, line);
                }
            }
        }
    }

    /** A change to the maze that takeStep was given. */
    void block(int cell, boolean isOpen, int line) {
        note(maze, cell, isOpen, line);
    }

    boolean isOfMaze(Move move) {
        return move.history == maze;
    }

    /** The moves that made this output, or none if no array kept here holds it. START is not compared. */
    List<Move> movesBehind(boolean[] output) {
        List<Move> found = new ArrayList<>();
        for (History history : crumbs) {
            boolean matches = history.hasSteps && moves.size() < mostMoves;
            for (int cell = 1; matches && cell < output.length; cell++) {
                matches = history.cells[cell] == output[cell];
            }
            if (matches) {
                for (Move move : moves) {
                    if (move.history == maze || move.history == history && move.cell > 0) {
                        found.add(move);
                    }
                }
                break;
            }
        }
        return found;
    }

    private History historyOf(boolean[][] grid) {
        boolean isMaze = true;
        boolean isBlank = true;
        for (int cell = 0; cell < maze.cells.length; cell++) {
            isMaze &= grid[cell / cols][cell % cols] == maze.cells[cell];
            isBlank &= cell == 0 || !grid[cell / cols][cell % cols];
        }
        for (History history : crumbs) {
            if (history.hasSteps && grid[0][0] && isWithin(grid, history)) {
                return history;
            }
        }
        if (isBlank && crumbs.size() < MOST_HISTORIES) {
            crumbs.add(new History(new boolean[maze.cells.length]));
            return crumbs.get(crumbs.size() - 1);
        }
        return isMaze ? maze : unrelated;
    }

    /** Whether the grid could be a copy of that trail, made now or some steps ago. */
    private boolean isWithin(boolean[][] grid, History history) {
        for (int cell = 1; cell < history.cells.length; cell++) {
            if (grid[cell / cols][cell % cols] && !history.cells[cell]) {
                return false;
            }
        }
        return true;
    }

    private void note(History history, int cell, boolean value, int line) {
        if (history.cells[cell] != value && moves.size() < mostMoves) {
            history.cells[cell] = value;
            history.hasSteps |= cell > 0;
            moves.add(new Move(history, cell, value, line));
        }
    }
}
