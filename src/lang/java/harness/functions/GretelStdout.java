import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;

/**
 * Gathers a graded print, in its order. A solver that goes around System.out is given a file in place of the real
 * standard output, and GretelFunctionRewriter puts the uses of the public methods into its source.
 */
public final class GretelStdout extends ByteArrayOutputStream {
    private static final String FILE = "gretel-stdout";
    private static final GretelStdout PRINTED = new GretelStdout();
    /** One stream serves every input, since a static field may keep it. Closing it does no harm. */
    private static final PrintStream STREAM = new PrintStream(PRINTED, false, StandardCharsets.UTF_8) {
        @Override
        public void close() {}
    };

    private static boolean isGraded;
    private static FileOutputStream writer;
    private static FileInputStream reader;

    private GretelStdout() {}

    static void begin() {
        isGraded = true;
        end();
        System.setOut(STREAM);
    }

    /** Gives what was printed since the last time. */
    static byte[] end() {
        PRINTED.takeFromFile();
        byte[] printed = PRINTED.toByteArray();
        PRINTED.reset();
        return printed;
    }

    /** Stands for FileDescriptor.out. The solver may close it. */
    public static FileDescriptor descriptor() {
        return isGraded ? ownDescriptor() : FileDescriptor.out;
    }

    /** Stands for "/dev/stdout", and must be opened to append. */
    public static String file() {
        ownDescriptor();
        return FILE;
    }

    private static synchronized FileDescriptor ownDescriptor() {
        try {
            if (writer == null || !writer.getFD().valid()) {
                writer = new FileOutputStream(FILE, true);
            }
            if (reader == null) {
                reader = new FileInputStream(FILE);
            }
            return writer.getFD();
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        takeFromFile();
        keep(bytes, offset, length);
    }

    private synchronized void takeFromFile() {
        try {
            while (reader != null && reader.available() > 0) {
                byte[] bytes = reader.readNBytes(Math.min(reader.available(), GretelLog.LONGEST_STDOUT));
                keep(bytes, 0, bytes.length);
            }
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
    }

    private void keep(byte[] bytes, int offset, int length) {
        super.write(bytes, offset, Math.min(length, GretelLog.LONGEST_STDOUT + 1 - size()));
    }
}
