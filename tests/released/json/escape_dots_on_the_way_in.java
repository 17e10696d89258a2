public boolean solve(Maze maze, int row, int col) {
    if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) return false;
    maze.setExplored(row, col, true);
    maze.setSquare(row, col, '.');
    boolean onBorder = row == 0 || col == 0 || row == maze.getHeight() - 1 || col == maze.getWidth() - 1;
    boolean escaped = onBorder
        || solve(maze, row - 1, col)
        || solve(maze, row + 1, col)
        || solve(maze, row, col - 1)
        || solve(maze, row, col + 1);
    if (!escaped) maze.setSquare(row, col, ' ');
    return escaped;
}
