import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/**
 * Records what is done to the two arrays that takeStep is given. The rewriter turns each use of an
 * element of any boolean array into a call here.
 */
public final class GretelForest {
    private static int rows;
    private static int cols;
    /** What the record says so far. */
    private static boolean[] recordedOpen;
    private static boolean[] recordedCrumbs;

    private static boolean[][] maze;
    private static boolean[][] crumbs;
    /**
     * Maps each row of the two arrays to its number, with `rows` added for a row of the crumbs. It is made when needed.
     */
    private static Map<boolean[], Integer> rowNumbers;

    private static String[] squares;
    private static Thread searcher;
    /** How many calls of takeStep are under way, and whether the outermost has returned. */
    private static int depth;
    private static boolean hasReturned;
    /** The real search is over, and main is testing takeStep on a maze of its own. */
    private static boolean isOwnTest;
    /** Whether takeStep's first array is the crumbs, in this search. */
    private static boolean hasCrumbsFirst;
    /** Whether a crumb has been dropped in the followed array, other than on START. */
    private static boolean hasStepped;
    /** Made when needed. */
    private static GretelCopies copies;

    private GretelForest() {}

    static void begin(String[] mazeRows) {
        squares = mazeRows;
        rows = squares.length;
        cols = squares[0].length();
        recordedOpen = new boolean[rows * cols];
        recordedCrumbs = new boolean[rows * cols];
        for (int cell = 0; cell < recordedOpen.length; cell++) {
            recordedOpen[cell] = squares[cell / cols].charAt(cell % cols) == ' ';
        }
        recordedCrumbs[0] = recordedOpen[0];
        maze = null;
        crumbs = null;
        rowNumbers = null;
        searcher = null;
        depth = 0;
        hasReturned = false;
        hasStepped = false;
        copies = null;
    }

    /** Forgets the moves so far. */
    private static void restart() {
        GretelLog.move(GretelLog.RESTART, 0, 0, 0);
        begin(squares);
    }

    /** Sets which of takeStep's arrays is taken for the crumbs, on a maze where the two look alike. */
    static void assumeCrumbsFirst(boolean isSo) {
        hasCrumbsFirst = isSo;
    }

    static boolean wasSearchedOnThisThread() {
        return searcher == Thread.currentThread();
    }

    /** Called on entering takeStep. New arrays are followed from here on. */
    public static void enter(boolean[][] first, boolean[][] second, int row, int col, int line) {
        if (depth == 0 && !hasStepped && fits(first) && fits(second)) {
            // The arrays are told apart by what they hold, and not by their names or their order.
            hasCrumbsFirst = hasOnlyStart(first) && (hasCrumbsFirst || !hasOnlyStart(second));
        }
        boolean[][] newMaze = hasCrumbsFirst ? second : first;
        boolean[][] newCrumbs = hasCrumbsFirst ? first : second;
        boolean isNew = (newMaze != maze || newCrumbs != crumbs) && fits(newCrumbs) && fits(newMaze);
        if (depth == 0) {
            isOwnTest = isNew && hasReturned && !isUntouched(newMaze);
        }
        if (isNew && !isOwnTest && newMaze.length == rows) {
            follow(newMaze, newCrumbs, row, col, line);
        }
        depth++;
    }

    /** Called on leaving takeStep. */
    public static void leave() {
        hasReturned |= --depth == 0 && crumbs != null;
    }

    /** If the output came from a copy of the crumbs, records the moves made in that copy instead. */
    static void followOutput(boolean[] output) {
        GretelCopies kept = copies;
        List<GretelCopies.Move> moves = kept == null ? List.of() : kept.movesBehind(output);
        if (!moves.isEmpty()) {
            restart();
            for (GretelCopies.Move move : moves) {
                record(!kept.isOfMaze(move), move.cell(), move.value(), move.line());
            }
            record(true, 0, output[0], 0);
        }
    }

    static void followOutput(boolean[][] output) {
        if (copies != null && fits(output)) {
            boolean[] cells = new boolean[rows * cols];
            for (int cell = 0; cell < cells.length; cell++) {
                cells[cell] = output[cell / cols][cell % cols];
            }
            followOutput(cells);
        }
    }

    /** Whether an array other than the followed ones could still turn out to hold the search. */
    static boolean hasCopies() {
        return copies != null;
    }

    /** Once takeStep has returned, only the trail's two ends may still be marked in a copy. */
    private static boolean watchesCopies(int row, int col) {
        boolean isInside = row >= 0 && row < rows && col >= 0 && col < cols;
        boolean isAnEnd = row + col == 0 || row + col == rows + cols - 2;
        return crumbs != null && !hasStepped && !isOwnTest && isInside && (!hasReturned || isAnEnd);
    }

    private static GretelCopies copies() {
        if (copies == null) {
            copies = new GretelCopies(recordedOpen, cols, GretelLog.movesLeft());
        }
        return copies;
    }

    private static void follow(boolean[][] newMaze, boolean[][] newCrumbs, int row, int col, int line) {
        if (crumbs != null && row == 0 && col == 0 && hasOnlyStart(newCrumbs) && isUntouched(newMaze)) {
            // A main that solves the maze twice is judged on the second search.
            restart();
        }
        maze = newMaze;
        crumbs = newCrumbs;
        searcher = Thread.currentThread();
        rowNumbers = null;
        for (int cell = 0; cell < rows * cols; cell++) {
            record(false, cell, maze[cell / cols][cell % cols], line);
            // START's crumb may not have been set yet.
            if (cell > 0 || crumbs[0][0]) {
                record(true, cell, crumbs[cell / cols][cell % cols], line);
            }
        }
    }

    public static boolean get(boolean[][] grid, int row, int col) {
        if (grid == null || grid != maze && grid != crumbs) {
            return get(grid[row], col);
        }
        touch(row, col);
        return grid[row][col];
    }

    public static boolean get(boolean[] array, int col) {
        int number = rowNumber(array);
        if (number >= 0) {
            touch(number % rows, col);
        }
        return array[col];
    }

    public static boolean set(boolean[][] grid, int row, int col, boolean value, int line) {
        if (grid != null && (grid == maze || grid == crumbs)) {
            record(grid == crumbs, touch(row, col), value, line);
        } else if (rowNumber(grid[row]) >= 0) {
            return set(grid[row], col, value, line);
        } else if (watchesCopies(row, col) && fits(grid)) {
            copies().write(grid, row * cols + col, value, line);
        }
        return grid[row][col] = value;
    }

    public static boolean set(boolean[] array, int col, boolean value, int line) {
        int number = rowNumber(array);
        if (number >= 0) {
            record(number >= rows, touch(number % rows, col), value, line);
        } else if (copies != null && !hasReturned && watchesCopies(0, col)) {
            copies.write(array, col, value, line);
        }
        return array[col] = value;
    }

    /** An assignment of one element to another. Filling a new array that way is copying, and not searching. */
    public static boolean copy(boolean[][] grid, int row, int col, boolean value, int line) {
        boolean isKnown = grid == maze || grid == crumbs || copies != null && copies.knows(grid);
        return isKnown ? set(grid, row, col, value, line) : set(grid[row], col, value, line);
    }

    public static boolean copy(boolean[] array, int col, boolean value, int line) {
        return set(array, col, value, line);
    }

    public static boolean update(boolean[][] grid, int row, int col, boolean value, char operator, int line) {
        return set(grid, row, col, combine(get(grid, row, col), operator, value), line);
    }

    public static boolean update(boolean[] array, int col, boolean value, char operator, int line) {
        return set(array, col, combine(get(array, col), operator, value), line);
    }

    private static boolean combine(boolean old, char operator, boolean value) {
        return operator == '|' ? old | value : operator == '&' ? old & value : old ^ value;
    }

    private static int touch(int row, int col) {
        if (row < 0 || row >= rows || col < 0 || col >= cols) {
            throw new GretelMisuse(GretelMazeHarness.OUTSIDE, row, col);
        }
        GretelLog.countAccess(row * cols + col);
        return row * cols + col;
    }

    private static void record(boolean isCrumb, int cell, boolean value, int line) {
        boolean[] recorded = isCrumb ? recordedCrumbs : recordedOpen;
        if (recorded[cell] != value) {
            recorded[cell] = value;
            int tag = isCrumb ? GretelMazeHarness.MARK : GretelMazeHarness.BLOCK;
            GretelLog.move(tag, line, cell, value == isCrumb ? 1 : 0);
            if (!isCrumb && !hasStepped && copies != null) {
                copies.block(cell, value, line);
            } else if (isCrumb && value && cell > 0 && !hasStepped) {
                hasStepped = true;
                if (hasCrumbsFirst) {
                    GretelLog.push(GretelLog.ARGUMENTS_SWAPPED, 0, 0, 0);
                }
            }
            if (hasReturned && isCrumb && value && cell > 0 && cell < recorded.length - 1) {
                GretelLog.move(GretelMazeHarness.CARRIED_ON, line, 0, 0);
                hasReturned = false;
            }
        }
    }

    private static int rowNumber(boolean[] array) {
        if (maze == null) {
            return -1;
        }
        if (rowNumbers == null) {
            rowNumbers = new IdentityHashMap<>();
            for (int row = 0; row < rows; row++) {
                rowNumbers.put(maze[row], row);
                rowNumbers.put(crumbs[row], rows + row);
            }
        }
        return rowNumbers.getOrDefault(array, -1);
    }

    private static boolean fits(boolean[][] grid) {
        boolean fits = grid != null && grid.length >= rows;
        for (int row = 0; fits && row < rows; row++) {
            fits = grid[row] != null && grid[row].length >= cols;
        }
        return fits;
    }

    private static boolean hasOnlyStart(boolean[][] grid) {
        for (int cell = 1; cell < rows * cols; cell++) {
            if (grid[cell / cols][cell % cols]) {
                return false;
            }
        }
        return true;
    }

    /** Whether this is the maze of the last search, or a fresh reading of its file. */
    private static boolean isUntouched(boolean[][] grid) {
        for (int cell = 0; grid != maze && cell < rows * cols; cell++) {
            if (grid[cell / cols][cell % cols] != (squares[cell / cols].charAt(cell % cols) == ' ')) {
                return false;
            }
        }
        return true;
    }
}
