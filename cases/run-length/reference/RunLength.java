public class RunLength {
    /**
     * Writes each run of one character as its length and then the character.
     * For example, "aaabcc" becomes "3a1b2c".
     */
    public static String encode(String text) {
        if (text.isEmpty()) {
            return "";
        }
        int length = runLength(text);
        return "" + length + text.charAt(0) + encode(text.substring(length));
    }

    private static int runLength(String text) {
        if (text.length() == 1 || text.charAt(0) != text.charAt(1)) {
            return 1;
        }
        return 1 + runLength(text.substring(1));
    }
}
