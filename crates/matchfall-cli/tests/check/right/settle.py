class Solution:
    def candyCrush(self, board: List[List[int]]) -> List[List[int]]:
        rows, cols = len(board), len(board[0])
        while True:
            marked = set()
            for r, c in product(range(rows), range(cols - 2)):
                if board[r][c] == board[r][c + 1] == board[r][c + 2] != 0:
                    marked |= {(r, c), (r, c + 1), (r, c + 2)}
            for r, c in product(range(rows - 2), range(cols)):
                if board[r][c] == board[r + 1][c] == board[r + 2][c] != 0:
                    marked |= {(r, c), (r + 1, c), (r + 2, c)}
            if not marked:
                return board
            for c in range(cols):
                kept = [board[r][c] for r in range(rows) if (r, c) not in marked]
                column = [0] * (rows - len(kept)) + kept
                for r in range(rows):
                    board[r][c] = column[r]
