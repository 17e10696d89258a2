void solve(Maze maze, int row, int col) throws Exception {
    System.out.println(new long[1 << 28].length);
}
