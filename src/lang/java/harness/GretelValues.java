import java.lang.reflect.Array;
import java.util.Collection;
import java.util.ConcurrentModificationException;

/** Writes a value of a recorded call as `src/value/reader.rs` reads it. It runs none of the student's code. */
final class GretelValues {
    /** A list may hold itself. */
    private static final int DEEPEST = 4;

    private final StringBuilder text = new StringBuilder();
    private final int longest;

    private GretelValues(int longest) {
        this.longest = longest;
    }

    /** It stops soon after `longest` characters. A value of any other type is written as `_`. */
    static String show(Object value, int longest) {
        GretelValues values = new GretelValues(longest);
        values.add(value, 0);
        return values.text.toString();
    }

    private void add(Object value, int depth) {
        boolean isJavas = value == null || value.getClass().getClassLoader() == null;
        if (value == null || value instanceof Boolean || value instanceof Number && isJavas) {
            text.append(value);
        } else if (value instanceof Character letter) {
            addQuoted(letter.toString(), '\'');
        } else if (value instanceof CharSequence letters && isJavas) {
            addQuoted(letters, '"');
        } else if (GretelWire.isPacked(value)) {
            text.append(GretelWire.packed(value, longest - text.length()));
        } else if (value instanceof Collection<?> items && isJavas && depth < DEEPEST) {
            try {
                addList(items.toArray(), depth);
            } catch (ConcurrentModificationException outdatedSublist) {
                text.append('_');
            }
        } else if (value.getClass().isArray() && depth < DEEPEST) {
            addList(value, depth);
        } else {
            text.append('_');
        }
    }

    private void addList(Object array, int depth) {
        text.append('[');
        for (int at = 0; at < Array.getLength(array) && text.length() <= longest; at++) {
            text.append(at > 0 ? ", " : "");
            add(Array.get(array, at), depth + 1);
        }
        text.append(']');
    }

    private void addQuoted(CharSequence letters, char quote) {
        text.append(quote);
        for (int at = 0; at < letters.length() && text.length() <= longest; at++) {
            char letter = letters.charAt(at);
            if (letter == quote || letter == '\\') {
                text.append('\\').append(letter);
            } else if (letter == '\n') {
                text.append("\\n");
            } else if (letter < ' ') {
                text.append("\\u{").append(Integer.toHexString(letter)).append('}');
            } else {
                text.append(letter);
            }
        }
        text.append(quote);
    }
}
