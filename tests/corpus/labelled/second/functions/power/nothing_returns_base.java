// expect: nothing line=-
public class Power {
    public static long power(int base, int exp) {
        return base;
    }
}
