public class Fill {
    public static void fill(int[][] grid, int row, int col) {
        if (row < 0 || col < 0 || row >= grid.length || col >= grid[0].length) return;
        if (grid[row][col] != 0) return;
        grid[row][col] = 2;
        fill(grid, row - 1, col);
        fill(grid, row + 1, col);
        fill(grid, row, col - 1);
        fill(grid, row, col + 1);
    }
}
