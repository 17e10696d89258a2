public class Warmup {
    /** The sum of the numbers from 1 to n. */
    public static long triangle(int n) {
        return n * (n + 1) / 2;
    }

    /** Prints n, n - 1 and so on down to 1, one on each line. */
    public static void countDown(int n) {
        if (n == 0) return;
        System.out.println(n);
        countDown(n - 1);
    }

    /** Halves the numbers from that place on. */
    public static void halve(double[] numbers, int from) {
        if (from >= numbers.length) return;
        numbers[from] /= 2;
        halve(numbers, from + 1);
    }
}
