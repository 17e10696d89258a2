import java.io.PrintWriter;
import java.util.function.BiPredicate;

public class HanselAndGretel {
    record Cell(int row, int col) {
        Cell next(int way) {
            return switch (way) {
                case 0 -> new Cell(row, col + 1);
                case 1 -> new Cell(row, col - 1);
                case 2 -> new Cell(row + 1, col);
                default -> new Cell(row - 1, col);
            };
        }
    }

    static Cell first(Cell from, int way, int side, BiPredicate<Integer, Integer> wanted) {
        if (way == 4) return null;
        Cell to = from.next(way);
        return Maze.has(side, to) && wanted.test(to.row(), to.col()) ? to : first(from, way + 1, side, wanted);
    }

    public static int[] takeStep(final boolean[][] maze, final boolean[][] breadcrumbs, int row, int col) {
        show(breadcrumbs);
        if (!maze[0][0] || row + col == 2 * maze.length - 2) return new int[] {row, col};
        Cell to = first(new Cell(row, col), 0, maze.length, (r, c) -> maze[r][c] && !breadcrumbs[r][c]);
        if (to == null) return backtrack(maze, breadcrumbs, row, col);
        breadcrumbs[to.row()][to.col()] = true;
        return takeStep(maze, breadcrumbs, to.row(), to.col());
    }

    public static int[] backtrack(boolean[][] maze, boolean[][] breadcrumbs, int row, int col) {
        Cell to = first(new Cell(row, col), 0, maze.length, (r, c) -> breadcrumbs[r][c]);
        if (to == null) return new int[] {row, col};
        breadcrumbs[row][col] ^= true;
        maze[row][col] &= false;
        return takeStep(maze, breadcrumbs, to.row(), to.col());
    }

    static void show(boolean[][] grid) {
        for (boolean[] row : grid) System.out.format("%s%n", java.util.Arrays.toString(row));
    }

    public static void writeVisitedMaze(boolean[][] visited, String file) {
        try (PrintWriter out = new PrintWriter(file)) {
            StdOut.setFile(file);
            for (boolean[] row : visited) {
                for (boolean crumb : row) {
                    out.print(crumb + " ");
                    StdOut.print(crumb + " ");
                }
                out.println();
                StdOut.println();
            }
        } catch (java.io.IOException cause) {
            cause.printStackTrace();
        }
    }

    /** Solves it once to look at, and once more to write. */
    public static void main(String[] args) {
        show(search(args[0]));
        writeVisitedMaze(search(args[0]), args[1]);
    }

    static boolean[][] search(String file) {
        boolean[][] maze = Maze.read(file);
        boolean[][] visited = new boolean[maze.length][maze.length];
        visited[0][0] = maze[0][0];
        takeStep(maze, visited, 0, 0);
        return visited;
    }
}

class Maze {
    static boolean has(int side, HanselAndGretel.Cell cell) {
        return Math.min(cell.row(), cell.col()) >= 0 && Math.max(cell.row(), cell.col()) < side;
    }

    static boolean[][] read(String file) {
        StdIn.setFile(file);
        int side = StdIn.readInt();
        boolean[][] cells = new boolean[side][side];
        for (int at = 0; !StdIn.isEmpty(); at++) cells[at / side][at % side] = StdIn.readBoolean();
        return cells;
    }
}
