// expect: wrong line=-
public class Reverse {
    public static String reverse(String s) {
        if (s.length() < 2) return s;
        if (s.length() == 2) return reverse(s.substring(1)) + s.charAt(0);
        return s.charAt(s.length() - 1) + s.substring(1, s.length() - 1) + reverse(s.substring(0, 1));
    }
}
