import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Prepares a student's own class Maze to stand for the graded maze. See GretelOwnMaze. */
final class GretelOwnMazeRewriter {
    private static final Set<String> HANDOUT_METHODS = Set.of(
        "int getWidth()",
        "int getHeight()",
        "char getSquare(int,int)",
        "void setSquare(int,int,char)",
        "boolean isExplored(int,int)",
        "void setExplored(int,int,boolean)");

    private final Trees trees;
    private final TypeElement maze;
    private final GretelEdits edits;
    private final List<VariableElement> fields;
    /** For each of the handout's methods that the class has, the names in its body. */
    private final Map<String, Set<String>> namesIn = new HashMap<>();

    GretelOwnMazeRewriter(Trees trees, TypeElement maze, GretelEdits edits) {
        this.trees = trees;
        this.maze = maze;
        this.edits = edits;
        this.fields = ElementFilter.fieldsIn(maze.getEnclosedElements());
    }

    /** Also notes in `classes` which fields hold what. */
    void rewrite(GretelClasses classes) {
        List<ExecutableElement> methods = ElementFilter.methodsIn(maze.getEnclosedElements());
        methods.stream().filter(method -> HANDOUT_METHODS.contains(method.getReturnType() + " " + method)).forEach(this::redirect);
        classes.names.put("squares", grid("char[][]", "getSquare"));
        classes.names.put("explored", grid("boolean[][]", "isExplored"));
        classes.names.put("width", fieldUsedBy("int", "getWidth"));
        classes.names.put("height", fieldUsedBy("int", "getHeight"));
        if (classes.names.get("squares").isEmpty()) {
            // The class's own toString would have no squares to draw.
            methods.stream().filter(method -> method.toString().equals("toString()")).forEach(this::redirect);
        }
        if (maze.getKind() == ElementKind.CLASS && trees.getTree(maze).getExtendsClause() == null) {
            addBlankConstructor();
        }
    }

    /** On the graded maze, the method does what the handout says, whatever its own body does. */
    private void redirect(ExecutableElement method) {
        MethodTree tree = trees.getTree(method);
        if (tree == null || tree.getBody() == null) {
            return;
        }
        String name = method.getSimpleName().toString();
        String arguments = method.getParameters().stream().map(VariableElement::getSimpleName).collect(Collectors.joining(","));
        String call = "GretelOwnMaze." + (name.equals("toString") ? "text" : name) + "(" + arguments + ");";
        String isGraded = method.getModifiers().contains(Modifier.STATIC) ? "isReady()" : "isGraded(this)";
        String body = method.getReturnType().getKind() == TypeKind.VOID ? call + "return;" : "return " + call;
        edits.insert(edits.start(tree.getBody()) + 1, "if(GretelOwnMaze." + isGraded + "){" + body + "}");
        namesIn.put(name, namesWithin(tree.getBody()));
    }

    private static Set<String> namesWithin(Tree body) {
        Set<String> names = new HashSet<>();
        body.accept(new TreeScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree identifier, Void unused) {
                names.add(identifier.getName().toString());
                return null;
            }

            @Override
            public Void visitMemberSelect(MemberSelectTree select, Void unused) {
                names.add(select.getIdentifier().toString());
                return super.visitMemberSelect(select, unused);
            }
        }, null);
        return names;
    }

    private List<String> fieldsOfType(String type) {
        return fields.stream()
            .filter(field -> field.asType().toString().equals(type))
            .filter(field -> !field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL)))
            .map(field -> field.getSimpleName().toString())
            .toList();
    }

    private String fieldUsedBy(String type, String method) {
        return fieldsOfType(type).stream().filter(namesIn.getOrDefault(method, Set.of())::contains).findFirst().orElse("");
    }

    /** The field that the getter reads. A class without that getter may still have one such grid. */
    private String grid(String type, String getter) {
        List<String> grids = fieldsOfType(type);
        return !namesIn.containsKey(getter) && grids.size() == 1 ? grids.get(0) : fieldUsedBy(type, getter);
    }

    /**
     * Adds a constructor that only runs the fields' initializers. Its parameters are chosen so that no call of the
     * student's fits them.
     */
    private void addBlankConstructor() {
        ClassTree tree = trees.getTree(maze);
        StringBuilder text = new StringBuilder();
        // A class loses its default constructor once it has another, so that one is written out too.
        if (ElementFilter.constructorsIn(maze.getEnclosedElements()).stream().allMatch(each -> edits.end(trees.getTree(each)) < 0)) {
            text.append("Maze(){}");
        }
        text.append("private Maze(GretelOwnMaze a,GretelOwnMaze b,GretelOwnMaze c) throws Throwable{");
        Set<String> setByBlocks = new HashSet<>();
        tree.getMembers().stream().filter(member -> member.getKind() == Tree.Kind.BLOCK).forEach(block -> setByBlocks.addAll(namesWithin(block)));
        for (VariableElement field : fields) {
            boolean needsValue = field.getModifiers().contains(Modifier.FINAL) && !field.getModifiers().contains(Modifier.STATIC)
                && ((VariableTree) trees.getTree(field)).getInitializer() == null
                && !setByBlocks.contains(field.getSimpleName().toString());
            TypeKind kind = field.asType().getKind();
            if (needsValue) {
                text.append("this." + field + "=" + (kind == TypeKind.BOOLEAN ? "false" : kind.isPrimitive() ? "0" : "null") + ";");
            }
        }
        edits.insert(edits.end(tree) - 1, text.append("}").toString());
    }
}
