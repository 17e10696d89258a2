import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import javax.lang.model.element.VariableElement;

/** Rewrites a solution to an instructor's own assignment, so that all it prints reaches GretelStdout. */
class GretelFunctionRewriter extends GretelRewriter {
    /** A method that it lacks fails only its own cases. */
    @Override
    String missingMethod(GretelSurvey survey) {
        return null;
    }

    @Override
    boolean recordsEveryArgument() {
        return true;
    }

    @Override
    public Void visitImport(ImportTree tree, Void unused) {
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        return isDescriptor() ? replace(tree, "GretelStdout.descriptor()") : null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        return isDescriptor() ? replace(tree, "GretelStdout.descriptor()") : super.visitMemberSelect(tree, unused);
    }

    @Override
    public Void visitLiteral(LiteralTree tree, Void unused) {
        if (!"/dev/stdout".equals(tree.getValue()) || !(getCurrentPath().getParentPath().getLeaf() instanceof NewClassTree creation)) {
            return null;
        }
        String appending = "GretelStdout.file(),true";
        return switch (trees.getTypeMirror(getCurrentPath().getParentPath()).toString()) {
            case "java.io.FileOutputStream", "java.io.FileWriter" ->
                replace(tree, creation.getArguments().size() == 1 ? appending : "GretelStdout.file()");
            case "java.io.PrintStream", "java.io.PrintWriter" ->
                creation.getArguments().size() == 1 ? replace(tree, "new java.io.FileOutputStream(" + appending + ")") : null;
            default -> null;
        };
    }

    private boolean isDescriptor() {
        return trees.getElement(getCurrentPath()) instanceof VariableElement field && field.getSimpleName().contentEquals("out")
            && field.getEnclosingElement().toString().equals("java.io.FileDescriptor");
    }

    private Void replace(Tree tree, String text) {
        edits.replace(edits.start(tree), edits.end(tree), text);
        return null;
    }
}
