class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        held = Counter(hand)
        while board:
            runs = re.finditer(r"(.)\1*", board)
            options = [run for run in runs if len(run[0]) + held[run[1]] >= 3]
            if not options:
                return -1
            run = max(options, key=lambda run: len(run[0]))
            held[run[1]] -= 3 - len(run[0])
            board = board[: run.start()] + board[run.end() :]
            while match := re.search(r"(.)\1{2,}", board):
                board = board[: match.start()] + board[match.end() :]
        return len(hand) - held.total()
