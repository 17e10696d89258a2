/** One program may hold many variants of a source. `src/slot/harness/variants.rs` does the same in Rust. */
public final class GretelVariants {
    /** It has no stack trace, which would take long to make. */
    private static final Error OUT_OF_FUEL = new Error("out of fuel", null, false, false) {};

    public static int variant;
    static int fuel;

    private GretelVariants() {}

    public static int choose(int first, int count) {
        if (fuel == 0) {
            throw OUT_OF_FUEL;
        }
        fuel--;
        return variant >= first && variant < first + count ? variant - first + 1 : 0;
    }
}
