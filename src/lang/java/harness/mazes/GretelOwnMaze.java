import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Lets an object of the student's own class Maze stand for the graded maze. The handout's methods on
 * that object are sent here, and so are assignments to its arrays. Both go on to the GretelMaze that
 * records them, and the object's arrays are kept up to date for helpers that read them directly.
 */
public final class GretelOwnMaze {
    private static GretelMaze recorded;
    private static Object graded;
    /** Either is null if the class keeps no such array. */
    private static Field squares;
    private static Field explored;
    private static int lastRow;

    private GretelOwnMaze() {}

    /** Makes the object that the solver is given. */
    static Object create(Class<?> type, GretelClasses classes, String[] rows) throws ReflectiveOperationException {
        graded = null;
        recorded = new GretelMaze(rows);
        squares = field(type, classes.names.get("squares"));
        explored = field(type, classes.names.get("explored"));
        Object maze = construct(type, rows);
        fill(squares, maze, gridOf(rows));
        fill(explored, maze, new boolean[rows.length][rows[0].length()]);
        fill(field(type, classes.names.get("width")), maze, rows[0].length());
        fill(field(type, classes.names.get("height")), maze, rows.length);
        graded = maze;
        return maze;
    }

    /** A constructor that takes the maze's text is best, since it also sets the class's other fields. */
    private static Object construct(Class<?> type, String[] rows) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Constructor<?> blank = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            Class<?>[] types = constructor.getParameterTypes();
            Object text = types.length == (isInner ? 2 : 1) ? textAs(types[types.length - 1], rows) : null;
            if (text != null) {
                // A String may as well be a file's name, so a failure here is not the student's to see.
                GretelPrints.mute(true);
                try {
                    Object maze = build(constructor, isInner, text);
                    if (squares == null || squares.get(maze) instanceof char[][] grid && grid.length == rows.length) {
                        return maze;
                    }
                } catch (InvocationTargetException takesSomethingElse) {
                    // The next constructor is tried.
                } finally {
                    GretelPrints.mute(false);
                }
            } else if (Arrays.asList(types).contains(GretelOwnMaze.class)) {
                blank = constructor;
            }
        }
        return blank == null ? GretelHarness.create(type) : build(blank, isInner, null, null, null);
    }

    private static Object build(Constructor<?> constructor, boolean isInner, Object... given) throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>(Arrays.asList(given));
        if (isInner) {
            arguments.add(0, GretelHarness.create(constructor.getParameterTypes()[0]));
        }
        constructor.setAccessible(true);
        return constructor.newInstance(arguments.toArray());
    }

    /** The maze as a value of this type, or null. */
    private static Object textAs(Class<?> type, String[] rows) {
        if (type == String.class) {
            return String.join("\n", rows);
        } else if (type == String[].class) {
            return rows.clone();
        } else if (type == List.class || type == ArrayList.class) {
            return new ArrayList<>(Arrays.asList(rows));
        }
        return type == char[][].class ? gridOf(rows) : null;
    }

    private static char[][] gridOf(String[] rows) {
        char[][] grid = new char[rows.length][];
        for (int row = 0; row < rows.length; row++) {
            grid[row] = rows[row].toCharArray();
        }
        return grid;
    }

    private static Field field(Class<?> type, String name) throws NoSuchFieldException {
        if (name.isEmpty()) {
            return null;
        }
        Field field = type.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static void fill(Field field, Object maze, Object value) throws IllegalAccessException {
        if (field != null) {
            field.set(maze, value);
        }
    }

    /** The rows that the field holds now, since the solver may have put new ones there. */
    private static Object[] rowsIn(Field field) {
        try {
            return field == null || graded == null ? null : (Object[]) field.get(graded);
        } catch (IllegalAccessException cause) {
            throw new IllegalStateException(cause);
        }
    }

    /**
     * The index of this row in the field, or -1. A search moves one row at a time, so this starts looking at the last
     * one found.
     */
    private static int rowNumber(Field field, Object array) {
        Object[] rows = rowsIn(field);
        for (int tried = 0; rows != null && tried < rows.length; tried++) {
            int row = Math.floorMod(lastRow - 1 + tried, rows.length);
            if (rows[row] == array) {
                lastRow = row;
                return row;
            }
        }
        return -1;
    }

    public static boolean isReady() {
        return graded != null;
    }

    public static boolean isGraded(Object maze) {
        return maze == graded;
    }

    public static int getWidth() {
        return recorded.getWidth();
    }

    public static int getHeight() {
        return recorded.getHeight();
    }

    public static char getSquare(int row, int col) {
        return recorded.getSquare(row, col);
    }

    public static boolean isExplored(int row, int col) {
        return recorded.isExplored(row, col);
    }

    public static String text() {
        return recorded.toString();
    }

    public static void setSquare(int row, int col, char ch) {
        recorded.setSquare(row, col, ch);
        if (rowsIn(squares) instanceof char[][] grid) {
            grid[row][col] = ch;
        }
    }

    public static void setExplored(int row, int col, boolean flag) {
        recorded.setExplored(row, col, flag);
        if (rowsIn(explored) instanceof boolean[][] grid) {
            grid[row][col] = flag;
        }
    }

    // The rewriter turns each assignment to an element of a char or boolean array into one of these.

    public static char set(char[] array, int col, int ch, int line) {
        int row = rowNumber(squares, array);
        if (row >= 0) {
            recorded.setSquare(row, col, GretelMaze.onLine((char) ch, line));
        }
        return array[col] = (char) ch;
    }

    public static boolean set(boolean[] array, int col, boolean flag, int line) {
        int row = rowNumber(explored, array);
        if (row >= 0) {
            recorded.setExplored(row, col, GretelMaze.onLine(flag, line));
        }
        return array[col] = flag;
    }
}
