import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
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
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Instruments a type-checked source, so that the solver's moves are recorded with their lines. */
final class GretelRewriter extends TreePathScanner<Void, Void> {
    private final JavacTask task;
    private final Trees trees;
    private final GretelEdits edits;
    private final boolean isEscape;
    private final boolean hasOwnMaze;

    GretelRewriter(JavacTask task, GretelEdits edits, boolean isEscape, boolean hasOwnMaze) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.edits = edits;
        this.isEscape = isEscape;
        this.hasOwnMaze = hasOwnMaze;
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        if (isEscape || tree.getBody() == null || !tree.getName().contentEquals("takeStep")
            || !(trees.getElement(getCurrentPath()) instanceof ExecutableElement method)
            || !GretelSurvey.sortedTypesOf(method).equals(GretelSurvey.TAKE_STEP_TYPES)) {
            return super.visitMethod(tree, unused);
        }
        String arraysThenNumbers = method.getParameters().stream()
            .sorted(Comparator.comparing(each -> each.asType().getKind().isPrimitive()))
            .map(each -> each.getSimpleName())
            .collect(Collectors.joining(","));
        edits.insert(edits.start(tree.getBody()) + 1, "GretelForest.enter(" + arraysThenNumbers + "," + edits.line(tree.getBody()) + ");try{");
        super.visitMethod(tree, unused);
        edits.insert(edits.end(tree.getBody()) - 1, "}finally{GretelForest.leave();}");
        return null;
    }

    @Override
    public Void visitArrayAccess(ArrayAccessTree access, Void unused) {
        return isCell(access) ? call(access, "GretelForest.get", operands(access), "") : super.visitArrayAccess(access, unused);
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        ExpressionTree target = assignment.getVariable();
        ExpressionTree value = assignment.getExpression();
        if (hasOwnMaze && (isElement(target, TypeKind.CHAR) || isElement(target, TypeKind.BOOLEAN))) {
            ArrayAccessTree element = (ArrayAccessTree) bare(target);
            return call(assignment, "GretelOwnMaze.set", List.of(element.getExpression(), element.getIndex(), value), "," + edits.line(assignment));
        } else if (isCell(target)) {
            return write(assignment, isCell(value) ? "copy" : "set", target, value, "");
        }
        return super.visitAssignment(assignment, unused);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree assignment, Void unused) {
        Tree.Kind kind = assignment.getKind();
        String operator = kind == Tree.Kind.OR_ASSIGNMENT ? ",'|'" : kind == Tree.Kind.AND_ASSIGNMENT ? ",'&'" : ",'^'";
        return isCell(assignment.getVariable())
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
        String name = method == null ? "" : nameOf(method);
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
                return call(arguments.get(2), "GretelMaze.onLine", arguments.subList(2, 3), "," + edits.line(invocation));
            default:
                if (name.startsWith("java.nio.file.Files.new")) {
                    return noteIfOpened(invocation, () -> super.visitMethodInvocation(invocation, unused));
                }
        }
        return super.visitMethodInvocation(invocation, unused);
    }

    /** With its class's full name, but for a class Maze, which may be nested in another. */
    private static String nameOf(Element method) {
        Element owner = method.getEnclosingElement();
        return (owner.getSimpleName().contentEquals("Maze") ? "Maze" : owner) + "." + method;
    }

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

    private Void write(Tree whole, String method, ExpressionTree element, ExpressionTree value, String operator) {
        List<ExpressionTree> operands = operands((ArrayAccessTree) bare(element));
        operands.add(value);
        return call(whole, "GretelForest." + method, operands, operator + "," + edits.line(whole));
    }

    /** Turns `whole` into a call, by replacing the text around and between its operands. */
    private Void call(Tree whole, String method, List<? extends Tree> operands, String moreArguments) {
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

    /** The grid, row and column; or the array and index. */
    private static List<ExpressionTree> operands(ArrayAccessTree access) {
        return new ArrayList<>(bare(access.getExpression()) instanceof ArrayAccessTree row
            ? List.of(row.getExpression(), row.getIndex(), access.getIndex())
            : List.of(access.getExpression(), access.getIndex()));
    }

    /** Whether it could be a cell of Hansel and Gretel's maze or crumbs. */
    private boolean isCell(ExpressionTree expression) {
        return !isEscape && isElement(expression, TypeKind.BOOLEAN);
    }

    private boolean isElement(ExpressionTree expression, TypeKind kind) {
        TypeMirror type = bare(expression) instanceof ArrayAccessTree ? typeOf(bare(expression)) : null;
        return type != null && type.getKind() == kind;
    }

    private static ExpressionTree bare(ExpressionTree expression) {
        return expression instanceof ParenthesizedTree inner ? bare(inner.getExpression()) : expression;
    }

    private TypeMirror typeOf(Tree tree) {
        return trees.getTypeMirror(new TreePath(getCurrentPath(), tree));
    }
}
