void solve(Maze maze, int row, int col) throws Exception {
    System.out.println(HUGE.length);
}

static final long[] HUGE = new long[14 << 20];
