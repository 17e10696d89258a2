import java.util.function.BiPredicate;
import java.util.function.Consumer;

public class Escape {
    record Cell(int row, int col) {
        Cell {
            if (row < -1) throw new IllegalArgumentException();
        }

        Cell(int both) {
            this(both, both);
        }
    }

    BiPredicate<Integer, Integer> step;

    static <T> T same(T value) {
        return value;
    }

    static int last(int side) {
        return switch (side) {
            case 0 -> same(0);
            default -> {
                yield same(side) - 1;
            }
        };
    }

    void solve(Maze maze, int row, int col) {
        Consumer<Cell> dot = cell -> maze.setSquare(cell.row(), cell.col(), same('.'));
        BiPredicate<Integer, Integer> isExit = (r, c) -> r == 0 || c == 0 || r == last(maze.getHeight()) || c == last(maze.getWidth());
        step = (r, c) -> {
            if (maze.getSquare(r, c) != ' ' || maze.isExplored(r, c)) return false;
            maze.setExplored(r, c, true);
            boolean out = isExit.test(r, c) || step.test(r - 1, c) || step.test(r + 1, c) || step.test(r, c - 1) || step.test(r, c + 1);
            if (out) dot.accept(new Cell(r, c));
            else same(new Cell(r));
            return out;
        };
        step.test(row, col);
    }
}
