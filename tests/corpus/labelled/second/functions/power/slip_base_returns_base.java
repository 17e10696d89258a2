// expect: slip line=4
public class Power {
    public static long power(int base, int exp) {
        if (exp == 0) return base;
        long half = power(base, exp / 2);
        return exp % 2 == 0 ? half * half : half * half * base;
    }
}
