import java.lang.reflect.Type;
import java.util.Arrays;

/** The right answers to base cases that come with an input. `src/exercise/function/wire.rs` gives their form. */
public final class GretelBaseCases {
    private static int start, end;
    private static Type resultType;
    private static Object result;

    private GretelBaseCases() {}

    /** They begin at this place in the log, with their length. */
    static void begin(int at, Type type) {
        start = at + 1;
        end = start + GretelLog.get(at);
        resultType = type;
    }

    /** If these arguments have an answer, prints what it prints, and keeps its result. */
    public static boolean answers(Object[] arguments) {
        int[] wanted = GretelWire.wordsOf(arguments);
        for (int at = start; at < end; at += 2 + GretelLog.get(at) + GretelLog.get(at + 1)) {
            int[] key = new int[GretelLog.get(at)];
            for (int word = 0; word < key.length; word++) {
                key[word] = GretelLog.get(at + 2 + word);
            }
            if (Arrays.equals(key, wanted)) {
                GretelArguments answer = new GretelArguments(at + 2 + key.length);
                System.out.print(answer.nextText());
                result = answer.nextValue(resultType);
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked")
    public static <T> T result() {
        return (T) result;
    }
}
