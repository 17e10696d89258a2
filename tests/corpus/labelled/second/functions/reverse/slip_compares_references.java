// expect: slip line=4
public class Reverse {
    public static String reverse(String s) {
        if (s == " ") return s;
        return reverse(s.substring(1)) + s.charAt(0);
    }
}
