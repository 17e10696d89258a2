void solve(Maze maze, int row, int col) throws Exception {
    Thread.sleep(30_000);
}
