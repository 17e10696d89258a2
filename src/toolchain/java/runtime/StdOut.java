import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Prints to standard output, or to the file last given to setFile. Nothing is held back. */
public final class StdOut {
    static PrintStream file;

    private StdOut() {}

    public static void setFile(String name) {
        reset();
        try {
            file = new PrintStream(new FileOutputStream(name), true, StandardCharsets.UTF_8);
        } catch (IOException cause) {
            throw new IllegalArgumentException("cannot write " + name, cause);
        }
    }

    /** Closes the file, and goes back to standard output. */
    public static void reset() {
        if (file != null) {
            file.close();
            file = null;
        }
    }

    public static void close() {
        reset();
    }

    public static void flush() {
        out().flush();
    }

    public static void print() {
        flush();
    }

    public static void print(Object value) {
        out().print(value);
    }

    public static void println() {
        out().println();
    }

    public static void println(Object value) {
        out().println(value);
    }

    public static void printf(String format, Object... values) {
        printf(Locale.US, format, values);
    }

    public static void printf(Locale locale, String format, Object... values) {
        print(String.format(locale, format, values));
    }

    private static PrintStream out() {
        return file == null ? System.out : file;
    }
}
