void solve(Maze maze, int row, int col) throws Exception {
    new ProcessBuilder("/bin/true").start().waitFor();
}
