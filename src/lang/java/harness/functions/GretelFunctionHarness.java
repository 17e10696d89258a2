import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** Calls one method of an instructor's own assignment on each input, and notes its answer. */
class GretelFunctionHarness extends GretelHarness {
    private final Map<Integer, Method> methods = new HashMap<>();
    private ClassLoader loader;
    private boolean hasState;

    @Override
    void solve(int input) throws ReflectiveOperationException {
        GretelCalls.showsInFull = true;
        int function = GretelLog.get(input);
        boolean keepsStdout = GretelLog.get(input + 1) == 1;
        int baseCaseWords = GretelLog.get(input + 2);
        GretelArguments words = new GretelArguments(input + 3 + baseCaseWords);
        Method method = method(function, words.nextText());
        GretelWire.hasSets = (Boolean) words.nextValue(Boolean.class);
        if (baseCaseWords > 0) {
            GretelBaseCases.begin(input + 2, method.getGenericReturnType());
        }
        Type[] types = method.getGenericParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            arguments[at] = words.nextValue(types[at]);
        }
        if (keepsStdout) {
            GretelStdout.begin();
        }
        Object result;
        try {
            result = call(method, null, arguments);
        } catch (InvocationTargetException failure) {
            noteThrown(failure.getCause());
            throw failure;
        } finally {
            if (keepsStdout) {
                GretelSystem.flushAll();
                byte[] printed = GretelStdout.end();
                GretelLog.pushText(GretelLog.STDOUT, 0, printed, 0, printed.length);
            }
        }
        int most = GretelCalls.mostCalls;
        GretelLog.pushText(GretelLog.CALL_COUNT, 0, new byte[] {(byte) most, (byte) (most >> 8), (byte) (most >> 16), (byte) (most >> 24)}, 0, 4);
        GretelWire.note(result, arguments);
    }

    /** A failed assertion and a full stack are never an answer. */
    private static void noteThrown(Throwable thrown) {
        if (!(thrown instanceof AssertionError || thrown instanceof VirtualMachineError)) {
            StringBuilder names = new StringBuilder();
            for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
                names.append(type.getSimpleName()).append(' ');
            }
            byte[] bytes = names.toString().getBytes(StandardCharsets.UTF_8);
            GretelLog.pushText(GretelLog.THROWN, 0, bytes, 0, Math.min(bytes.length, 2000));
        }
    }

    /** In the sweep a static field lives on, and the writer in it must too. */
    @Override
    boolean keepsWritersOpen() {
        return isShared && hasState;
    }

    ClassLoader newLoader() {
        return classes.newLoader();
    }

    /** Outside the sweep, classes that have static fields are loaded again for each input. */
    private Method method(int function, String target) throws ReflectiveOperationException {
        if (loader == null) {
            loader = newLoader();
            hasState = hasState();
        } else if (hasState && !isShared) {
            loader = newLoader();
            methods.clear();
        }
        if (!methods.containsKey(function)) {
            methods.put(function, find(target.split(" ")));
        }
        return methods.get(function);
    }

    private boolean hasState() throws ClassNotFoundException {
        for (String name : classes.code.keySet()) {
            for (Field field : loader.loadClass(name).getDeclaredFields()) {
                boolean isConstant = Modifier.isFinal(field.getModifiers()) && (field.getType().isPrimitive() || field.getType() == String.class);
                if (Modifier.isStatic(field.getModifiers()) && !isConstant) {
                    return true;
                }
            }
        }
        return false;
    }

    /** `target` is the simple name of the class, the method's name, and the simple names of its parameters' types. */
    private Method find(String[] target) throws ReflectiveOperationException {
        for (String name : classes.code.keySet()) {
            Class<?> owner = loader.loadClass(name);
            for (Method method : owner.getSimpleName().equals(target[0]) ? owner.getDeclaredMethods() : new Method[0]) {
                if (method.getName().equals(target[1]) && typesOf(method).equals(target.length > 2 ? target[2] : "")) {
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(target[1]);
    }
}
