public class Lists {
    /** Returns the first node of the list in reverse order. You may relink the list's own nodes. */
    public static ListNode reverse(ListNode head) {
        if (head == null || head.next == null) return head;
        ListNode last = reverse(head.next);
        head.next.next = head;
        head.next = null;
        return last;
    }

    /** Returns one sorted list with all the values of two sorted ones. You may relink their nodes. */
    public static ListNode merge(ListNode first, ListNode second) {
        if (first == null) return second;
        if (second == null) return first;
        if (first.value <= second.value) {
            first.next = merge(first.next, second);
            return first;
        }
        second.next = merge(first, second.next);
        return second;
    }
}
