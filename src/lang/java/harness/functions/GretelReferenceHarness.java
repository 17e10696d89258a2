import java.lang.reflect.InvocationTargetException;

/** Runs an instructor's reference, which may fail on a great many inputs. */
final class GretelReferenceHarness extends GretelFunctionHarness {
    /** The last mutant that filled the stack. That is slow, and once is enough to catch it. */
    private int overflowed = -1;

    /** An overflow of the stack does not end this JVM, since starting another takes long. */
    @Override
    void solve(int input) throws ReflectiveOperationException {
        int variant = GretelVariants.variant;
        try {
            if (variant != overflowed) {
                super.solve(input);
                return;
            }
        } catch (InvocationTargetException thrown) {
            if (!(thrown.getCause() instanceof StackOverflowError)) {
                throw thrown;
            }
        }
        overflowed = variant > 0 ? variant : -1;
        throw new InvocationTargetException(new Error("it fills the stack"));
    }

    /** Its assertions are its preconditions. */
    @Override
    ClassLoader newLoader() {
        ClassLoader loader = super.newLoader();
        loader.setDefaultAssertionStatus(true);
        return loader;
    }
}
