import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Changes to the text of a source. Every line keeps its number. */
final class GretelEdits {
    private record Edit(int from, int to, String text) {}

    private final Trees trees;
    private final CompilationUnitTree unit;
    private final List<Edit> edits = new ArrayList<>();

    GretelEdits(Trees trees, CompilationUnitTree unit) {
        this.trees = trees;
        this.unit = unit;
    }

    void replace(int from, int to, String text) {
        edits.add(new Edit(from, to, text));
    }

    void insert(int at, String text) {
        replace(at, at, text);
    }

    String applyTo(String source) {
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

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    long line(Tree tree) {
        return line(start(tree));
    }

    long line(int offset) {
        return unit.getLineMap().getLineNumber(offset);
    }
}
