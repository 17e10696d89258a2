import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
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
 * For each request on standard input, compiles the file `source` into the file `reply`:
 * C and the classes, E and the errors, or M if the compiler ran out of memory or stack.
 */
public final class GretelCompiler {
    /** A line of four words: the assignment, and the solver's class, name and number of parameters. */
    record Request(boolean isEscape, String solverClass, String solverMethod, int parameters) {
        static Request of(String line) {
            String[] words = line.split(" ");
            return new Request(words[0].equals("escape"), words[1], words[2], Integer.parseInt(words[3]));
        }
    }

    private static final List<String> OPTIONS =
        List.of("-proc:none", "-implicit:none", "-nowarn", "-Xmaxerrs", "10", "-g", "-XDstringConcat=inline");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final List<String> errors = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        GretelCompiler compiler = new GretelCompiler();
        // Only the runtime is visible: never another submission.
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
    private byte[] compile(String source, Request request) throws IOException {
        errors.clear();
        GretelClasses classes = new GretelClasses();
        JavacTask checking = task(source, classes);
        CompilationUnitTree unit = checking.parse().iterator().next();
        if (errors.isEmpty()) {
            checking.analyze();
        }
        if (errors.isEmpty()) {
            GretelSurvey survey = new GretelSurvey(checking, request);
            survey.scan(unit, null);
            if (survey.solver == null) {
                String wanted = request.isEscape ? "solve(Maze maze, int row, int col)" : "takeStep(boolean[][] maze, boolean[][] breadcrumbs, int row, int col)";
                errors.add("0 0 there is no method " + wanted);
            } else if (!request.isEscape && survey.main == null) {
                errors.add("0 0 there is no method main(String[] args)");
            } else if (!task(instrument(source, checking, unit, request, survey, classes), classes).call()) {
                // Some errors show only when code is generated. Any other is the rewriter's.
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

    private static String instrument(String source, JavacTask task, CompilationUnitTree unit, Request request, GretelSurvey survey, GretelClasses classes) {
        survey.noteIn(classes);
        GretelEdits edits = new GretelEdits(Trees.instance(task), unit);
        if (survey.ownMaze() != null) {
            new GretelMazeRewriter(Trees.instance(task), survey.ownMaze(), edits).rewrite(classes);
        }
        new GretelRewriter(task, edits, request.isEscape, survey.ownMaze() != null).scan(unit, null);
        return edits.applyTo(source);
    }

    private JavacTask task(String source, GretelClasses classes) {
        JavaFileObject input = new SimpleJavaFileObject(URI.create("text:///" + GretelClasses.FILE), JavaFileObject.Kind.SOURCE) {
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
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return output(name, classes);
            }

            @Override
            public boolean contains(Location place, FileObject file) {
                return true;
            }
        };
        return (JavacTask) javac.getTask(Writer.nullWriter(), inMemory, found -> note(found, source), OPTIONS, null, List.of(input));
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

    /** The place is counted from the line's end, since a class may have been opened at its start. */
    private void note(Diagnostic<?> found, String source) {
        if (found.getKind() == Diagnostic.Kind.ERROR) {
            int at = (int) Math.max(0, Math.min(found.getPosition(), source.length()));
            int end = source.indexOf('\n', at);
            int fromEnd = source.codePointCount(at, end < 0 ? source.length() : end);
            String words = found.getMessage(Locale.ROOT).replace('\0', ' ');
            errors.add(Math.max(0, found.getLineNumber()) + " " + fromEnd + " " + words.substring(0, Math.min(words.length(), 2000)));
        }
    }
}
