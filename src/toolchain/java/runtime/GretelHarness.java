import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;

/**
 * Runs a submission on each maze of the sheet. Arguments: the assignment, the sheet, and the classes.
 * Without classes it only shows that it can start.
 */
public final class GretelHarness implements Runnable {
    private static final String INPUT = "maze.txt";
    private static final String OUTPUT = "maze.out";

    private final boolean isEscape;
    private final boolean isShared = GretelSheet.get(GretelSheet.SHARED) == 1;
    private final GretelThreads threads = new GretelThreads();
    private final GretelClasses classes;
    private Method solver;

    private GretelHarness(String[] args) throws IOException {
        isEscape = args[0].equals("escape");
        classes = args.length > 2 ? GretelClasses.read(args[2]) : new GretelClasses();
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        GretelSheet.open(args[1]);
        System.setIn(InputStream.nullInputStream());
        long stack = (long) GretelSheet.get(GretelSheet.STACK_MB) << 20;
        GretelHarness harness = new GretelHarness(args);
        Thread running = new Thread(harness.threads, harness, "main", stack);
        running.start();
        running.join();
        Runtime.getRuntime().halt(0);
    }

    @Override
    public void run() {
        int at = GretelSheet.HEADER_LEN;
        int mazes = GretelSheet.get(GretelSheet.MAZES);
        for (int number = 1; number <= mazes && GretelSheet.hasRoom(GretelSheet.get(at + 6)); number++) {
            String[] squares = new String[GretelSheet.get(at)];
            char[] line = new char[GretelSheet.get(at + 1)];
            for (int row = 0; row < squares.length; row++) {
                for (int col = 0; col < line.length; col++) {
                    int square = GretelSheet.get(at + 7 + row * line.length + col);
                    line[col] = square <= Character.MAX_VALUE ? (char) square : '#';
                }
                squares[row] = new String(line);
            }
            if (!isShared || number == 1) {
                GretelPrints.begin(!isShared);
            }
            GretelSheet.begin(number, GretelSheet.get(at + 4), GretelSheet.get(at + 5));
            runOne(squares, GretelSheet.get(at + 2), GretelSheet.get(at + 3));
            at += 7 + squares.length * line.length;
        }
    }

    private void runOne(String[] squares, int row, int col) {
        try {
            GretelForest.begin(squares);
            if (isEscape) {
                call(solver(), new GretelMaze(squares), row, col);
            } else if (isShared || squares.length != squares[0].length()) {
                callTakeStep(squares);
            } else {
                callMain(squares);
            }
            GretelSheet.push(GretelSheet.FINISHED, 0, 0, 0);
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
            Class<?> owner = classes.newLoader().loadClass(classes.solver);
            solver = isEscape
                ? owner.getDeclaredMethod("solve", Maze.class, int.class, int.class)
                : owner.getDeclaredMethod("takeStep", boolean[][].class, boolean[][].class, int.class, int.class);
        }
        return solver;
    }

    private static void call(Method method, Object... arguments) throws ReflectiveOperationException {
        method.setAccessible(true);
        method.invoke(Modifier.isStatic(method.getModifiers()) ? null : create(method.getDeclaringClass()), arguments);
    }

    /** By the constructor with the fewest parameters, each given zero, false or null. */
    private static Object create(Class<?> owner) throws ReflectiveOperationException {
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
            call(solver(), maze, crumbs, 0, 0);
        }
    }

    private void callMain(String[] squares) throws IOException, InterruptedException, ReflectiveOperationException {
        StringBuilder text = new StringBuilder().append(squares.length);
        for (String row : squares) {
            for (int col = 0; col < row.length(); col++) {
                text.append(col == 0 ? '\n' : ' ').append(row.charAt(col) == ' ');
            }
        }
        new File(OUTPUT).delete();
        new File(INPUT).delete();
        try (OutputStream file = new FileOutputStream(INPUT)) {
            file.write(text.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        }
        Method main = classes.newLoader().loadClass(classes.main).getDeclaredMethod("main", String[].class);
        threads.beginCase();
        try {
            call(main, (Object) new String[] {INPUT, OUTPUT});
            if (!GretelForest.wasSearchedOnThisThread()) {
                threads.await();
            }
        } catch (InvocationTargetException thrown) {
            // Exiting is a fair way for main to end, once it has an answer.
            if (!(thrown.getCause() instanceof GretelSystem.Exit) || !new File(OUTPUT).exists()) {
                throw thrown;
            }
        }
        // A late flush saves a writer that was never closed, but may spoil what another one wrote.
        int most = 12 * squares.length * squares.length + 4096;
        recordOutput(most);
        GretelSystem.closeAll();
        recordOutput(most);
    }

    private static void recordOutput(int most) throws IOException {
        byte[] bytes = {};
        if (new File(OUTPUT).isFile()) {
            try (InputStream file = new FileInputStream(OUTPUT)) {
                bytes = file.readNBytes(most);
            }
        }
        GretelSheet.pushText(GretelSheet.WRITTEN, 0, bytes, 0, bytes.length);
    }

    private static void report(Throwable thrown) {
        for (int depth = 0; depth < 3 && thrown.getCause() != null; depth++) {
            if (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
        }
        if (thrown instanceof StackOverflowError) {
            GretelSheet.halt(GretelSheet.OUT_OF_STACK);
        } else if (thrown instanceof OutOfMemoryError) {
            GretelSheet.halt(GretelSheet.OUT_OF_MEMORY);
        } else if (thrown instanceof GretelSystem.Exit) {
            GretelSheet.halt(GretelSheet.EXITED);
        }
        String words = thrown.toString();
        StringBuilder message = new StringBuilder(words.substring(0, Math.min(words.length(), 600)));
        int line = 0;
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (GretelClasses.FILE.equals(frame.getFileName()) && shown++ < 5) {
                line = line > 0 ? line : Math.max(0, frame.getLineNumber());
                message.append("\n    in ").append(frame.getMethodName()).append(", line ").append(frame.getLineNumber());
            }
        }
        if (thrown instanceof GretelStray stray) {
            GretelSheet.push(stray.ending, line, stray.row, stray.col);
        } else {
            byte[] bytes = message.toString().getBytes(StandardCharsets.UTF_8);
            GretelSheet.pushText(GretelSheet.PANICKED, line, bytes, 0, Math.min(bytes.length, 4000));
        }
    }
}
