import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Takes the place of standard output for one input, and keeps the start of what is printed in the log. */
final class GretelPrints extends OutputStream {
    private static GretelPrints current;

    private final boolean isKept;
    private long total;
    private long drawn;
    private boolean isMuted;
    private boolean hasWithheld;

    private GretelPrints(boolean isKept) {
        this.isKept = isKept;
    }

    static void begin(boolean isKept) {
        current = new GretelPrints(isKept);
        GretelLog.set(GretelLog.PRINTED_KB, 0);
        PrintStream stream = new PrintStream(current, false, StandardCharsets.UTF_8);
        System.setOut(stream);
        System.setErr(stream);
    }

    static void mute(boolean isMuted) {
        current.isMuted = isMuted;
    }

    static boolean mayDraw(int bytes) {
        boolean mayDraw = current.drawn < Integer.toUnsignedLong(GretelLog.get(GretelLog.DRAWING_BYTES));
        current.drawn += bytes;
        if (!mayDraw && current.isKept && !current.hasWithheld) {
            current.hasWithheld = true;
            GretelLog.push(GretelLog.TEXT_WITHHELD, 0, 0, 0);
        }
        return mayDraw;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (!isKept || isMuted || this != current) {
            return;
        }
        int kept = (int) Math.min(length, GretelLog.KEPT_OUTPUT + 1 - total);
        if (kept > 0) {
            GretelLog.pushText(GretelLog.PRINTED, 0, bytes, offset, kept);
        }
        total += length;
        GretelLog.set(GretelLog.PRINTED_KB, (int) (total >> 10));
        if (total > (long) GretelLog.get(GretelLog.OUTPUT_KB) << 10) {
            GretelLog.halt(GretelLog.OUT_OF_OUTPUT);
        }
    }
}
