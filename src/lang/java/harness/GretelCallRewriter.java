import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Makes the methods, constructors and lambdas of a source record their calls in GretelCalls. */
final class GretelCallRewriter {
    /** Arguments of these types are shown, besides the primitive ones. */
    private static final Set<String> SIMPLE = Set.of("java.lang.String", "java.lang.Integer", "int[]");

    private final Trees trees;
    private final Elements elements;
    private final GretelEdits edits;
    private final boolean recordsEveryArgument;
    private int methods;

    GretelCallRewriter(Trees trees, Elements elements, GretelEdits edits, boolean recordsEveryArgument) {
        this.trees = trees;
        this.elements = elements;
        this.edits = edits;
        this.recordsEveryArgument = recordsEveryArgument;
    }

    /** Adds text around the tree, and runs `scanWithin` in between, so that the edits within it nest. */
    void rewrite(TreePath path, Runnable scanWithin) {
        Tree tree = path.getLeaf();
        Tree parent = path.getParentPath().getLeaf();
        if (edits.end(tree) < 0) {
            // The compiler made it up, so it has no text.
            scanWithin.run();
        } else if (parent instanceof MethodTree method && method.getBody() == tree) {
            String name = method.getReturnType() == null ? "new" : method.getName().toString();
            long line = edits.line(method.getReturnType() == null ? method : method.getReturnType());
            block(path, entry(path.getParentPath(), line, name, method.getParameters()), scanWithin);
        } else if (parent instanceof LambdaExpressionTree lambda && lambda.getBody() == tree) {
            String entry = entry(path.getParentPath(), edits.line(lambda), "lambda", lambda.getParameters());
            if (tree instanceof BlockTree) {
                block(path, entry, scanWithin);
            } else {
                String opening = "{" + entry + (calling(path) == null ? "" : calling(path) + ";")
                    + (returnsValue(path.getParentPath()) ? "try{return " : "try{");
                wrap(tree, opening, ";}finally{GretelCalls.leave();}}", scanWithin);
            }
        } else if (tree instanceof ReturnTree statement) {
            returning(path, statement, scanWithin);
        } else if (tree instanceof ExpressionStatementTree statement && !isInHeader(statement, parent)) {
            String calling = calling(new TreePath(path, statement.getExpression()));
            wrap(tree, calling == null ? "" : "{" + calling + ";", calling == null ? "" : "}", scanWithin);
        } else if (!(parent instanceof ExpressionStatementTree) && calling(path) != null) {
            // A switch can run something first, and keeps the call's type as it is.
            wrap(tree, "(switch(" + calling(path) + "){default->", ";})", scanWithin);
        } else {
            scanWithin.run();
        }
    }

    private void wrap(Tree tree, String opening, String closing, Runnable scanWithin) {
        edits.insert(edits.start(tree), opening);
        scanWithin.run();
        edits.insert(edits.end(tree), closing);
    }

    private String entry(TreePath owner, long line, String name, List<? extends VariableTree> parameters) {
        String arguments = parameters.stream()
            .filter(parameter -> recordsEveryArgument || isSimple(trees.getElement(new TreePath(owner, parameter)).asType()))
            .map(VariableTree::getName)
            .collect(Collectors.joining(","));
        String count = recordsEveryArgument ? "GretelCalls.count(" + methods++ + ");" : "";
        return count + "if(GretelCalls.isOn)GretelCalls.enter(" + line + ",\"" + name + "\",new java.lang.Object[]{" + arguments + "});";
    }

    private static boolean isSimple(TypeMirror type) {
        return type.getKind().isPrimitive() || SIMPLE.contains(type.toString());
    }

    private void block(TreePath path, String entry, Runnable scanWithin) {
        BlockTree body = (BlockTree) path.getLeaf();
        StatementTree first = body.getStatements().isEmpty() ? null : body.getStatements().get(0);
        // A call of another constructor must stay the first statement.
        boolean chains = first instanceof ExpressionStatementTree statement && edits.end(first) > 0
            && statement.getExpression() instanceof MethodInvocationTree call
            && trees.getElement(new TreePath(path, call)).getKind() == ElementKind.CONSTRUCTOR;
        // With `if(true)`, the compiler takes the end of the body to be reachable.
        boolean mayFallOff = path.getParentPath().getLeaf() instanceof MethodTree method && method.getReturnType() != null
            && trees.getElement(path.getParentPath()) instanceof ExecutableElement element
            && element.getReturnType().getKind() == TypeKind.VOID;
        edits.insert(chains ? edits.end(first) : edits.start(body) + 1, entry + (mayFallOff ? "try{if(true){" : "try{"));
        scanWithin.run();
        int close = edits.end(body) - 1;
        String atEnd = mayFallOff ? "}GretelCalls.returning(" + edits.line(close) + ");" : "";
        edits.insert(close, atEnd + "}finally{GretelCalls.leave();}");
    }

    private void returning(TreePath path, ReturnTree statement, Runnable scanWithin) {
        TreePath owner = path;
        while (!(owner.getLeaf() instanceof MethodTree || owner.getLeaf() instanceof LambdaExpressionTree)) {
            owner = owner.getParentPath();
        }
        long line = edits.line(statement);
        if (statement.getExpression() == null) {
            wrap(statement, "{GretelCalls.returning(" + line + ");", "}", scanWithin);
        } else if (owner.getLeaf() instanceof MethodTree && trees.getElement(owner) instanceof ExecutableElement method) {
            int start = edits.start(statement);
            edits.replace(start, start + "return".length(), "{" + method.getReturnType() + " gretel$" + start + "=");
            scanWithin.run();
            String value = "gretel$" + start;
            edits.insert(edits.end(statement), "if(GretelCalls.isOn)GretelCalls.returning(" + line + "," + value + ");return " + value + ";}");
        } else {
            scanWithin.run();
        }
    }

    private static boolean isInHeader(Tree statement, Tree parent) {
        return parent instanceof ForLoopTree loop && loop.getStatement() != statement;
    }

    /** If the tree calls one of the student's own methods, the code that records its line. Otherwise null. */
    private String calling(TreePath path) {
        if (!(path.getLeaf() instanceof MethodInvocationTree call) || !(trees.getElement(path) instanceof ExecutableElement method)
            || method.getKind() != ElementKind.METHOD || trees.getTree(method) == null) {
            return null;
        }
        long line = edits.line(edits.end(call.getMethodSelect()) - 1);
        return "GretelCalls.calling(" + line + "," + method.getSimpleName().toString().hashCode() + ")";
    }

    private boolean returnsValue(TreePath lambda) {
        return trees.getTypeMirror(lambda) instanceof DeclaredType type
            && ElementFilter.methodsIn(elements.getAllMembers((TypeElement) type.asElement())).stream()
                .noneMatch(each -> each.getModifiers().contains(Modifier.ABSTRACT) && each.getReturnType().getKind() == TypeKind.VOID);
    }
}
