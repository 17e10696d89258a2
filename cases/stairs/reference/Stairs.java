public class Stairs {
    /**
     * Counts the ways to climb this many stairs, taking one, two or three at a time.
     * There is one way to climb none. It must be quick for 60 stairs.
     */
    public static long countWays(int steps) {
        return count(steps, new long[steps + 1]);
    }

    private static long count(int steps, long[] known) {
        if (steps <= 0) {
            return steps == 0 ? 1 : 0;
        }
        if (known[steps] == 0) {
            known[steps] = count(steps - 1, known) + count(steps - 2, known) + count(steps - 3, known);
        }
        return known[steps];
    }
}
