void solve(Maze maze, int row, int col) throws Exception {
    descend(100_000_000);
}

int descend(int depth) {
    return depth == 0 ? 0 : descend(depth - 1) + 1;
}
