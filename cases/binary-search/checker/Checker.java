public class Checker {
    /** An index outside the array makes this fail, and that counts as a no. */
    public static boolean find(int[] items, int key, int expected, int actual) {
        return expected == -1 ? actual == -1 : items[actual] == key;
    }
}
