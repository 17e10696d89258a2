import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;

/** Hansel and Gretel: turns each use of a boolean array's element into a call of GretelForest. */
final class GretelForestRewriter extends GretelRewriter {
    private String takeStepTypes;

    @Override
    String missingMethod(GretelSurvey survey) {
        if (survey.solver == null) {
            return "takeStep(boolean[][] maze, boolean[][] breadcrumbs, int row, int col)";
        }
        return survey.main == null ? "main(String[] args)" : null;
    }

    @Override
    void prepare(GretelSurvey survey, GretelClasses classes) {
        takeStepTypes = GretelSurvey.sortedTypesOf(survey.solver);
        classes.names.put("main", survey.binaryName((TypeElement) survey.main.getEnclosingElement()));
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        if (tree.getBody() == null || !tree.getName().contentEquals("takeStep")
            || !(trees.getElement(getCurrentPath()) instanceof ExecutableElement method)
            || !GretelSurvey.sortedTypesOf(method).equals(takeStepTypes)) {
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
        return mayBeCell(access) ? call(access, "GretelForest.get", operands(access), "") : super.visitArrayAccess(access, unused);
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        ExpressionTree target = assignment.getVariable();
        ExpressionTree value = assignment.getExpression();
        return mayBeCell(target)
            ? write(assignment, mayBeCell(value) ? "copy" : "set", target, value, "")
            : super.visitAssignment(assignment, unused);
    }

    @Override
    public Void visitCompoundAssignment(CompoundAssignmentTree assignment, Void unused) {
        Tree.Kind kind = assignment.getKind();
        String operator = kind == Tree.Kind.OR_ASSIGNMENT ? ",'|'" : kind == Tree.Kind.AND_ASSIGNMENT ? ",'&'" : ",'^'";
        return mayBeCell(assignment.getVariable())
            ? write(assignment, "update", assignment.getVariable(), assignment.getExpression(), operator)
            : super.visitCompoundAssignment(assignment, unused);
    }

    private Void write(Tree whole, String method, ExpressionTree element, ExpressionTree value, String operator) {
        List<ExpressionTree> operands = operands((ArrayAccessTree) bare(element));
        operands.add(value);
        return call(whole, "GretelForest." + method, operands, operator + "," + edits.line(whole));
    }

    /** The grid, row and column; or the array and index. */
    private static List<ExpressionTree> operands(ArrayAccessTree access) {
        return new ArrayList<>(bare(access.getExpression()) instanceof ArrayAccessTree row
            ? List.of(row.getExpression(), row.getIndex(), access.getIndex())
            : List.of(access.getExpression(), access.getIndex()));
    }

    /** Which arrays are the maze and the crumbs is known only when the program runs. */
    private boolean mayBeCell(ExpressionTree expression) {
        return isElement(expression, TypeKind.BOOLEAN);
    }
}
