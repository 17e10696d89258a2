import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.StringTokenizer;

/** Runs Hansel and Gretel's main on a maze file, and records the file that it writes. */
final class GretelMain {
    static final String OUTPUT = "maze.out";
    private static final String INPUT = "maze.txt";

    private GretelMain() {}

    static void run(GretelClasses classes, GretelThreads threads, String[] squares)
        throws IOException, InterruptedException, ReflectiveOperationException {
        for (String name : filesHere()) {
            new File(name).delete();
        }
        byte[] input = mazeFile(squares);
        try (OutputStream file = new FileOutputStream(INPUT)) {
            file.write(input);
        }
        Method main = classes.newLoader().loadClass(classes.names.get("main")).getDeclaredMethod("main", String[].class);
        threads.beginCase();
        try {
            GretelHarness.call(main, null, new Object[] {new String[] {INPUT, OUTPUT}});
            if (!GretelForest.wasSearchedOnThisThread()) {
                threads.await();
            }
        } catch (InvocationTargetException thrown) {
            // Exiting is a fair way for main to end, once it has an answer.
            if (!(thrown.getCause() instanceof GretelSystem.Exit) || !new File(OUTPUT).exists()) {
                throw thrown;
            }
        }
        // The file is read before and after open writers are flushed. The flush saves a writer that was never closed,
        // but it can spoil what another writer wrote.
        int cells = squares.length * squares.length;
        byte[] early = read(OUTPUT, 12 * cells + 4096);
        GretelSystem.closeAll();
        byte[] late = read(OUTPUT, 12 * cells + 4096);
        if (GretelForest.hasCopies()) {
            followOutput(late, cells);
        }
        GretelLog.pushText(GretelMazeHarness.WRITTEN, 0, early, 0, early.length);
        GretelLog.pushText(GretelMazeHarness.WRITTEN, 0, late, 0, late.length);
        if (late.length == 0) {
            recordOtherFile(input, 12 * cells + 4096);
        }
    }

    private static byte[] mazeFile(String[] squares) {
        StringBuilder text = new StringBuilder().append(squares.length);
        for (String row : squares) {
            for (int col = 0; col < row.length(); col++) {
                text.append(col == 0 ? '\n' : ' ').append(row.charAt(col) == ' ');
            }
        }
        return text.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    private static String[] filesHere() {
        String[] names = new File(".").list();
        return names == null ? new String[0] : names;
    }

    private static byte[] read(String name, int most) throws IOException {
        if (!new File(name).isFile()) {
            return new byte[0];
        }
        try (InputStream file = new FileInputStream(name)) {
            return file.readNBytes(most);
        }
    }

    /** The cells are taken from the end of the output, since the size may come first. */
    private static void followOutput(byte[] output, int cells) {
        StringTokenizer words = new StringTokenizer(new String(output, StandardCharsets.UTF_8));
        boolean[] crumbs = new boolean[cells];
        for (int cell = cells - words.countTokens(); words.hasMoreTokens(); cell++) {
            boolean hasCrumb = words.nextToken().equals("true");
            if (cell >= 0) {
                crumbs[cell] = hasCrumb;
            }
        }
        GretelForest.followOutput(crumbs);
    }

    /** Records a file that main wrote in place of the one that it was given. */
    private static void recordOtherFile(byte[] input, int mostBytes) throws IOException {
        String[] names = filesHere();
        Arrays.sort(names);
        for (String name : names) {
            boolean isInput = name.equals(INPUT);
            if (isInput ? !Arrays.equals(read(INPUT, input.length + 1), input) : new File(name).length() > 0) {
                byte[] words = (isInput ? "the maze's own file, args[0]" : '"' + name + '"').getBytes(StandardCharsets.UTF_8);
                GretelLog.pushText(GretelMazeHarness.WROTE_ELSEWHERE, 0, words, 0, words.length);
                byte[] text = read(name, mostBytes);
                GretelLog.pushText(GretelMazeHarness.OTHER_FILE, 0, text, 0, text.length);
                return;
            }
        }
    }
}
