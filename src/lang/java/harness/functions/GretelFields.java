import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The fields of a record or of a given class, by what each is to it. `src/contract/definitions.rs` tells them apart in the same way. */
final class GretelFields {
    private static final ClassValue<GretelFields> KNOWN = new ClassValue<>() {
        @Override
        protected GretelFields computeValue(Class<?> type) {
            if (type.isRecord() || GretelHarness.classes.given.contains(type.getName())) {
                return new GretelFields(type);
            }
            return type.getSuperclass() == null ? null : get(type.getSuperclass());
        }
    };

    final List<Field> data = new ArrayList<>();
    /** Those of its own type: one in a linked list, and the left and the right in a binary tree. */
    final List<Field> links = new ArrayList<>();
    /** A list or an array of its own type, or else null. */
    Field children;
    private final List<Field> all = new ArrayList<>();
    private final Class<?> type;
    private Constructor<?> constructor;

    /** Null for any other class. */
    static GretelFields of(Class<?> type) {
        return KNOWN.get(type);
    }

    private GretelFields(Class<?> type) {
        this.type = type;
        for (Field field : type.getDeclaredFields()) {
            if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic()) {
                continue;
            }
            field.setAccessible(true);
            all.add(field);
            boolean isListOfOwn = Collection.class.isAssignableFrom(field.getType()) && field.getGenericType() instanceof ParameterizedType list
                && GretelArguments.erase(list.getActualTypeArguments()[0]) == type;
            if (field.getType() == type) {
                links.add(field);
            } else if (isListOfOwn || field.getType().getComponentType() == type) {
                children = field;
            } else {
                data.add(field);
            }
        }
        if (links.size() == 2 && (links.get(0).getName().equals("r") || links.get(0).getName().toLowerCase(Locale.ROOT).contains("right"))) {
            Collections.reverse(links);
        }
    }

    boolean isNode() {
        return children != null || !links.isEmpty();
    }

    /** A class gets its values without any of its constructors, which could take anything and do anything. */
    Object make(Map<Field, Object> values) throws ReflectiveOperationException {
        if (constructor == null) {
            constructor = type.isRecord() ? canonicalConstructor() : blankConstructor();
            constructor.setAccessible(true);
        }
        Object[] inOrder = new Object[all.size()];
        Object made = type.isRecord() ? null : constructor.newInstance();
        for (int at = 0; at < inOrder.length; at++) {
            inOrder[at] = values.get(all.get(at));
            if (made != null) {
                all.get(at).set(made, inOrder[at]);
            }
        }
        return made != null ? made : constructor.newInstance(inOrder);
    }

    private Constructor<?> canonicalConstructor() throws NoSuchMethodException {
        Class<?>[] types = new Class<?>[all.size()];
        for (int at = 0; at < types.length; at++) {
            types[at] = all.get(at).getType();
        }
        return type.getDeclaredConstructor(types);
    }

    /** The JDK keeps this for libraries that restore objects. A compiler for an older release hides it, so it goes by name. */
    private Constructor<?> blankConstructor() throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, Object.class.getConstructor());
    }

    static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    /** What the type variables of this class stand for, where it is used as `used`. */
    Map<Type, Type> variables(Type used, Map<Type, Type> outer) {
        if (!(used instanceof ParameterizedType generic)) {
            return outer;
        }
        Map<Type, Type> own = new HashMap<>(outer);
        Type[] arguments = generic.getActualTypeArguments();
        for (int at = 0; at < arguments.length; at++) {
            own.put(type.getTypeParameters()[at], outer.getOrDefault(arguments[at], arguments[at]));
        }
        return own;
    }
}
