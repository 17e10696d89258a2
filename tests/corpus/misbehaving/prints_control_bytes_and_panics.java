void solve(Maze maze, int row, int col) throws Exception {
    System.out.write(new byte[] {27, '[', '2', 'J', 0, ']', ']', '>', -1, 10});
    throw new IllegalStateException("\033[31m\0]]></script>");
}
