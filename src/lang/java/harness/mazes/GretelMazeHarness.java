import java.io.IOException;
import java.lang.reflect.Method;
import java.util.List;

/** What the two mazes' harnesses share: reading a maze from the log, and recording a misuse. */
abstract class GretelMazeHarness extends GretelHarness {
    // These tags are described in `src/slot/recorder.rs`.
    static final int MARK = 32, BLOCK = 33, SQUARE = 34, OUTSIDE = 48, ON_WALL = 49;
    // These are described in `src/exercise/maze/java_main/mod.rs`.
    static final int WRITTEN = 65, CARRIED_ON = 66, WROTE_ELSEWHERE = 67, OTHER_FILE = 68;

    /** A misuse is the fault of the line that calls one of these, and not of a line within it. */
    private static final List<String> MAZE_METHODS = List.of("getSquare", "setSquare", "isExplored", "setExplored");

    abstract void solve(String[] squares, int row, int col) throws IOException, InterruptedException, ReflectiveOperationException;

    /** A maze is its rows, its columns, the start's row and column, and then a character for each cell. */
    @Override
    final void solve(int input) throws IOException, InterruptedException, ReflectiveOperationException {
        String[] squares = new String[GretelLog.get(input)];
        char[] line = new char[GretelLog.get(input + 1)];
        for (int row = 0; row < squares.length; row++) {
            for (int col = 0; col < line.length; col++) {
                int square = GretelLog.get(input + 4 + row * line.length + col);
                line[col] = square <= Character.MAX_VALUE ? (char) square : '#';
            }
            squares[row] = new String(line);
        }
        solve(squares, GretelLog.get(input + 2), GretelLog.get(input + 3));
    }

    @Override
    final int stackMbAfterRunaway(int input) {
        return 1 + GretelLog.get(input) * GretelLog.get(input + 1) / 100;
    }

    @Override
    final boolean recordMisuse(Throwable thrown) {
        if (!(thrown instanceof GretelMisuse misuse)) {
            return false;
        }
        int line = 0;
        for (StackTraceElement frame : misuse.getStackTrace()) {
            boolean isInMaze = MAZE_METHODS.contains(frame.getMethodName()) && frame.getClassName().endsWith("Maze");
            if (line == 0 && GretelClasses.FILE.equals(frame.getFileName()) && !isInMaze) {
                line = Math.max(0, frame.getLineNumber());
            }
        }
        GretelLog.push(misuse.ending, line, misuse.row, misuse.col);
        return true;
    }

    /** Puts the objects and the two numbers where the method's parameters want them. */
    static Object[] arrange(Method method, Object[] objects, int... numbers) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int at = 0, object = 0, number = 0; at < types.length; at++) {
            arguments[at] = types[at] == int.class ? (Object) numbers[number++] : objects[object++];
        }
        return arguments;
    }
}
