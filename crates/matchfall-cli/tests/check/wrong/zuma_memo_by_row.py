class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        self.memo = {"": 0}
        shots = self.search(board, hand)
        return shots if shots <= len(hand) else -1

    def search(self, row, balls):
        while match := re.search(r"(.)\1\1+", row):
            row = row.replace(match[0], "", 1)
        if row not in self.memo and balls:
            self.memo[row] = 1 + min(
                self.search(row[:at] + ball + row[at:], balls.replace(ball, "", 1))
                for ball in dict.fromkeys(balls)
                for at in range(len(row) + 1)
            )
        return self.memo.get(row, 99)
