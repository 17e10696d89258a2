// expect: slip line=7
public class Power {
    public static long power(int x, int n) {
        if (n == 0) {
            return 1;
        } else {
            long rest = power(n - 1, x);
            return x * rest;
        }
    }
}
