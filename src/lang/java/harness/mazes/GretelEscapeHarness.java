import java.lang.reflect.Method;

/** Escape: calls the solver with gretel's Maze, or with an object of the student's own class Maze. */
final class GretelEscapeHarness extends GretelMazeHarness {
    @Override
    void solve(String[] squares, int row, int col) throws ReflectiveOperationException {
        Method solve = solver();
        String ownMaze = classes.names.get("maze");
        Object maze = ownMaze == null
            ? new GretelMaze(squares)
            : GretelOwnMaze.create(solve.getDeclaringClass().getClassLoader().loadClass(ownMaze), classes, squares);
        call(solve, maze, arrange(solve, new Object[] {maze}, row, col));
    }
}
