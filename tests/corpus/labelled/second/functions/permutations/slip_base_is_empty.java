// expect: slip line=-
import java.util.*;

public class Permutations {
    public static List<String> permutations(String s) {
        List<String> all = new ArrayList<>();
        if (s.isEmpty()) {
            return all;
        }
        for (int i = 0; i < s.length(); i++) {
            String others = s.substring(0, i) + s.substring(i + 1);
            for (String rest : permutations(others)) {
                all.add(s.charAt(i) + rest);
            }
        }
        return all;
    }
}
