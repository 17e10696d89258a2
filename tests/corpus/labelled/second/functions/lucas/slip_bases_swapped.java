// expect: slip line=4
public class Lucas {
    public static int lucas(int n) {
        if (n == 0) return 1;
        if (n == 1) return 2;
        return lucas(n - 1) + lucas(n - 2);
    }
}
