import java.util.*;

public class Checker {
    public static boolean find(int[] a, int x, int expected, int actual) {
        return expected == -1 ? actual == -1 : a[actual] == x;
    }

    public static boolean pick(int[] a, int target, List<Integer> expected, List<Integer> actual) {
        if (expected == null) return actual == null;
        List<Integer> left = new ArrayList<>();
        for (int item : a) left.add(item);
        int sum = 0;
        for (Integer item : actual) {
            if (!left.remove(item)) return false;
            sum += item;
        }
        return sum == target;
    }
}
