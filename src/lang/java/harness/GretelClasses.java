import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A compiled submission, as it passes from the compiler to the harness. */
final class GretelClasses {
    /** The name of the source, as stack traces give it. */
    static final String FILE = "Submission.java";

    /** The solver's class and name, and the simple names of its parameters' types. */
    String solverClass = "", solverMethod = "", solverTypes = "";
    /** Other names that the rewriter found in the source, and that the harness needs. */
    final Map<String, String> names = new HashMap<>();
    /** The classes that come from the instructor's files. */
    final Set<String> given = new HashSet<>();
    final Map<String, byte[]> code = new HashMap<>();

    void writeTo(DataOutputStream out) throws IOException {
        for (String name : List.of(solverClass, solverMethod, solverTypes, String.join(" ", given))) {
            out.writeUTF(name);
        }
        out.writeInt(names.size());
        for (Map.Entry<String, String> name : names.entrySet()) {
            out.writeUTF(name.getKey());
            out.writeUTF(name.getValue());
        }
        for (Map.Entry<String, byte[]> entry : code.entrySet()) {
            out.writeUTF(entry.getKey());
            out.writeInt(entry.getValue().length);
            out.write(entry.getValue());
        }
    }

    static GretelClasses read(String path) throws IOException {
        GretelClasses classes = new GretelClasses();
        try (InputStream file = new FileInputStream(path)) {
            DataInputStream in = new DataInputStream(new ByteArrayInputStream(file.readAllBytes()));
            classes.solverClass = in.readUTF();
            classes.solverMethod = in.readUTF();
            classes.solverTypes = in.readUTF();
            classes.given.addAll(List.of(in.readUTF().split(" ")));
            for (int left = in.readInt(); left > 0; left--) {
                classes.names.put(in.readUTF(), in.readUTF());
            }
            while (in.available() > 0) {
                classes.code.put(in.readUTF(), in.readNBytes(in.readInt()));
            }
        }
        return classes;
    }

    /** Classes from a new loader start with fresh static fields, so nothing carries over from another input. */
    ClassLoader newLoader() {
        return new ClassLoader(GretelClasses.class.getClassLoader()) {
            @Override
            protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
                byte[] bytes = code.get(name);
                if (bytes == null) {
                    return super.loadClass(name, resolve);
                }
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        };
    }
}
