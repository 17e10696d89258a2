// expect: slip line=4
public class Coins {
    public static int ways(int[] coins, int amount) {
        return count(coins, 1, amount);
    }

    private static int count(int[] coins, int i, int amount) {
        if (amount == 0) return 1;
        if (amount < 0 || i == coins.length) return 0;
        return count(coins, i, amount - coins[i]) + count(coins, i + 1, amount);
    }
}
