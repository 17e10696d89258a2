import java.io.IOException;
import java.lang.reflect.Method;

/** Hansel and Gretel: runs main, or calls takeStep directly where main is too slow or cannot read the maze. */
final class GretelForestHarness extends GretelMazeHarness {
    /** On a maze with a longer side, even the sweep runs main, since main may have an array of fixed size. */
    private static final int LONGEST_SIDE_WITHOUT_MAIN = 100;

    GretelForestHarness() {
        GretelSystem.answerFile = GretelMain.OUTPUT;
    }

    @Override
    void solve(String[] squares, int row, int col) throws IOException, InterruptedException, ReflectiveOperationException {
        GretelForest.begin(squares);
        GretelForest.assumeCrumbsFirst(hasSwappedArguments);
        if (squares.length != squares[0].length() || isShared && squares.length <= LONGEST_SIDE_WITHOUT_MAIN) {
            callTakeStep(squares);
        } else {
            GretelMain.run(classes, threads, squares);
        }
    }

    private void callTakeStep(String[] squares) throws ReflectiveOperationException {
        boolean[][] maze = new boolean[squares.length][squares[0].length()];
        boolean[][] crumbs = new boolean[squares.length][squares[0].length()];
        for (int row = 0; row < maze.length; row++) {
            for (int col = 0; col < maze[row].length; col++) {
                maze[row][col] = squares[row].charAt(col) == ' ';
            }
        }
        crumbs[0][0] = maze[0][0];
        // Many students deal with a blocked START in main, and their takeStep does not expect one.
        if (maze[0][0]) {
            Method takeStep = solver();
            Object[] arrays = hasSwappedArguments ? new Object[] {crumbs, maze} : new Object[] {maze, crumbs};
            Object returned = call(takeStep, null, arrange(takeStep, arrays, 0, 0));
            GretelForest.followOutput(returned instanceof boolean[][] grid ? grid : crumbs);
        }
    }
}
