// expect: slip line=13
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
        fill(s, at - 1, out);
        out.append(s.charAt(at));
    }
}
