// expect: nothing line=-
public class Fill {
    public static void fill(int[][] grid, int row, int col) {
        return;
    }
}
