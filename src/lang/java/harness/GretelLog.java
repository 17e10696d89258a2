import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;

/** The file that carries inputs in and events out. `src/slot/log.rs` describes it, and these constants. */
final class GretelLog {
    static final int BEGUN = 0, END = 1, ACCESSES = 2, INPUTS = 3, SHARED = 4, STACK_MB = 5;
    static final int OUTPUT_KB = 6, PRINTED_KB = 9, DRAWING_BYTES = 10, RECENT = 16, RECENT_LEN = 256;
    static final int HEADER_LEN = 272;

    static final int MOST_ACCESSES = 0, MOST_MOVES = 1, ROOM = 2, LENGTH = 3, CALL_WORDS = 4, VARIANT = 5, FUEL = 6;
    static final int PREFIX_LEN = 7;

    static final int BEGIN = 1, PRINTED = 2, RESTART = 3, TEXT_WITHHELD = 4;
    static final int OUT_OF_ACCESSES = 5, OUT_OF_STACK = 6, PANICKED = 7, FINISHED = 8;
    static final int OUT_OF_MEMORY = 9, OUT_OF_OUTPUT = 10, EXITED = 11;
    static final int CALLING = 16, ENTERED = 17, RETURNING = 18, LEFT = 19, CALLS_CUT = 20;
    static final int ARGUMENTS_SWAPPED = 64, CALL_COUNT = 75, THROWN = 76, HEADER = 77, STDOUT = 78, VALUES = 79;

    static final int KEPT_OUTPUT = 8192, LONGEST_STDOUT = 262144, LONGEST_VALUES = 196608;

    /** Made early, since a full stack has no room to load a class. */
    private static final Stop STOP = new Stop();

    private static ByteBuffer bytes;
    /** The same memory. A JVM that has just started reads and writes words faster through this. */
    private static IntBuffer words;
    private static int end;
    private static long accesses;
    private static long mostAccesses;
    private static int movesLeft;
    /** Whether the JVM is to go on to the next input if the solver runs away on this one. */
    private static boolean outlivesRunaway;

    /** Unwinds a runaway whose ending has been recorded. */
    static final class Stop extends Error {
        private static final long serialVersionUID = 1;

        private Stop() {
            super(null, null, false, false);
        }
    }

    private GretelLog() {}

    static void open(String path) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw")) {
            bytes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
        }
        words = bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer();
        end = get(END);
    }

    static int get(int at) {
        return words.get(at);
    }

    static void set(int at, int word) {
        words.put(at, word);
    }

    static boolean hasRoom(int needed) {
        return end + needed <= words.capacity();
    }

    static void begin(int number, int allowedAccesses, int allowedMoves, boolean isCase) {
        outlivesRunaway = isCase;
        accesses = 0;
        mostAccesses = Integer.toUnsignedLong(allowedAccesses);
        movesLeft = allowedMoves;
        set(ACCESSES, 0);
        push(BEGIN, 0, 0, 0);
        set(BEGUN, number);
    }

    static int movesLeft() {
        return movesLeft;
    }

    static void countAccess(int place) {
        if (accesses >= mostAccesses) {
            endRunaway(OUT_OF_ACCESSES);
            throw STOP;
        }
        set(RECENT + (int) (accesses & RECENT_LEN - 1), place);
        set(ACCESSES, (int) ++accesses);
    }

    static void move(int tag, int line, int place, int value) {
        if (movesLeft-- <= 0) {
            endRunaway(OUT_OF_ACCESSES);
            throw STOP;
        }
        push(tag, line, place, value);
    }

    static synchronized void push(int tag, int line, int first, int second) {
        set(end, tag | line << 8);
        set(end + 1, first);
        set(end + 2, second);
        set(END, end + 3);
        end += 3;
    }

    static void pushText(int tag, int line, byte[] text, int offset, int length) {
        pushText(tag, line, 0, text, offset, length);
    }

    static synchronized void pushText(int tag, int line, int first, byte[] text, int offset, int length) {
        bytes.put(4 * (end + 3), text, offset, length);
        push(tag, line, first, length);
        end += (length + 3) / 4;
        set(END, end);
    }

    /**
     * Records that the solver ran away. A new JVM for each such case would cost more than all the rest, so this one goes
     * on, unless the solver has other threads or runs away again after catching what is thrown.
     */
    static synchronized void endRunaway(int ending) {
        if (!outlivesRunaway || Thread.activeCount() > 1) {
            halt(ending);
        }
        byte[] header = new byte[4 * HEADER_LEN];
        bytes.get(0, header);
        pushText(HEADER, 0, header, 0, header.length);
        push(ending, 0, 0, 0);
        outlivesRunaway = false;
    }

    /** Ends the JVM, since a student's code could catch anything thrown. */
    static void halt(int ending) {
        push(ending, 0, 0, 0);
        Runtime.getRuntime().halt(0);
    }
}
