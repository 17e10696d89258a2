import java.io.ByteArrayOutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.LinkedList;
import java.util.List;

/** Reads the values of one input from the log, and writes its answer. `src/slot/wire.rs` describes these constants. */
final class GretelWire {
    static final int INTEGER = 1, FLOAT = 2, BOOLEAN = 3, CHARACTER = 4, TEXT = 5, LIST = 6, NUMERAL = 7, NULL = 8;
    /** No tag at all, for a value of a type that gretel does not know. */
    private static final int UNKNOWN = 0;
    /** A list may hold itself. */
    private static final int DEEPEST = 3;

    private final ByteArrayOutputStream answer = new ByteArrayOutputStream();
    private int at;

    GretelWire(int at) {
        this.at = at;
    }

    /** The words of these values, one after another. */
    static int[] wordsOf(Object[] values) {
        GretelWire wire = new GretelWire(0);
        for (Object value : values) {
            wire.write(value, 0);
        }
        int[] words = new int[wire.answer.size() / 4];
        ByteBuffer.wrap(wire.answer.toByteArray()).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().get(words);
        return words;
    }

    private int next() {
        return GretelLog.get(at++);
    }

    String nextText() {
        return (String) read(String.class);
    }

    /** The next value, as the student's parameter takes it. So a `long` may stand for an `int`, or an array for a list. */
    Object read(Type type) {
        return switch (next()) {
            case INTEGER -> integer(nextLong(), type);
            case FLOAT -> decimal(Double.longBitsToDouble(nextLong()), type);
            case BOOLEAN -> next() == 1;
            case CHARACTER -> (char) next();
            case TEXT -> text();
            case NULL -> null;
            default -> list(type);
        };
    }

    private long nextLong() {
        return Integer.toUnsignedLong(next()) | (long) next() << 32;
    }

    private static Object integer(long value, Type type) {
        if (type == long.class || type == Long.class) {
            return value;
        } else if (type == short.class || type == Short.class) {
            return (short) value;
        } else if (type == byte.class || type == Byte.class) {
            return (byte) value;
        }
        return (int) value;
    }

    private static Object decimal(double value, Type type) {
        if (type == float.class || type == Float.class) {
            return (float) value;
        }
        return value;
    }

    private String text() {
        StringBuilder text = new StringBuilder();
        for (int left = next(); left > 0; left--) {
            text.appendCodePoint(next());
        }
        return text.toString();
    }

    private Object list(Type type) {
        int length = next();
        Class<?> erased = erase(type);
        if (erased.isArray()) {
            Type item = type instanceof GenericArrayType array ? array.getGenericComponentType() : erased.getComponentType();
            Object array = Array.newInstance(erased.getComponentType(), length);
            for (int index = 0; index < length; index++) {
                Array.set(array, index, read(item));
            }
            return array;
        }
        Type item = type instanceof ParameterizedType list ? list.getActualTypeArguments()[0] : Object.class;
        List<Object> list = erased == LinkedList.class ? new LinkedList<>() : new ArrayList<>();
        for (int index = 0; index < length; index++) {
            list.add(read(item));
        }
        return list;
    }

    private static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        }
        return type instanceof Class<?> plain ? plain : Object.class;
    }

    /** Notes the result, and then each argument's place and what it now holds. */
    void note(Object result, Object[] arguments) {
        write(result, 0);
        for (int place = 0; place < arguments.length; place++) {
            put(place);
            write(arguments[place], 0);
        }
        GretelLog.pushText(GretelLog.VALUES, 0, answer.toByteArray(), 0, answer.size());
    }

    private void write(Object value, int depth) {
        boolean isJavas = value == null || value.getClass().getClassLoader() == null;
        if (value == null) {
            put(NULL);
        } else if (value instanceof Integer || value instanceof Long) {
            long number = ((Number) value).longValue();
            put(INTEGER, (int) number, (int) (number >> 32));
        } else if (value instanceof Double number) {
            long bits = Double.doubleToLongBits(number);
            put(FLOAT, (int) bits, (int) (bits >> 32));
        } else if (value instanceof Boolean truth) {
            put(BOOLEAN, truth ? 1 : 0);
        } else if (value instanceof Character letter) {
            put(CHARACTER, letter);
        } else if (isJavas && (value instanceof Number || value instanceof CharSequence)) {
            String text = value.toString();
            put(value instanceof Number ? NUMERAL : TEXT, text.codePointCount(0, text.length()));
            for (int index = 0; index < text.length() && hasRoom(); index = text.offsetByCodePoints(index, 1)) {
                put(text.codePointAt(index));
            }
        } else if (value instanceof Collection<?> items) {
            try {
                write(items.toArray(), depth);
            } catch (ConcurrentModificationException outdatedSublist) {
                put(UNKNOWN);
            }
        } else if (value.getClass().isArray() && depth < DEEPEST) {
            put(LIST, Array.getLength(value));
            for (int index = 0; index < Array.getLength(value) && hasRoom(); index++) {
                write(Array.get(value, index), depth + 1);
            }
        } else {
            put(UNKNOWN);
        }
    }

    private boolean hasRoom() {
        return answer.size() <= 4 * GretelLog.LONGEST_VALUES;
    }

    private void put(int... words) {
        for (int index = 0; index < 4 * words.length && (index % 4 > 0 || hasRoom()); index++) {
            answer.write(words[index / 4] >> 8 * (index % 4));
        }
    }
}
