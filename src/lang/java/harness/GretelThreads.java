import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;

/** The solver's threads. A main may hand the search to one, to get a deeper stack, and return. */
final class GretelThreads extends ThreadGroup {
    private volatile Throwable uncaught;
    private List<Thread> earlier;

    GretelThreads() {
        super("solver");
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        if (uncaught == null) {
            uncaught = thrown;
        }
    }

    void beginCase() {
        uncaught = null;
        earlier = alive();
    }

    /** Waits for this case's threads, as `java` does after main, and throws what one of them threw. */
    void await() throws InterruptedException, InvocationTargetException {
        for (boolean waited = true; waited && uncaught == null; ) {
            waited = false;
            for (Thread thread : alive()) {
                if (!thread.isDaemon() && !earlier.contains(thread)) {
                    thread.join();
                    waited = true;
                }
            }
        }
        if (uncaught != null) {
            throw new InvocationTargetException(uncaught);
        }
    }

    private List<Thread> alive() {
        Thread[] threads = new Thread[activeCount() + 16];
        return Arrays.asList(threads).subList(0, enumerate(threads));
    }
}
