// expect: slip line=11
import java.util.*;

public class Permutations {
    public static List<String> permutations(String s) {
        List<String> all = new ArrayList<>();
        if (s.isEmpty()) {
            all.add("");
            return all;
        }
        for (int i = 1; i < s.length(); i++) {
            String others = s.substring(0, i) + s.substring(i + 1);
            for (String rest : permutations(others)) {
                all.add(s.charAt(i) + rest);
            }
        }
        return all;
    }
}
