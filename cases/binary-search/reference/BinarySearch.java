public class BinarySearch {
    /**
     * Returns an index at which the sorted array holds the key, or -1 if it holds no such item.
     * If the key occurs more than once, any of its indexes is right. Halve the range at each step.
     */
    public static int find(int[] items, int key) {
        return find(items, key, 0, items.length - 1);
    }

    private static int find(int[] items, int key, int low, int high) {
        if (low > high) return -1;
        int middle = (low + high) / 2;
        if (items[middle] == key) return middle;
        if (items[middle] < key) return find(items, key, middle + 1, high);
        return find(items, key, low, middle - 1);
    }
}
