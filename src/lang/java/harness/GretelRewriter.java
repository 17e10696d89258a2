import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Rewrites a type-checked source, so that its exits, sleeps and open files go through GretelSystem.
 * An exercise extends it, to make the solver record its moves as well.
 */
class GretelRewriter extends TreePathScanner<Void, Void> {
    private JavacTask task;
    /** Null if calls are not to be recorded. */
    private GretelCallRewriter calls;
    Trees trees;
    GretelEdits edits;

    /** The declaration of a method that the source must have and does not, or else null. */
    String missingMethod(GretelSurvey survey) {
        return survey.solver == null ? "to run" : null;
    }

    /** Whether calls are counted, and are recorded with all of their arguments rather than only the simple ones. */
    boolean recordsEveryArgument() {
        return false;
    }

    /** Called before the source is scanned. It may leave names in `classes` for the harness. */
    void prepare(GretelSurvey survey, GretelClasses classes) {}

    final String rewrite(String source, JavacTask task, CompilationUnitTree unit, GretelSurvey survey, GretelClasses classes,
        boolean recordsCalls) {
        this.task = task;
        trees = Trees.instance(task);
        edits = new GretelEdits(trees, unit);
        calls = recordsCalls ? new GretelCallRewriter(trees, task.getElements(), edits, recordsEveryArgument()) : null;
        survey.noteIn(classes);
        prepare(survey, classes);
        scan(unit, null);
        return edits.applyTo(source);
    }

    @Override
    public final Void scan(Tree tree, Void unused) {
        if (calls == null || tree == null || getCurrentPath() == null) {
            return super.scan(tree, unused);
        }
        calls.rewrite(new TreePath(getCurrentPath(), tree), () -> super.scan(tree, unused));
        return null;
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        return noteIfOpened(creation, () -> super.visitNewClass(creation, unused));
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree invocation, Void unused) {
        Element method = trees.getElement(getCurrentPath());
        String name = method == null ? "" : method.getEnclosingElement() + "." + method;
        List<? extends ExpressionTree> arguments = invocation.getArguments();
        switch (name) {
            case "java.lang.System.exit(int)", "java.lang.Runtime.exit(int)":
                return call(invocation, "GretelSystem.exit", arguments, "");
            case "StdOut.setFile(java.lang.String)":
                return call(invocation, "GretelSystem.setFile", arguments, "");
            case "java.lang.Thread.sleep(long)":
                return call(invocation, "GretelSystem.sleep", arguments, "");
            case "java.util.concurrent.TimeUnit.sleep(long)":
                if (invocation.getMethodSelect() instanceof MemberSelectTree select) {
                    return call(invocation, "GretelSystem.sleep", List.of(select.getExpression(), arguments.get(0)), "");
                }
                break;
            default:
                if (name.startsWith("java.nio.file.Files.new")) {
                    return noteIfOpened(invocation, () -> super.visitMethodInvocation(invocation, unused));
                }
        }
        return super.visitMethodInvocation(invocation, unused);
    }

    /** If the expression opens a writer, has GretelSystem remember it, so that it can be flushed at the end. */
    private Void noteIfOpened(ExpressionTree expression, Runnable scanWithin) {
        TypeMirror type = typeOf(expression);
        TypeMirror flushable = task.getElements().getTypeElement("java.io.Flushable").asType();
        boolean opens = edits.end(expression) > 0 && type != null && task.getTypes().isSubtype(type, flushable)
            && getCurrentPath().getParentPath().getParentPath().getLeaf().getKind() != Tree.Kind.ENUM;
        if (opens) {
            return wrap(expression, "GretelSystem.opened", scanWithin);
        }
        scanWithin.run();
        return null;
    }

    /** Passes the expression's value through a method. */
    private Void wrap(ExpressionTree expression, String method, Runnable scanWithin) {
        edits.insert(edits.start(expression), " " + method + "(");
        scanWithin.run();
        edits.insert(edits.end(expression), ")");
        return null;
    }

    /** Turns `whole` into a call, by replacing the text around and between its operands. */
    Void call(Tree whole, String method, List<? extends Tree> operands, String moreArguments) {
        int from = edits.start(whole);
        String before = " " + method + "(";
        for (Tree operand : operands) {
            edits.replace(from, edits.start(operand), before);
            scan(operand, null);
            from = edits.end(operand);
            before = ",";
        }
        edits.replace(from, edits.end(whole), moreArguments + ")");
        return null;
    }

    /** Whether the expression is an element of an array of this kind. */
    boolean isElement(ExpressionTree expression, TypeKind kind) {
        TypeMirror type = bare(expression) instanceof ArrayAccessTree ? typeOf(bare(expression)) : null;
        return type != null && type.getKind() == kind;
    }

    static ExpressionTree bare(ExpressionTree expression) {
        return expression instanceof ParenthesizedTree inner ? bare(inner.getExpression()) : expression;
    }

    private TypeMirror typeOf(Tree tree) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
    }
}
