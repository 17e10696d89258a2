/** A reference's arithmetic. An overflow fails as an assertion does, so that it is never taken for a graded exception. */
public final class GretelExact {
    private GretelExact() {}

    public static int add(int left, int right) {
        return narrow((long) left + right);
    }

    public static long add(long left, long right) {
        try {
            return Math.addExact(left, right);
        } catch (ArithmeticException overflow) {
            throw new AssertionError("long overflow");
        }
    }

    public static int subtract(int left, int right) {
        return narrow((long) left - right);
    }

    public static long subtract(long left, long right) {
        try {
            return Math.subtractExact(left, right);
        } catch (ArithmeticException overflow) {
            throw new AssertionError("long overflow");
        }
    }

    public static int multiply(int left, int right) {
        return narrow((long) left * right);
    }

    public static long multiply(long left, long right) {
        try {
            return Math.multiplyExact(left, right);
        } catch (ArithmeticException overflow) {
            throw new AssertionError("long overflow");
        }
    }

    private static int narrow(long exact) {
        if (exact != (int) exact) {
            throw new AssertionError("integer overflow");
        }
        return (int) exact;
    }
}
