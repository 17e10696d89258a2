// expect: wrong line=-
import java.util.*;

public class Permutations {
    public static List<String> permutations(String s) {
        return turns(s, Math.max(1, s.length()));
    }

    static List<String> turns(String s, int left) {
        if (left == 0) return new ArrayList<>();
        List<String> all = turns(s.isEmpty() ? s : s.substring(1) + s.charAt(0), left - 1);
        all.add(s);
        return all;
    }
}
