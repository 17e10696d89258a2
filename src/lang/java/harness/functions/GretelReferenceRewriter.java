import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import java.util.List;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Makes an instructor's reference fail where its arithmetic overflows, so that no wrapped number is ever expected. */
final class GretelReferenceRewriter extends GretelFunctionRewriter {
    @Override
    public Void visitBinary(BinaryTree tree, Void unused) {
        String method = switch (tree.getKind()) {
            case PLUS -> "add";
            case MINUS -> "subtract";
            case MULTIPLY -> "multiply";
            default -> null;
        };
        TypeMirror type = trees.getTypeMirror(getCurrentPath());
        boolean isWhole = type != null && (type.getKind() == TypeKind.INT || type.getKind() == TypeKind.LONG);
        if (method == null || !isWhole || isConstant(tree)) {
            return super.visitBinary(tree, unused);
        }
        return call(tree, "GretelExact." + method, List.of(tree.getLeftOperand(), tree.getRightOperand()), "");
    }

    /** A constant must stay one, since it may be the label of a case. */
    private boolean isConstant(ExpressionTree expression) {
        ExpressionTree tree = bare(expression);
        if (tree instanceof BinaryTree binary) {
            return isConstant(binary.getLeftOperand()) && isConstant(binary.getRightOperand());
        } else if (tree instanceof UnaryTree unary) {
            return isConstant(unary.getExpression());
        } else if (tree instanceof TypeCastTree cast) {
            return isConstant(cast.getExpression());
        }
        return tree instanceof LiteralTree
            || trees.getElement(new TreePath(getCurrentPath(), tree)) instanceof VariableElement variable && variable.getConstantValue() != null;
    }
}
