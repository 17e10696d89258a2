import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Instruments a type-checked source by editing its text. Every line keeps its number. */
final class GretelRewriter extends TreePathScanner<Void, Void> {
    private record Edit(int from, int to, String text) {}

    private static final String TAKE_STEP = "takeStep(boolean[][],boolean[][],int,int)";

    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final String source;
    private final boolean isEscape;
    private final GretelClasses classes;
    private final List<Edit> edits = new ArrayList<>();

    /** Also notes in `classes` where the solver and main are. */
    GretelRewriter(JavacTask task, CompilationUnitTree unit, String source, boolean isEscape, GretelClasses classes) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.source = source;
        this.isEscape = isEscape;
        this.classes = classes;
    }

    String rewrite() {
        scan(unit, null);
        // The sort is stable, which keeps edits at one place in their order of nesting.
        edits.sort(Comparator.comparingInt(Edit::from));
        StringBuilder text = new StringBuilder();
        int done = 0;
        for (Edit edit : edits) {
            text.append(source, done, edit.from).append(edit.text);
            source.substring(edit.from, edit.to).chars().filter(ch -> ch == '\n').forEach(ch -> text.append('\n'));
            done = edit.to;
        }
        return text.append(source, done, source.length()).toString();
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        if (method.getBody() != null && trees.getElement(getCurrentPath()) instanceof ExecutableElement element) {
            String owner = task.getElements().getBinaryName((TypeElement) element.getEnclosingElement()).toString();
            String types = element.getParameters().stream().map(each -> each.asType().toString()).collect(Collectors.joining(","));
            String signature = method.getName() + "(" + types + ")";
            if (isEscape && signature.equals("solve(Maze,int,int)") && classes.solver.isEmpty()) {
                classes.solver = owner;
            } else if (!isEscape && signature.equals(TAKE_STEP)) {
                classes.solver = classes.solver.isEmpty() ? owner : classes.solver;
                String names = method.getParameters().stream().map(each -> each.getName()).collect(Collectors.joining(","));
                int inside = start(method.getBody()) + 1;
                edits.add(new Edit(inside, inside, "GretelForest.enter(" + names + "," + line(method.getBody()) + ");"));
            } else if (signature.equals("main(java.lang.String[])") && (classes.main.isEmpty() || owner.equals(classes.solver))) {
                classes.main = owner;
            }
        }
        return super.visitMethod(method, unused);
    }

    @Override
    public Void visitArrayAccess(ArrayAccessTree access, Void unused) {
        return isElement(access) ? call(access, "GretelForest.get", operands(access), "") : super.visitArrayAccess(access, unused);
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        return isElement(assignment.getVariable())
            ? write(assignment, "set", assignment.getVariable(), assignment.getExpression(), "")
            : super.visitAssignment(assignment, unused);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree assignment, Void unused) {
        Tree.Kind kind = assignment.getKind();
        String operator = kind == Tree.Kind.OR_ASSIGNMENT ? ",'|'" : kind == Tree.Kind.AND_ASSIGNMENT ? ",'&'" : ",'^'";
        return isElement(assignment.getVariable())
            ? write(assignment, "update", assignment.getVariable(), assignment.getExpression(), operator)
            : super.visitCompoundAssignment(assignment, unused);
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
            case "Maze.setSquare(int,int,char)", "Maze.setExplored(int,int,boolean)":
                scan(invocation.getMethodSelect(), null);
                scan(arguments.subList(0, 2), null);
                return call(arguments.get(2), "GretelMaze.onLine", arguments.subList(2, 3), "," + line(invocation));
            default:
                if (name.endsWith("." + TAKE_STEP) && typeOf(invocation).toString().equals("int[]")) {
                    return wrap(invocation, "GretelForest.left", () -> super.visitMethodInvocation(invocation, unused));
                } else if (name.startsWith("java.nio.file.Files.new")) {
                    return noteIfOpened(invocation, () -> super.visitMethodInvocation(invocation, unused));
                }
        }
        return super.visitMethodInvocation(invocation, unused);
    }

    private Void noteIfOpened(ExpressionTree expression, Runnable scanWithin) {
        TypeMirror type = typeOf(expression);
        TypeMirror flushable = task.getElements().getTypeElement("java.io.Flushable").asType();
        boolean opens = end(expression) > 0 && type != null && task.getTypes().isSubtype(type, flushable)
            && getCurrentPath().getParentPath().getParentPath().getLeaf().getKind() != Tree.Kind.ENUM;
        if (opens) {
            return wrap(expression, "GretelSystem.opened", scanWithin);
        }
        scanWithin.run();
        return null;
    }

    /** Passes the expression's value through a method. */
    private Void wrap(ExpressionTree expression, String method, Runnable scanWithin) {
        edits.add(new Edit(start(expression), start(expression), " " + method + "("));
        scanWithin.run();
        edits.add(new Edit(end(expression), end(expression), ")"));
        return null;
    }

    private Void write(Tree whole, String method, ExpressionTree element, ExpressionTree value, String operator) {
        List<ExpressionTree> operands = operands((ArrayAccessTree) bare(element));
        operands.add(value);
        return call(whole, "GretelForest." + method, operands, operator + "," + line(whole));
    }

    /** Turns `whole` into a call, by replacing the text around and between its operands. */
    private Void call(Tree whole, String method, List<? extends Tree> operands, String moreArguments) {
        int from = start(whole);
        String before = " " + method + "(";
        for (Tree operand : operands) {
            edits.add(new Edit(from, start(operand), before));
            scan(operand, null);
            from = end(operand);
            before = ",";
        }
        edits.add(new Edit(from, end(whole), moreArguments + ")"));
        return null;
    }

    /** The grid, row and column; or the array and index. */
    private static List<ExpressionTree> operands(ArrayAccessTree access) {
        return new ArrayList<>(bare(access.getExpression()) instanceof ArrayAccessTree row
            ? List.of(row.getExpression(), row.getIndex(), access.getIndex())
            : List.of(access.getExpression(), access.getIndex()));
    }

    private boolean isElement(ExpressionTree expression) {
        TypeMirror type = bare(expression) instanceof ArrayAccessTree ? typeOf(bare(expression)) : null;
        return type != null && type.getKind() == TypeKind.BOOLEAN;
    }

    private static ExpressionTree bare(ExpressionTree expression) {
        return expression instanceof ParenthesizedTree inner ? bare(inner.getExpression()) : expression;
    }

    private TypeMirror typeOf(Tree tree) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
    }

    private int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    private int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    private long line(Tree tree) {
        return unit.getLineMap().getLineNumber(start(tree));
    }
}
