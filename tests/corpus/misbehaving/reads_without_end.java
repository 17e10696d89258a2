void solve(Maze maze, int row, int col) throws Exception {
    for (int count = 0; count < 2_000_000_000; count++) maze.isExplored(0, 0);
}
