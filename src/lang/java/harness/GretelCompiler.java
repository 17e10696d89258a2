import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javax.tools.Diagnostic;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * For each request on standard input, compiles the file `source`, and the names and texts in `given`, into the file `reply`:
 * C and the classes, E and the errors, or M if the compiler ran out of memory or stack.
 */
public final class GretelCompiler {
    /**
     * A line of six words: the rewriter's class; the solver's class, name and types of parameters; whether to
     * record calls; and the release to compile for, which is empty for the JDK's own.
     */
    record Request(String rewriter, String solverClass, String solverMethod, String sortedTypes, boolean recordsCalls, String release) {
        static Request of(String line) {
            String[] words = line.split(" ", -1);
            return new Request(words[0], words[1], words[2], words[3], Boolean.parseBoolean(words[4]), words[5]);
        }
    }

    private static final List<String> OPTIONS =
        List.of("-proc:none", "-implicit:none", "-nowarn", "-Xmaxerrs", "200", "-g", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final List<String> errors = new ArrayList<>();
    private List<String> options;
    /** The instructor's files, which are compiled as they are. */
    private final List<JavaFileObject> given = new ArrayList<>();

    public static void main(String[] args) throws IOException, ReflectiveOperationException {
        GretelCompiler compiler = new GretelCompiler();
        // The compiler sees only our runtime, and never another submission.
        compiler.files.setLocation(StandardLocation.CLASS_PATH, List.of(new File(System.getProperty("java.class.path"))));
        compiler.files.setLocation(StandardLocation.SOURCE_PATH, List.of());
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line; (line = requests.readLine()) != null; ) {
            byte[] reply;
            try {
                reply = compiler.compile(Files.readString(Path.of("source")), Request.of(line));
            } catch (RuntimeException | VirtualMachineError thrown) {
                if (!isExhaustion(thrown)) {
                    throw thrown;
                }
                reply = new byte[] {'M'};
            }
            Files.move(Files.write(Path.of("draft"), reply), Path.of("reply"), StandardCopyOption.ATOMIC_MOVE);
        }
    }

    private static boolean isExhaustion(Throwable thrown) {
        return thrown instanceof VirtualMachineError || thrown != null && isExhaustion(thrown.getCause());
    }

    /** The first pass finds the student's errors, and the types that the rewriter needs. */
    private byte[] compile(String source, Request request) throws IOException, ReflectiveOperationException {
        errors.clear();
        given.clear();
        String[] namesAndTexts = Files.readString(Path.of("given")).split("\0", -1);
        for (int at = 0; at + 1 < namesAndTexts.length; at += 2) {
            given.add(input("Given" + at + ".java", namesAndTexts[at], namesAndTexts[at + 1]));
        }
        options = new ArrayList<>(OPTIONS);
        if (!request.release().isEmpty()) {
            options.addAll(List.of("--release", request.release()));
        }
        GretelClasses classes = new GretelClasses();
        JavacTask checking = task(source, classes);
        CompilationUnitTree unit = checking.parse().iterator().next();
        if (errors.isEmpty()) {
            checking.analyze();
        }
        if (errors.isEmpty()) {
            GretelSurvey survey = new GretelSurvey(checking, request);
            survey.scan(unit, null);
            GretelRewriter rewriter = (GretelRewriter) GretelHarness.create(Class.forName(request.rewriter()));
            String missing = rewriter.missingMethod(survey);
            if (missing != null) {
                errors.add("0 0 there is no method " + missing);
            } else if (!(request.recordsCalls() && compilesWithCalls(() -> rewriter.rewrite(source, checking, unit, survey, classes, true), classes))
                && !task(rewriter.rewrite(source, checking, unit, survey, classes, false), classes).call()) {
                // Some of the student's errors show only when code is generated. If their own source compiles, the
                // rewriter broke it.
                String failure = errors.toString();
                errors.clear();
                if (task(source, classes).call()) {
                    throw new IllegalStateException("the instrumented source does not compile: " + failure);
                }
            }
        }
        if (!errors.isEmpty()) {
            return ("E" + String.join("\0", errors)).getBytes(StandardCharsets.UTF_8);
        }
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        reply.write('C');
        classes.writeTo(new DataOutputStream(reply));
        return reply.toByteArray();
    }

    /** A source that cannot be made to record its calls is still graded, so a failure here leaves no trace. */
    private boolean compilesWithCalls(Supplier<String> rewritten, GretelClasses classes) {
        try {
            if (task(rewritten.get(), classes).call()) {
                return true;
            }
        } catch (RuntimeException | StackOverflowError unusualSource) {
            // It is compiled again without its calls.
        }
        errors.clear();
        classes.code.clear();
        return false;
    }

    /** Stack traces have `file`, and errors have `shownName`. */
    private static JavaFileObject input(String file, String shownName, String source) {
        return new SimpleJavaFileObject(URI.create("text:///" + file), JavaFileObject.Kind.SOURCE) {
            @Override
            public String toString() {
                return shownName;
            }

            @Override
            public CharSequence getCharContent(boolean ignoreErrors) {
                return source;
            }

            /** Platforms rename files, so a public class may have any name. */
            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
    }

    private JavacTask task(String source, GretelClasses classes) {
        List<JavaFileObject> inputs = new ArrayList<>(given);
        inputs.add(0, input(GretelClasses.FILE, GretelClasses.FILE, source));
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                if (given.contains(sibling)) {
                    classes.given.add(name);
                }
                return output(name, classes);
            }

            @Override
            public boolean contains(Location place, FileObject file) {
                return true;
            }
        };
        return (JavacTask) javac.getTask(Writer.nullWriter(), inMemory, found -> note(found, source), options, null, inputs);
    }

    private static JavaFileObject output(String name, GretelClasses classes) {
        return new SimpleJavaFileObject(URI.create("class:///" + classes.code.size()), JavaFileObject.Kind.CLASS) {
            @Override
            public OutputStream openOutputStream() {
                return new ByteArrayOutputStream() {
                    @Override
                    public void close() {
                        classes.code.put(name, toByteArray());
                    }
                };
            }
        };
    }

    /** The column is counted from the line's end, since a wrapper class may have been inserted at the line's start. */
    private void note(Diagnostic<?> found, String source) {
        if (found.getKind() == Diagnostic.Kind.ERROR && given.contains(found.getSource())) {
            errors.add("0 0 " + found.getSource() + ":" + found.getLineNumber() + ": " + found.getMessage(Locale.ROOT));
        } else if (found.getKind() == Diagnostic.Kind.ERROR) {
            int at = (int) Math.max(0, Math.min(found.getPosition(), source.length()));
            int end = source.indexOf('\n', at);
            int fromEnd = source.codePointCount(at, end < 0 ? source.length() : end);
            String words = found.getMessage(Locale.ROOT).replace('\0', ' ');
            errors.add(Math.max(0, found.getLineNumber()) + " " + fromEnd + " " + words.substring(0, Math.min(words.length(), 2000)));
        }
    }
}
