package games.zuma;

import java.util.HashMap;

public class Solution {
    private final Map<Pair<String, String>, Integer> memo = new HashMap<>();

    public int findMinStep(String board, String hand) {
        int shots = fewest(board, hand);
        return shots > hand.length() ? -1 : shots;
    }

    private int fewest(String row, String hand) {
        if (row.isEmpty()) return 0;
        Pair<String, String> key = new Pair<>(row, hand);
        if (memo.containsKey(key)) return memo.get(key);
        int best = 99;
        for (int nth = 0; nth < hand.length(); nth++) {
            if (hand.indexOf(hand.charAt(nth)) < nth) continue;
            String rest = hand.substring(0, nth) + hand.substring(nth + 1);
            for (int at = 0; at <= row.length(); at++) {
                String after = collapse(new StringBuilder(row).insert(at, hand.charAt(nth)));
                best = Math.min(best, 1 + fewest(after, rest));
            }
        }
        memo.put(key, best);
        return best;
    }

    private static String collapse(StringBuilder row) {
        for (int start = 0, end = 0; start < row.length(); start = end) {
            while (end < row.length() && row.charAt(end) == row.charAt(start)) end++;
            if (end - start >= 3) return collapse(row.delete(start, end));
        }
        return row.toString();
    }

    public static void main(String[] arguments) {
        System.out.println(new Solution().findMinStep("RR", "R"));
    }
}
