import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.StringJoiner;

/**
 * Runs a submission on each maze of the sheet. Arguments: the assignment, the sheet, the classes, and
 * `true` if takeStep is known to take the crumbs before the maze.
 */
public final class GretelHarness implements Runnable {
    /** The sweep runs main on a maze with a longer side, since main may have an array of fixed size. */
    private static final int LONGEST_SIDE_WITHOUT_MAIN = 100;
    /** A stray step is the fault of the line that calls one of these, and not of a line within it. */
    private static final List<String> MAZE_METHODS = List.of("getSquare", "setSquare", "isExplored", "setExplored");

    private final boolean isEscape;
    private final boolean isShared = GretelLog.get(GretelLog.SHARED) == 1;
    private final GretelThreads threads = new GretelThreads();
    private final GretelClasses classes;
    private final boolean hasCrumbsFirst;
    private Method solver;

    private GretelHarness(String[] args) throws IOException {
        isEscape = args[0].equals("escape");
        classes = GretelClasses.read(args[2]);
        hasCrumbsFirst = Boolean.parseBoolean(args[3]);
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        GretelLog.open(args[1]);
        System.setIn(InputStream.nullInputStream());
        long stack = (long) GretelLog.get(GretelLog.STACK_MB) << 20;
        GretelHarness harness = new GretelHarness(args);
        Thread running = new Thread(harness.threads, harness, "main", stack);
        running.start();
        running.join();
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void run() {
        int at = GretelLog.HEADER_LEN;
        int mazes = GretelLog.get(GretelLog.MAZES);
        for (int number = 1; number <= mazes && GretelLog.hasRoom(GretelLog.get(at + 6)); number++) {
            String[] squares = new String[GretelLog.get(at)];
            char[] line = new char[GretelLog.get(at + 1)];
            for (int row = 0; row < squares.length; row++) {
                for (int col = 0; col < line.length; col++) {
                    int square = GretelLog.get(at + 7 + row * line.length + col);
                    line[col] = square <= Character.MAX_VALUE ? (char) square : '#';
                }
                squares[row] = new String(line);
            }
            if (!isShared || number == 1) {
                GretelPrints.begin(!isShared);
            }
            GretelLog.begin(number, GretelLog.get(at + 4), GretelLog.get(at + 5));
            runOne(squares, GretelLog.get(at + 2), GretelLog.get(at + 3));
            at += 7 + squares.length * line.length;
        }
    }

    private void runOne(String[] squares, int row, int col) {
        try {
            if (isEscape) {
                callSolve(squares, row, col);
            } else {
                GretelForest.begin(squares);
                GretelForest.assumeCrumbsFirst(hasCrumbsFirst);
                if (squares.length != squares[0].length() || isShared && squares.length <= LONGEST_SIDE_WITHOUT_MAIN) {
                    callTakeStep(squares);
                } else {
                    GretelMain.run(classes, threads, squares);
                }
            }
            GretelLog.push(GretelLog.FINISHED, 0, 0, 0);
        } catch (Throwable thrown) {
            report(thrown);
        } finally {
            GretelSystem.closeAll();
            StdIn.reset();
            StdOut.reset();
        }
    }

    private Method solver() throws ReflectiveOperationException {
        if (solver == null || !isShared) {
            for (Method method : classes.newLoader().loadClass(classes.solverClass).getDeclaredMethods()) {
                if (method.getName().equals(classes.solverMethod) && typesOf(method).equals(classes.solverTypes)) {
                    solver = method;
                }
            }
        }
        return solver;
    }

    private static String typesOf(Method method) {
        StringJoiner names = new StringJoiner(",");
        for (Class<?> type : method.getParameterTypes()) {
            names.add(type.getSimpleName());
        }
        return names.toString();
    }

    /** Calls it on `object` if that is of its class, and else on a new object. */
    static Object call(Method method, Object object, Object[] arguments) throws ReflectiveOperationException {
        Class<?> owner = method.getDeclaringClass();
        boolean needsObject = !Modifier.isStatic(method.getModifiers()) && !owner.isInstance(object);
        method.setAccessible(true);
        return method.invoke(needsObject ? create(owner) : object, arguments);
    }

    /** Puts the objects and the two numbers where the method's parameters want them. */
    private static Object[] arrange(Method method, Object[] objects, int... numbers) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int at = 0, object = 0, number = 0; at < types.length; at++) {
            arguments[at] = types[at] == int.class ? (Object) numbers[number++] : objects[object++];
        }
        return arguments;
    }

    private void callSolve(String[] squares, int row, int col) throws ReflectiveOperationException {
        Method solve = solver();
        Object maze = classes.mazeClass.isEmpty()
            ? new GretelMaze(squares)
            : GretelOwnMaze.create(solve.getDeclaringClass().getClassLoader().loadClass(classes.mazeClass), classes, squares);
        call(solve, maze, arrange(solve, new Object[] {maze}, row, col));
    }

    /** By the constructor with the fewest parameters, each given zero, false or null. */
    static Object create(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> simplest = null;
        for (Constructor<?> each : owner.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) {
                simplest = each;
            }
        }
        if (simplest == null) {
            throw new InstantiationException(owner.getName() + " must be a class");
        }
        Object[] blanks = new Object[simplest.getParameterCount()];
        for (int at = 0; at < blanks.length; at++) {
            blanks[at] = Array.get(Array.newInstance(simplest.getParameterTypes()[at], 1), 0);
        }
        simplest.setAccessible(true);
        return simplest.newInstance(blanks);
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
        // With a blocked START, main would often not have called it.
        if (maze[0][0]) {
            Method takeStep = solver();
            Object[] arrays = hasCrumbsFirst ? new Object[] {crumbs, maze} : new Object[] {maze, crumbs};
            Object returned = call(takeStep, null, arrange(takeStep, arrays, 0, 0));
            GretelForest.followOutput(returned instanceof boolean[][] grid ? grid : crumbs);
        }
    }

    private static void report(Throwable thrown) {
        for (int depth = 0; depth < 3 && thrown.getCause() != null; depth++) {
            if (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
        }
        if (thrown instanceof StackOverflowError) {
            GretelLog.halt(GretelLog.OUT_OF_STACK);
        } else if (thrown instanceof OutOfMemoryError) {
            GretelLog.halt(GretelLog.OUT_OF_MEMORY);
        } else if (thrown instanceof GretelSystem.Exit) {
            GretelLog.halt(GretelLog.EXITED);
        }
        String words = thrown.toString();
        StringBuilder message = new StringBuilder(words.substring(0, Math.min(words.length(), 600)));
        int line = 0;
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            boolean isInMaze = thrown instanceof GretelStray && MAZE_METHODS.contains(frame.getMethodName())
                && frame.getClassName().endsWith("Maze");
            if (GretelClasses.FILE.equals(frame.getFileName()) && !isInMaze && shown++ < 5) {
                line = line > 0 ? line : Math.max(0, frame.getLineNumber());
                message.append("\n    in ").append(frame.getMethodName()).append(", line ").append(frame.getLineNumber());
            }
        }
        if (thrown instanceof GretelStray stray) {
            GretelLog.push(stray.ending, line, stray.row, stray.col);
        } else {
            byte[] bytes = message.toString().getBytes(StandardCharsets.UTF_8);
            GretelLog.pushText(GretelLog.PANICKED, line, bytes, 0, Math.min(bytes.length, 4000));
        }
    }
}
