import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Records the calls of the student's methods. GretelCallRewriter puts uses of these methods into the source. */
public final class GretelCalls {
    private static final int LONGEST_TEXT = 400;
    private static final byte[] ELLIPSIS = "\u2026".getBytes(StandardCharsets.UTF_8);

    /** The rewritten code asks this first, so that it boxes no values in the sweep. */
    public static boolean isOn;
    /** Whether lists and long strings are shown too, as GretelValues writes them. */
    static boolean showsInFull;
    private static int wordsLeft;
    /** A runaway only goes deeper, and a quarter of the record is enough to show it. */
    private static int depthLeft;

    /** How often each method has been called on this input, whether or not calls are recorded. */
    private static final int[] COUNTS = new int[64];
    static int mostCalls;
    private static int pauses;
    private static boolean wasOn;

    private GretelCalls() {}

    public static void count(int method) {
        if (pauses == 0 && ++COUNTS[method % COUNTS.length] > mostCalls) {
            mostCalls++;
        }
    }

    /** These two stand around a reference's precondition, whose calls are no part of its work. */
    public static void pause() {
        wasOn = pauses++ == 0 ? isOn : wasOn;
        isOn = false;
    }

    public static void resume() {
        isOn = --pauses == 0 && wasOn;
    }

    static void begin(int words) {
        if (mostCalls > 0) {
            Arrays.fill(COUNTS, 0);
        }
        mostCalls = 0;
        pauses = 0;
        wordsLeft = words;
        depthLeft = words / 40;
        isOn = words > 0;
    }

    /** The result only gives a switch something to switch on. */
    public static int calling(int line, int name) {
        if (isOn) {
            push(GretelLog.CALLING, line, name, "");
        }
        return 0;
    }

    public static void enter(int line, String name, Object[] arguments) {
        StringBuilder text = new StringBuilder(name).append('(');
        for (int at = 0; at < arguments.length; at++) {
            text.append(at > 0 ? ", " : "").append(show(arguments[at]));
        }
        push(GretelLog.ENTERED, line, name.hashCode(), text.append(')').toString());
    }

    public static void returning(int line) {
        if (isOn) {
            push(GretelLog.RETURNING, line, 0, "");
        }
    }

    public static void returning(int line, Object value) {
        push(GretelLog.RETURNING, line, 0, show(value));
    }

    public static void leave() {
        if (isOn) {
            push(GretelLog.LEFT, 0, 0, "");
        }
    }

    /** It runs none of the student's code, such as a toString. */
    private static String show(Object value) {
        if (showsInFull) {
            return GretelValues.show(value, LONGEST_TEXT);
        } else if (value instanceof String text) {
            return text.length() > 24 ? '"' + text.substring(0, 24) + "\"\u2026" : '"' + text + '"';
        } else if (value instanceof Character) {
            return "'" + value + "'";
        } else if (value instanceof int[] numbers && numbers.length <= 4) {
            return Arrays.toString(numbers);
        } else if (value != null && value.getClass().isArray()) {
            return "an array";
        }
        boolean isSimple = value == null || value instanceof Boolean || value instanceof Integer || value instanceof Long
            || value instanceof Short || value instanceof Byte || value instanceof Double || value instanceof Float;
        return isSimple ? String.valueOf(value) : "\u2026";
    }

    private static synchronized void push(int tag, int line, int name, String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int length = Math.min(bytes.length, LONGEST_TEXT);
        if (length < bytes.length) {
            System.arraycopy(ELLIPSIS, 0, bytes, length - ELLIPSIS.length, ELLIPSIS.length);
        }
        wordsLeft -= 3 + (length + 3) / 4;
        depthLeft += tag == GretelLog.LEFT ? 1 : tag == GretelLog.ENTERED ? -1 : 0;
        if (wordsLeft > 0 && depthLeft > 0 && isOn) {
            GretelLog.pushText(tag, line, name, bytes, 0, length);
        } else if (isOn) {
            isOn = false;
            GretelLog.push(GretelLog.CALLS_CUT, 0, 0, 0);
        }
    }
}
