def crush(line):
    runs = [list(run) for _, run in groupby(line)]
    return [0 if len(run) > 2 else cell for run in runs for cell in run]


def candy_crush(board):
    while True:
        columns = [crush(column) for column in zip(*map(crush, board))]
        fallen = [sorted(column, key=bool) for column in columns]
        after = [list(row) for row in zip(*fallen)]
        if after == board:
            return board
        board[:] = after
