public class Five {
    /** base to the power exp, by halving exp. Throws if exp is negative. */
    public static long power(long base, int exp) {
        if (exp < 0) throw new IllegalArgumentException("negative exponent");
        if (exp == 0) return 1;
        long half = power(base, exp / 2);
        return exp % 2 == 0 ? half * half : half * half * base;
    }

    public static boolean isPalindrome(String s) {
        if (s.length() < 2) return true;
        return s.charAt(0) == s.charAt(s.length() - 1) && isPalindrome(s.substring(1, s.length() - 1));
    }

    public static String changePi(String s) {
        if (s.length() < 2) return s;
        if (s.startsWith("pi")) return "3.14" + changePi(s.substring(2));
        return s.charAt(0) + changePi(s.substring(1));
    }

    public static int sum(int[] a) {
        int total = 0;
        for (int item : a) total += item;
        return total;
    }

    public static boolean canMake(int[] a, int index, int target) {
        if (index == a.length) return target == 0;
        return canMake(a, index + 1, target - a[index]) || canMake(a, index + 1, target);
    }
}
