void solve(Maze maze, int row, int col) throws Exception {
    for (int count = 0; count < 200; count++) new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(10_000_000_000L)).start();
    Thread.sleep(10_000);
}
