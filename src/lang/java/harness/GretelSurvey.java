import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/** Finds the solver and main in a type-checked source. */
final class GretelSurvey extends TreePathScanner<Void, Void> {
    private final JavacTask task;
    private final Trees trees;
    private final GretelCompiler.Request request;
    ExecutableElement solver;
    ExecutableElement main;

    GretelSurvey(JavacTask task, GretelCompiler.Request request) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.request = request;
    }

    /** The types of the parameters, without their packages or outer classes. */
    static List<String> typesOf(ExecutableElement method) {
        return method.getParameters().stream()
            .map(each -> each.asType() instanceof DeclaredType type ? type.asElement().getSimpleName() : each.asType())
            .map(Object::toString)
            .toList();
    }

    static String sortedTypesOf(ExecutableElement method) {
        return typesOf(method).stream().sorted().collect(Collectors.joining(","));
    }

    @Override
    public Void visitMethod(MethodTree tree, Void unused) {
        if (tree.getBody() != null && trees.getElement(getCurrentPath()) instanceof ExecutableElement method) {
            boolean isInSolverClass = method.getEnclosingElement().getSimpleName().contentEquals(request.solverClass());
            if (solver == null && isInSolverClass && tree.getName().contentEquals(request.solverMethod())
                && sortedTypesOf(method).equals(request.sortedTypes())) {
                solver = method;
            } else if (tree.getName().contentEquals("main") && sortedTypesOf(method).equals("java.lang.String[]")
                && (main == null || isInSolverClass)) {
                main = method;
            }
        }
        return super.visitMethod(tree, unused);
    }

    /** Tells the harness what to call, unless the harness finds that out itself. */
    void noteIn(GretelClasses classes) {
        if (solver == null) {
            return;
        }
        classes.solverClass = binaryName((TypeElement) solver.getEnclosingElement());
        classes.solverMethod = solver.getSimpleName().toString();
        classes.solverTypes = String.join(",", typesOf(solver));
    }

    String binaryName(TypeElement type) {
        return task.getElements().getBinaryName(type).toString();
    }
}
