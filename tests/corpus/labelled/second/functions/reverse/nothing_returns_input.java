// expect: nothing line=-
public class Reverse {
    public static String reverse(String s) {
        if (s.isEmpty()) return s;
        return s.charAt(0) + "" + s.substring(1);
    }
}
