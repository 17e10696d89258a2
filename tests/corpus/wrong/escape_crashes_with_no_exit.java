public void solve(Maze maze, int row, int col) {
    if (!search(maze, row, col) && maze.getSquare(row, col) == ' ') throw new IllegalStateException("no exit");
}

boolean search(Maze maze, int row, int col) {
    if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) return false;
    maze.setExplored(row, col, true);
    boolean onBorder = row == 0 || col == 0 || row == maze.getHeight() - 1 || col == maze.getWidth() - 1;
    boolean escaped = onBorder
        || search(maze, row - 1, col)
        || search(maze, row + 1, col)
        || search(maze, row, col - 1)
        || search(maze, row, col + 1);
    if (escaped) maze.setSquare(row, col, '.');
    return escaped;
}
