// expect: wrong line=-
public class Power {
    public static long power(int x, int n) {
        if (n == 0) {
            return 1;
        } else {
            long rest = power(x, n - 1);
            return rest * rest;
        }
    }
}
