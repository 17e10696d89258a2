import java.lang.reflect.InvocationTargetException;

/** Runs an instructor's reference, which may fail on a great many inputs. */
final class GretelReferenceHarness extends GretelFunctionHarness {
    /** An overflow of the stack does not end this JVM, since starting another takes long. */
    @Override
    void solve(int input) throws ReflectiveOperationException {
        try {
            super.solve(input);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof StackOverflowError) {
                throw new InvocationTargetException(new Error("it fills the stack"));
            }
            throw thrown;
        }
    }

    /** Its assertions are its preconditions. */
    @Override
    ClassLoader newLoader() {
        ClassLoader loader = super.newLoader();
        loader.setDefaultAssertionStatus(true);
        return loader;
    }
}
