import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;

/** Escape: adds the line to each call that changes the maze, and takes over a student's own class Maze. */
final class GretelEscapeRewriter extends GretelRewriter {
    private static final List<String> SETTERS = List.of("setSquare(int,int,char)", "setExplored(int,int,boolean)");

    private boolean hasOwnMaze;

    @Override
    String missingMethod(GretelSurvey survey) {
        return survey.solver == null ? "solve(Maze maze, int row, int col)" : null;
    }

    @Override
    void prepare(GretelSurvey survey, GretelClasses classes) {
        // A solver that has no maze among its parameters is a method of the maze.
        TypeElement maze = (TypeElement) survey.solver.getEnclosingElement();
        for (VariableElement parameter : survey.solver.getParameters()) {
            if (parameter.asType() instanceof DeclaredType type) {
                maze = (TypeElement) type.asElement();
            }
        }
        hasOwnMaze = trees.getTree(maze) != null;
        if (hasOwnMaze) {
            classes.names.put("maze", survey.binaryName(maze));
            new GretelOwnMazeRewriter(trees, maze, edits).rewrite(classes);
        }
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        ExpressionTree target = assignment.getVariable();
        if (!hasOwnMaze || !isElement(target, TypeKind.CHAR) && !isElement(target, TypeKind.BOOLEAN)) {
            return super.visitAssignment(assignment, unused);
        }
        ArrayAccessTree element = (ArrayAccessTree) bare(target);
        List<ExpressionTree> operands = List.of(element.getExpression(), element.getIndex(), assignment.getExpression());
        return call(assignment, "GretelOwnMaze.set", operands, "," + edits.line(assignment));
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree invocation, Void unused) {
        Element method = trees.getElement(getCurrentPath());
        if (method == null || !method.getEnclosingElement().getSimpleName().contentEquals("Maze")
            || !SETTERS.contains(method.toString())) {
            return super.visitMethodInvocation(invocation, unused);
        }
        List<? extends ExpressionTree> arguments = invocation.getArguments();
        scan(invocation.getMethodSelect(), null);
        scan(arguments.subList(0, 2), null);
        return call(arguments.get(2), "GretelMaze.onLine", arguments.subList(2, 3), "," + edits.line(invocation));
    }
}
