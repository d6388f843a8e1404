def threes(lines):
    for index, line in enumerate(lines):
        start = 0
        for colour, run in groupby(line):
            length = len(list(run))
            if colour and length == 3:
                yield from ((index, start + n) for n in range(3))
            start += length


def candy_crush(board):
    while gone := {*threes(board), *((r, c) for c, r in threes(zip(*board)))}:
        for r, c in sorted(gone):
            for above in range(r, 0, -1):
                board[above][c] = board[above - 1][c]
            board[0][c] = 0
