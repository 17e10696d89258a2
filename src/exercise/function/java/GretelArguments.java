import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.LinkedList;
import java.util.List;

/** Reads the values of one input from the log. `src/exercise/function/wire.rs` describes them, and these constants. */
final class GretelArguments {
    static final int INTEGER = 1, FLOAT = 2, BOOLEAN = 3, CHARACTER = 4, TEXT = 5, LIST = 6;

    private int at;

    GretelArguments(int at) {
        this.at = at;
    }

    int next() {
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
}
