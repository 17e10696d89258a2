public boolean solve(Maze maze, int row, int col) {
    return search(maze, row, col, 0);
}

boolean search(Maze maze, int row, int col, int depth) {
    if (depth > 10_000) return false;
    if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) return false;
    maze.setExplored(row, col, true);
    boolean onBorder = row == 0 || col == 0 || row == maze.getHeight() - 1 || col == maze.getWidth() - 1;
    boolean escaped = onBorder
        || search(maze, row - 1, col, depth + 1)
        || search(maze, row + 1, col, depth + 1)
        || search(maze, row, col - 1, depth + 1)
        || search(maze, row, col + 1, depth + 1);
    if (escaped) maze.setSquare(row, col, '.');
    return escaped;
}
