void solve(Maze maze, int row, int col) throws Exception {
    new java.util.concurrent.CountDownLatch(1).await(30, java.util.concurrent.TimeUnit.SECONDS);
}
