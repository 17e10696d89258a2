import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import java.util.TreeSet;

/**
 * Runs a submission on each input of the log. An exercise extends it, to say how the solver is called.
 * The arguments are that subclass, the log, the compiled classes, whether an earlier process
 * recorded ARGUMENTS_SWAPPED, and whether the solver ran away in one.
 */
public class GretelHarness implements Runnable {
    static GretelClasses classes;

    final boolean isShared = GretelLog.get(GretelLog.SHARED) == 1;
    final GretelThreads threads = new GretelThreads();
    boolean hasSwappedArguments;
    private Method solver;
    /** Where the next input is in the log. */
    private int next = GretelLog.HEADER_LEN;
    private int begun;
    private boolean hasRunAway;

    public static void main(String[] args) throws IOException, InterruptedException, ReflectiveOperationException {
        GretelLog.open(args[1]);
        System.setIn(InputStream.nullInputStream());
        GretelHarness harness = (GretelHarness) create(Class.forName(args[0]));
        classes = GretelClasses.read(args[2]);
        harness.hasSwappedArguments = Boolean.parseBoolean(args[3]);
        harness.hasRunAway = Boolean.parseBoolean(args[4]);
        while (harness.hasNext()) {
            Thread running = new Thread(harness.threads, harness, "main", (long) harness.nextStackMb() << 20);
            running.start();
            running.join();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Calls the solver on the input whose first word is at this place in the log. */
    void solve(int input) throws IOException, InterruptedException, ReflectiveOperationException {
        call(solver(), null, new Object[0]);
    }

    /** If the exercise threw this because the solver misused its input, records that and returns true. */
    boolean recordMisuse(Throwable thrown) {
        return false;
    }

    boolean keepsWritersOpen() {
        return false;
    }

    /** A stack that is far more than a right solver needs on this input. A large one is slow to fill and to unwind. */
    int stackMbAfterRunaway(int input) {
        return Integer.MAX_VALUE;
    }

    private int nextStackMb() {
        int full = GretelLog.get(GretelLog.STACK_MB);
        return hasRunAway ? Math.min(full, stackMbAfterRunaway(next + GretelLog.PREFIX_LEN)) : full;
    }

    private boolean hasNext() {
        return begun < GretelLog.get(GretelLog.INPUTS) && GretelLog.hasRoom(GretelLog.get(next + GretelLog.ROOM));
    }

    /** Runs inputs for as long as this thread's stack is the one that they are due. */
    @Override
    public final void run() {
        int stackMb = nextStackMb();
        do {
            int at = next;
            next += GretelLog.PREFIX_LEN + GretelLog.get(at + GretelLog.LENGTH);
            if (!isShared || begun == 0) {
                GretelPrints.begin(!isShared);
            }
            int callWords = GretelLog.get(at + GretelLog.CALL_WORDS);
            GretelLog.begin(++begun, GretelLog.get(at + GretelLog.MOST_ACCESSES), GretelLog.get(at + GretelLog.MOST_MOVES), callWords > 0);
            GretelCalls.begin(callWords);
            GretelVariants.variant = GretelLog.get(at + GretelLog.VARIANT);
            GretelVariants.fuel = GretelLog.get(at + GretelLog.FUEL);
            runOne(at + GretelLog.PREFIX_LEN);
        } while (hasNext() && nextStackMb() == stackMb);
    }

    private void runOne(int input) {
        try {
            solve(input);
            GretelLog.push(GretelLog.FINISHED, 0, 0, 0);
        } catch (Throwable thrown) {
            report(thrown);
        } finally {
            if (!keepsWritersOpen()) {
                GretelSystem.closeAll();
            }
            StdIn.reset();
            StdOut.reset();
        }
    }

    /** Outside the sweep its class is loaded again each time, so that its static fields start afresh. */
    final Method solver() throws ReflectiveOperationException {
        if (solver == null || !isShared) {
            for (Method method : classes.newLoader().loadClass(classes.solverClass).getDeclaredMethods()) {
                if (method.getName().equals(classes.solverMethod) && typesOf(method).equals(classes.solverTypes)) {
                    solver = method;
                }
            }
        }
        return solver;
    }

    static String typesOf(Method method) {
        StringJoiner names = new StringJoiner(",");
        for (Class<?> type : method.getParameterTypes()) {
            names.add(type.getSimpleName());
        }
        return names.toString();
    }

    /** Calls it on `object` if that is of its class, and else on a new object. */
    static Object call(Method method, Object object, Object[] arguments) throws ReflectiveOperationException {
        Class<?> owner = method.getDeclaringClass();
        boolean needsObject = !Modifier.isStatic(method.getModifiers()) && !owner.isInstance(object);
        method.setAccessible(true);
        return method.invoke(needsObject ? create(owner) : object, arguments);
    }

    /** Makes an object with the constructor that has the fewest parameters, passing zero, false or null. */
    static Object create(Class<?> owner) throws ReflectiveOperationException {
        if (owner.isEnum() && owner.getEnumConstants().length > 0) {
            return owner.getEnumConstants()[0];
        } else if (Modifier.isAbstract(owner.getModifiers())) {
            return create(subclassOf(owner));
        }
        Constructor<?> simplest = null;
        for (Constructor<?> each : owner.getDeclaredConstructors()) {
            if (simplest == null || each.getParameterCount() < simplest.getParameterCount()) {
                simplest = each;
            }
        }
        Object[] blanks = new Object[simplest.getParameterCount()];
        for (int at = 0; at < blanks.length; at++) {
            blanks[at] = Array.get(Array.newInstance(simplest.getParameterTypes()[at], 1), 0);
        }
        simplest.setAccessible(true);
        return simplest.newInstance(blanks);
    }

    /** A class of the submission's that extends or implements this one, and is not abstract. */
    private static Class<?> subclassOf(Class<?> owner) throws ReflectiveOperationException {
        for (String name : new TreeSet<>(classes.code.keySet())) {
            Class<?> other = owner.getClassLoader().loadClass(name);
            if (owner.isAssignableFrom(other) && !Modifier.isAbstract(other.getModifiers())) {
                return other;
            }
        }
        throw new InstantiationException("no object of " + owner.getName() + " can be made, so its method must be static");
    }

    private void report(Throwable thrown) {
        for (int depth = 0; depth < 3 && thrown.getCause() != null; depth++) {
            if (thrown instanceof InvocationTargetException || thrown instanceof ExceptionInInitializerError) {
                thrown = thrown.getCause();
            }
        }
        if (thrown instanceof StackOverflowError) {
            GretelLog.endRunaway(GretelLog.OUT_OF_STACK);
        }
        if (thrown instanceof StackOverflowError || thrown instanceof GretelLog.Stop) {
            hasRunAway = true;
            return;
        } else if (thrown instanceof OutOfMemoryError) {
            GretelLog.halt(GretelLog.OUT_OF_MEMORY);
        } else if (thrown instanceof GretelSystem.Exit) {
            GretelLog.halt(GretelLog.EXITED);
        } else if (recordMisuse(thrown)) {
            return;
        }
        String words = thrown.toString();
        StringBuilder message = new StringBuilder(words.substring(0, Math.min(words.length(), 600)));
        int line = 0;
        int shown = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (GretelClasses.FILE.equals(frame.getFileName()) && shown++ < 5) {
                line = line > 0 ? line : Math.max(0, frame.getLineNumber());
                message.append("\n    in ").append(frame.getMethodName()).append(", line ").append(frame.getLineNumber());
            }
        }
        byte[] bytes = message.toString().getBytes(StandardCharsets.UTF_8);
        GretelLog.pushText(GretelLog.PANICKED, line, bytes, 0, Math.min(bytes.length, 4000));
    }
}
