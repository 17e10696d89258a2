import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads values from the log. Each is made as the student's parameter takes it, so a `long` may stand for an `int`, or an array for a list. */
final class GretelArguments {
    /** For an interface, the first of these that implements it is made. */
    private static final List<Class<?>> USUAL = List.of(ArrayList.class, LinkedList.class, HashSet.class, TreeSet.class, HashMap.class, TreeMap.class);

    private int at;
    /** What the type variables of the node or record that is being read stand for. */
    private Map<Type, Type> variables = Map.of();

    GretelArguments(int at) {
        this.at = at;
    }

    private int next() {
        return GretelLog.get(at++);
    }

    String nextText() {
        return (String) nextValue(String.class);
    }

    Object nextValue(Type type) {
        try {
            return read(type);
        } catch (InvocationTargetException thrown) {
            // A record's own constructor may refuse the values.
            throw thrown.getCause() instanceof RuntimeException refusal ? refusal : new IllegalStateException(thrown.getCause());
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    private Object read(Type stated) throws ReflectiveOperationException {
        Type type = stated instanceof WildcardType wildcard ? wildcard.getUpperBounds()[0] : stated;
        type = variables.getOrDefault(type, type);
        GretelFields fields = GretelFields.of(erase(type));
        // A class with one field and no links stands for that field, which may well be null.
        if (fields != null && (GretelLog.get(at) != GretelWire.NULL || !fields.isNode() && fields.data.size() == 1)) {
            Map<Type, Type> outer = variables;
            variables = fields.variables(type, outer);
            Object made = fields.make(valuesOf(fields));
            variables = outer;
            return made;
        }
        return switch (next()) {
            case GretelWire.INTEGER -> integer(nextLong(), type);
            case GretelWire.FLOAT -> decimal(Double.longBitsToDouble(nextLong()), type);
            case GretelWire.BOOLEAN -> next() == 1;
            case GretelWire.CHARACTER -> (char) next();
            case GretelWire.TEXT -> text(type);
            case GretelWire.NULL -> null;
            case GretelWire.OUTCOME -> next() == GretelWire.NONE ? Optional.empty() : Optional.of(read(part(type, 0)));
            default -> collection(type, next());
        };
    }

    private Map<Field, Object> valuesOf(GretelFields fields) throws ReflectiveOperationException {
        Map<Field, Object> values = new HashMap<>();
        int children = !fields.isNode() ? 0 : next() == GretelWire.LINK ? 1 : next();
        at += fields.data.size() == 1 ? 0 : 2;
        for (Field field : fields.data) {
            values.put(field, read(field.getGenericType()));
        }
        for (Field link : fields.links) {
            values.put(link, children > 0 ? read(link.getGenericType()) : null);
        }
        if (fields.children != null) {
            values.put(fields.children, collection(fields.children.getGenericType(), children));
        }
        return values;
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

    private Object text(Type type) {
        StringBuilder text = new StringBuilder();
        for (int left = next(); left > 0; left--) {
            text.appendCodePoint(next());
        }
        return type == StringBuilder.class ? text : type == StringBuffer.class ? new StringBuffer(text) : text.toString();
    }

    @SuppressWarnings("unchecked")
    private Object collection(Type type, int length) throws ReflectiveOperationException {
        Class<?> erased = erase(type);
        if (erased.isArray()) {
            Type item = type instanceof GenericArrayType array ? array.getGenericComponentType() : erased.getComponentType();
            Object array = Array.newInstance(erased.getComponentType(), length);
            for (int index = 0; index < length; index++) {
                Array.set(array, index, read(item));
            }
            return array;
        }
        Object made = usualClass(erased).getConstructor().newInstance();
        for (int index = 0; index < length; index++) {
            if (made instanceof Map) {
                at++;
                ((Map<Object, Object>) made).put(read(part(type, 0)), read(part(type, 1)));
            } else {
                ((Collection<Object>) made).add(read(part(type, 0)));
            }
        }
        return made;
    }

    private static Class<?> usualClass(Class<?> type) {
        for (Class<?> usual : type == Object.class || Modifier.isAbstract(type.getModifiers()) ? USUAL : List.<Class<?>>of()) {
            if (type.isAssignableFrom(usual)) {
                return usual;
            }
        }
        return type;
    }

    private static Type part(Type type, int index) {
        return type instanceof ParameterizedType generic ? generic.getActualTypeArguments()[index] : Object.class;
    }

    static Class<?> erase(Type type) {
        if (type instanceof ParameterizedType generic) {
            return erase(generic.getRawType());
        } else if (type instanceof GenericArrayType array) {
            return erase(array.getGenericComponentType()).arrayType();
        } else if (type instanceof TypeVariable<?> variable) {
            return erase(variable.getBounds()[0]);
        }
        return type instanceof Class<?> plain ? plain : Object.class;
    }
}
