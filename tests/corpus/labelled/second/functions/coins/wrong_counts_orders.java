// expect: wrong line=-
public class Coins {
    public static int ways(int[] coins, int amount) {
        return amount == 0 ? 1 : amount < 0 ? 0 : each(coins, 0, amount);
    }

    static int each(int[] coins, int i, int amount) {
        return i == coins.length ? 0 : ways(coins, amount - coins[i]) + each(coins, i + 1, amount);
    }
}
