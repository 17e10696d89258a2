import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;

/** Writes values as words. `src/slot/wire.rs` describes these constants. */
final class GretelWire {
    static final int UNKNOWN = 0, INTEGER = 1, FLOAT = 2, BOOLEAN = 3, CHARACTER = 4, TEXT = 5, LIST = 6, NUMERAL = 7, NULL = 8;
    static final int SET = 9, ENTRY = 10, TUPLE = 11, OUTCOME = 12, LINK = 13, NODE = 14, CYCLE = 15;
    static final int NONE = 0, SOME = 1;
    /** A list may hold itself, and the grader reads no deeper tree. */
    private static final int DEEPEST = 600;

    /** Whether the task has sets or maps. If not, a set stands for a list, and a map is only some helper's. */
    static boolean hasSets;

    private final int room;
    /** Whether a collection of the student's own class may be asked for its items. */
    private final boolean mayRunCode;
    /** The nodes on the way to the one that is being written, each with how many come before it. */
    private final Map<Object, Integer> path = new IdentityHashMap<>(4);
    private int[] words = new int[32];
    private int length;

    private GretelWire(int room, boolean mayRunCode) {
        this.room = room;
        this.mayRunCode = mayRunCode;
    }

    /** The words of these values, one after another. */
    static int[] wordsOf(Object[] values) {
        GretelWire wire = new GretelWire(GretelLog.LONGEST_VALUES, true);
        for (Object value : values) {
            wire.write(value, 0);
        }
        return Arrays.copyOf(wire.words, wire.length);
    }

    /** Notes the result, and then each argument's place and what it now holds. */
    static void note(Object result, Object[] arguments) {
        GretelWire wire = new GretelWire(GretelLog.LONGEST_VALUES, true);
        wire.write(result, 0);
        for (int place = 0; place < arguments.length; place++) {
            wire.put(place);
            wire.write(arguments[place], 0);
        }
        ByteBuffer bytes = ByteBuffer.allocate(4 * wire.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asIntBuffer().put(wire.words, 0, wire.length);
        GretelLog.pushText(GretelLog.VALUES, 0, bytes.array(), 0, bytes.capacity());
    }

    /** Whether a recorded call shows the value in its packed form. */
    static boolean isPacked(Object value) {
        return value instanceof Optional || hasSets && (value instanceof Set || value instanceof Map) || GretelFields.of(value.getClass()) != null;
    }

    /** It runs none of the student's code. A value that is too long is an ellipsis. */
    static String packed(Object value, int longest) {
        GretelWire wire = new GretelWire(longest, false);
        wire.write(value, 0);
        StringBuilder text = new StringBuilder("\1");
        for (int at = 0; at < wire.length; at++) {
            String digits = Integer.toHexString(wire.words[at]);
            for (int digit = 0; digit < digits.length(); digit++) {
                text.append((char) (Character.digit(digits.charAt(digit), 16) + (digit + 1 < digits.length() ? 'A' : 'a')));
            }
        }
        return text.length() > longest ? "\u2026" : text.append('\1').toString();
    }

    private void write(Object value, int depth) {
        boolean isJavas = value == null || value.getClass().getClassLoader() == null;
        if (value == null) {
            put(NULL);
        } else if (value instanceof Integer || value instanceof Long) {
            long number = ((Number) value).longValue();
            put(INTEGER, (int) number, (int) (number >> 32));
        } else if (value instanceof Double number) {
            long bits = Double.doubleToLongBits(number);
            put(FLOAT, (int) bits, (int) (bits >> 32));
        } else if (value instanceof Boolean truth) {
            put(BOOLEAN, truth ? 1 : 0);
        } else if (value instanceof Character letter) {
            put(CHARACTER, letter);
        } else if (isJavas && (value instanceof Number || value instanceof CharSequence)) {
            String text = value.toString();
            put(value instanceof Number ? NUMERAL : TEXT, text.codePointCount(0, text.length()));
            for (int index = 0; index < text.length() && hasRoom(); index = text.offsetByCodePoints(index, 1)) {
                put(text.codePointAt(index));
            }
        } else if (depth > DEEPEST || !hasRoom()) {
            put(UNKNOWN);
        } else if (value.getClass().isArray()) {
            writeItems(LIST, value, depth);
        } else if (value instanceof Optional<?> optional) {
            put(OUTCOME, optional.isPresent() ? SOME : NONE);
            if (optional.isPresent()) {
                write(optional.get(), depth + 1);
            }
        } else if (!isJavas && GretelFields.of(value.getClass()) != null) {
            writeFields(value, depth);
        } else if (isJavas || mayRunCode) {
            writeCollection(value, depth);
        } else {
            put(UNKNOWN);
        }
    }

    private void writeCollection(Object value, int depth) {
        if (value instanceof Map<?, ?> map) {
            writeItems(SET, map.entrySet().toArray(), depth);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            put(ENTRY);
            write(entry.getKey(), depth + 1);
            write(entry.getValue(), depth + 1);
        } else if (itemsOf(value) instanceof Object[] items) {
            writeItems(hasSets && value instanceof Set ? SET : LIST, items, depth);
        } else {
            put(UNKNOWN);
        }
    }

    /** The array of a collection's items, or else the value itself. */
    private Object itemsOf(Object value) {
        try {
            if (value instanceof PriorityQueue<?> queue && mayRunCode) {
                List<Object> inOrder = new ArrayList<>();
                for (PriorityQueue<?> rest = new PriorityQueue<>(queue); !rest.isEmpty(); ) {
                    inOrder.add(rest.poll());
                }
                return inOrder.toArray();
            }
            return value instanceof Collection<?> items ? items.toArray() : value;
        } catch (ConcurrentModificationException outdatedSublist) {
            return value;
        }
    }

    private void writeItems(int tag, Object array, int depth) {
        put(tag, Array.getLength(array));
        for (int index = 0; index < Array.getLength(array) && hasRoom(); index++) {
            write(Array.get(array, index), depth + 1);
        }
    }

    private void writeFields(Object value, int depth) {
        GretelFields fields = GretelFields.of(value.getClass());
        if (!fields.isNode()) {
            writeData(value, fields, depth);
            return;
        }
        List<Object> entered = new ArrayList<>();
        boolean isList = fields.links.size() == 1;
        // A list may be longer than the stack is deep.
        for (Object node = value; hasRoom(); node = GretelFields.get(fields.links.get(0), node)) {
            if (node == null) {
                put(NULL);
                break;
            } else if (path.putIfAbsent(node, path.size()) != null) {
                put(CYCLE, path.size() - 1 - path.get(node));
                break;
            }
            entered.add(node);
            if (!isList) {
                writeNode(node, fields, depth);
                break;
            }
            put(LINK);
            writeData(node, fields, depth);
        }
        for (Object node : entered) {
            path.remove(node);
        }
    }

    private void writeNode(Object node, GretelFields fields, int depth) {
        Object[] children = new Object[fields.links.size()];
        for (int side = 0; side < children.length; side++) {
            children[side] = GretelFields.get(fields.links.get(side), node);
        }
        if (fields.children != null && itemsOf(GretelFields.get(fields.children, node)) instanceof Object[] listed) {
            children = listed;
        }
        int count = children.length == 2 && children[0] == null && children[1] == null ? 0 : children.length;
        put(NODE, count);
        writeData(node, fields, depth);
        for (int index = 0; index < count && hasRoom(); index++) {
            write(children[index], depth + 1);
        }
    }

    /** A single field stands for itself. */
    private void writeData(Object owner, GretelFields fields, int depth) {
        if (fields.data.size() != 1) {
            put(TUPLE, fields.data.size());
        }
        for (Field field : fields.data) {
            write(GretelFields.get(field, owner), depth + 1);
        }
    }

    private boolean hasRoom() {
        return length <= room;
    }

    private void put(int... more) {
        for (int index = 0; index < more.length && hasRoom(); index++) {
            if (length == words.length) {
                words = Arrays.copyOf(words, 2 * length);
            }
            words[length++] = more[index];
        }
    }
}
