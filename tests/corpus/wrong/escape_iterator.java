public boolean solve(Maze maze, int row, int col) {
    if (maze.getSquare(row, col) != ' ' || maze.isExplored(row, col)) return false;
    maze.setExplored(row, col, true);
    boolean onBorder = row == 0 || col == 0 || row == maze.getHeight() - 1 || col == maze.getWidth() - 1;
    boolean escaped = onBorder || List.of(1, 7, 3, 5).stream().anyMatch(at -> solve(maze, row + at / 3 - 1, col + at % 3 - 1));
    if (escaped) maze.setSquare(row, col, '.');
    return escaped;
}
