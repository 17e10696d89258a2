// expect: slip line=6
public class Power {
    public static long power(int base, int exp) {
        if (exp == 0) return 1;
        long half = power(base, exp / 2);
        return exp % 2 == 1 ? half * half : half * half * base;
    }
}
