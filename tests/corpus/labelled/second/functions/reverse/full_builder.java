// expect: full line=-
public class Reverse {
    public static String reverse(String s) {
        StringBuilder out = new StringBuilder();
        fill(s, s.length() - 1, out);
        return out.toString();
    }

    private static void fill(String s, int at, StringBuilder out) {
        if (at < 0) {
            return;
        }
        out.append(s.charAt(at));
        fill(s, at - 1, out);
    }
}
