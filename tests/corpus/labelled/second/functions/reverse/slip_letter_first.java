// expect: slip line=5
public class Reverse {
    public static String reverse(String s) {
        if (s.isEmpty()) return s;
        return s.charAt(0) + reverse(s.substring(1));
    }
}
