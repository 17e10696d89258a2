// expect: slip line=7
import java.util.*;

public class Permutations {
    public static List<String> permutations(String s) {
        List<String> found = new ArrayList<>();
        build(s, "", found);
        return found;
    }

    static void build(String done, String left, List<String> found) {
        if (left.length() == 0) {
            found.add(done);
            return;
        }
        for (int i = 0; i < left.length(); i++) {
            build(done + left.charAt(i), left.substring(0, i) + left.substring(i + 1), found);
        }
    }
}
