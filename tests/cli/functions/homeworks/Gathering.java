import java.util.*;

public class Gathering {
    public record Ends(int least, int most) {}

    public static Set<String> orders(String text) {
        if (text.isEmpty()) return new HashSet<>(Set.of(""));
        Set<String> all = new HashSet<>();
        for (String rest : orders(text.substring(1))) {
            for (int at = 0; at <= rest.length(); at++) {
                all.add(rest.substring(0, at) + text.charAt(0) + rest.substring(at));
            }
        }
        return all;
    }

    public static Map<Character, Integer> tally(String text) {
        if (text.isEmpty()) return new HashMap<>();
        Map<Character, Integer> counts = tally(text.substring(1));
        counts.merge(text.charAt(0), 1, Integer::sum);
        return counts;
    }

    public static long fib(int n, Map<Integer, Long> memo) {
        if (n < 2) return n;
        if (!memo.containsKey(n)) memo.put(n, fib(n - 1, memo) + fib(n - 2, memo));
        return memo.get(n);
    }

    public static Optional<Ends> ends(List<Integer> items) {
        if (items.isEmpty()) return Optional.empty();
        int first = items.get(0);
        Ends rest = ends(items.subList(1, items.size())).orElse(new Ends(first, first));
        return Optional.of(new Ends(Math.min(first, rest.least()), Math.max(first, rest.most())));
    }

    public static void sink(Stack<Integer> stack, int item) {
        if (stack.isEmpty()) {
            stack.push(item);
            return;
        }
        int top = stack.pop();
        sink(stack, item);
        stack.push(top);
    }

    public static int total(Queue<Integer> queue) {
        return queue.isEmpty() ? 0 : queue.remove() + total(queue);
    }

    public static void stars(int n, StringBuilder out) {
        if (n > 0) stars(n - 1, out.append('*'));
    }

    public static Integer firstOdd(int[] items) {
        if (items.length == 0) return null;
        if (items[0] % 2 == 1) return items[0];
        return firstOdd(Arrays.copyOfRange(items, 1, items.length));
    }
}
