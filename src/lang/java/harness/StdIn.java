import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.InputMismatchException;
import java.util.List;
import java.util.NoSuchElementException;

/** Reads words and lines from standard input, or from the file last given to setFile. */
public final class StdIn {
    private static String text;
    private static int position;

    private StdIn() {}

    public static void setFile(String name) {
        try (InputStream file = new FileInputStream(name)) {
            load(file);
        } catch (IOException cause) {
            throw new IllegalArgumentException("cannot open " + name, cause);
        }
    }

    /** Goes back to standard input. */
    public static void reset() {
        text = null;
    }

    public static void close() {
        reset();
    }

    /** Whether no word is left. */
    public static boolean isEmpty() {
        return startOfWord() == text.length();
    }

    public static boolean hasNextChar() {
        return text().length() > position;
    }

    public static boolean hasNextLine() {
        return hasNextChar();
    }

    public static char readChar() {
        if (!hasNextChar()) {
            throw new NoSuchElementException("the input has no more characters");
        }
        return text.charAt(position++);
    }

    /** The rest of the line, or null at the end of the input. */
    public static String readLine() {
        if (!hasNextLine()) {
            return null;
        }
        int newline = text.indexOf('\n', position);
        String line = text.substring(position, newline < 0 ? text.length() : newline);
        position = newline < 0 ? text.length() : newline + 1;
        return line.endsWith("\r") ? line.substring(0, line.length() - 1) : line;
    }

    public static String readAll() {
        String rest = text().substring(position);
        position = text.length();
        return rest;
    }

    public static String readString() {
        int start = startOfWord();
        if (start == text.length()) {
            throw new NoSuchElementException("the input has no more words");
        }
        position = start;
        while (position < text.length() && !Character.isWhitespace(text.charAt(position))) {
            position++;
        }
        return text.substring(start, position);
    }

    public static int readInt() {
        return Integer.parseInt(readString());
    }

    public static long readLong() {
        return Long.parseLong(readString());
    }

    public static double readDouble() {
        return Double.parseDouble(readString());
    }

    public static boolean readBoolean() {
        String word = readString();
        if (word.equalsIgnoreCase("true") || word.equals("1")) {
            return true;
        }
        if (word.equalsIgnoreCase("false") || word.equals("0")) {
            return false;
        }
        throw new InputMismatchException("expected true or false, but found " + word);
    }

    public static String[] readAllStrings() {
        List<String> words = new ArrayList<>();
        while (!isEmpty()) {
            words.add(readString());
        }
        return words.toArray(new String[0]);
    }

    public static String[] readAllLines() {
        return readAll().lines().toArray(String[]::new);
    }

    private static int startOfWord() {
        int end = text().length();
        int start = position;
        while (start < end && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        return start;
    }

    private static String text() {
        if (text == null) {
            try {
                load(System.in);
            } catch (IOException cause) {
                throw new IllegalStateException("cannot read standard input", cause);
            }
        }
        return text;
    }

    private static void load(InputStream input) throws IOException {
        text = new String(input.readAllBytes(), StandardCharsets.UTF_8);
        position = 0;
    }
}
