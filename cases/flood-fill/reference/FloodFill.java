public class FloodFill {
    /**
     * Pours water into a map, in which '#' is a wall and '.' is dry ground.
     * The water, '~', covers (row, col) and all the dry ground that it can reach by going up, down,
     * left and right. Poured on a wall, it does nothing. The cell is always inside the map.
     */
    public static void flood(char[][] map, int row, int col) {
        assert row < map.length && col < map[0].length;
        if (map[row][col] != '.') {
            return;
        }
        map[row][col] = '~';
        if (row > 0) flood(map, row - 1, col);
        if (row + 1 < map.length) flood(map, row + 1, col);
        if (col > 0) flood(map, row, col - 1);
        if (col + 1 < map[0].length) flood(map, row, col + 1);
    }
}
