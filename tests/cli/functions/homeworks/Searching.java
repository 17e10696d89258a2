import java.util.*;

public class Searching {
    public static int find(int[] a, int x) {
        assert isSorted(a);
        return find(a, x, 0, a.length - 1);
    }

    private static boolean isSorted(int[] a) {
        for (int i = 1; i < a.length; i++) if (a[i - 1] > a[i]) return false;
        return true;
    }

    private static int find(int[] a, int x, int low, int high) {
        if (low > high) return -1;
        int mid = (low + high) / 2;
        if (a[mid] == x) return mid;
        return a[mid] < x ? find(a, x, mid + 1, high) : find(a, x, low, mid - 1);
    }

    public static List<Integer> pick(int[] a, int target) {
        return pick(a, 0, target);
    }

    private static List<Integer> pick(int[] a, int i, int left) {
        if (i == a.length) return left == 0 ? new ArrayList<>() : null;
        List<Integer> with = pick(a, i + 1, left - a[i]);
        if (with != null) {
            with.add(0, a[i]);
            return with;
        }
        return pick(a, i + 1, left);
    }

    public static List<String> permutations(String s) {
        List<String> all = new ArrayList<>();
        if (s.isEmpty()) {
            all.add("");
            return all;
        }
        for (int i = 0; i < s.length(); i++) {
            for (String rest : permutations(s.substring(0, i) + s.substring(i + 1))) all.add(s.charAt(i) + rest);
        }
        return all;
    }

    public static List<String> prefixes(String s) {
        List<String> all = s.isEmpty() ? new ArrayList<>() : prefixes(s.substring(0, s.length() - 1));
        all.add(s);
        return all;
    }
}
