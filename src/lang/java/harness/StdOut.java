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
        (file == null ? System.out : file).flush();
    }

    public static void print() {
        flush();
    }

    public static void print(Object value) {
        if (file == null) {
            System.out.print(value);
        } else {
            // An answer takes a print for each cell, and the stream's own encoder is slow to warm up.
            byte[] bytes = String.valueOf(value).getBytes(StandardCharsets.UTF_8);
            file.write(bytes, 0, bytes.length);
        }
    }

    public static void println() {
        print(System.lineSeparator());
    }

    public static void println(Object value) {
        print(value + System.lineSeparator());
    }

    public static void printf(String format, Object... values) {
        printf(Locale.US, format, values);
    }

    public static void printf(Locale locale, String format, Object... values) {
        print(String.format(locale, format, values));
    }
}
