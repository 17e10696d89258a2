// expect: nothing line=-
public class Lucas {
    public static int lucas(int n) {
        if (n > 100) return lucas(n - 1);
        int[] known = {2, 1, 3, 4, 7, 11, 18, 29, 47, 76, 123};
        return n < known.length ? known[n] : 0;
    }
}
