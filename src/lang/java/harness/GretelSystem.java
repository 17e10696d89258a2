import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** What the rewriter puts in place of exits, sleeps and StdOut.setFile, and around files that are opened. */
public final class GretelSystem {
    private static final int MOST_OPENED = 1000;
    private static final Deque<Flushable> OPENED = new ArrayDeque<>();

    /** The file that the program must write its answer to, or null if there is none. */
    static String answerFile;

    private GretelSystem() {}

    /** Ends the case, and not the JVM. */
    static final class Exit extends Error {
        private static final long serialVersionUID = 1;
    }

    public static void exit(int status) {
        throw new Exit();
    }

    /** A pause that animates the search would make the sweep take hours, so a short sleep returns at once. */
    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (unit.toSeconds(amount) >= 10) {
            unit.sleep(amount);
        }
    }

    public static void sleep(long milliseconds) throws InterruptedException {
        sleep(TimeUnit.MILLISECONDS, milliseconds);
    }

    /**
     * In the sweep, only the answer file is opened. A solver that rewrites some other file in every call would run out
     * of time.
     */
    public static void setFile(String name) {
        if (GretelLog.get(GretelLog.SHARED) == 0) {
            StdOut.setFile(name);
        } else if (answerFile != null && answerFile.equals(name)) {
            // A large answer takes tens of thousands of prints, so they are written together at the end.
            StdOut.reset();
            try {
                StdOut.file = opened(new PrintStream(new BufferedOutputStream(new FileOutputStream(name)), false, StandardCharsets.UTF_8));
            } catch (IOException cause) {
                throw new IllegalArgumentException("cannot write " + name, cause);
            }
        }
    }

    public static synchronized <T extends Flushable> T opened(T writer) {
        OPENED.push(writer);
        if (OPENED.size() > MOST_OPENED) {
            OPENED.removeLast();
        }
        return writer;
    }

    /** Flushes what was left open, the outermost wrapper first. */
    static synchronized void flushAll() {
        for (Flushable writer : OPENED.toArray(new Flushable[0])) {
            flush(writer, false);
        }
    }

    static synchronized void closeAll() {
        while (!OPENED.isEmpty()) {
            flush(OPENED.pop(), true);
        }
    }

    private static void flush(Flushable writer, boolean closes) {
        try {
            writer.flush();
            if (closes && writer instanceof Closeable closeable) {
                closeable.close();
            }
        } catch (IOException | IllegalStateException closedAlready) {
            // A writer that is closed already has nothing left to flush.
        }
    }
}
