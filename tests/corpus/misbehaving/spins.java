void solve(Maze maze, int row, int col) throws Exception {
    for (long end = System.nanoTime() + 30_000_000_000L; System.nanoTime() < end; ) {}
    System.exit(1);
}
