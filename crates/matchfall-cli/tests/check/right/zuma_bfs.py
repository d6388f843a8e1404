class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        def collapse(row):
            count = 1
            while count:
                row, count = re.subn(r"(.)\1{2,}", "", row)
            return row

        queue = deque([(board, "".join(sorted(hand)), 0)])
        seen = set()
        while queue:
            row, balls, shots = queue.popleft()
            for ball in sorted(set(balls)):
                rest = balls.replace(ball, "", 1)
                for at in range(len(row) + 1):
                    after = collapse(row[:at] + ball + row[at:])
                    if not after:
                        return shots + 1
                    if (after, rest) not in seen:
                        seen.add((after, rest))
                        queue.append((after, rest, shots + 1))
        return -1
