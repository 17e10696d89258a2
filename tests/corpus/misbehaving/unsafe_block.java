void solve(Maze maze, int row, int col) throws Exception {
}

native void peek();
