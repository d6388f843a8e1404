def collapse(row):
    start = 0
    for end in range(1, len(row) + 1):
        if end == len(row) or row[end] != row[start]:
            if end - start >= 3:
                return collapse(row[:start] + row[end:])
            start = end
    return row


def find_min_step(board, hand):
    @functools.cache
    def fewest(row, balls):
        if not row:
            return 0
        best = inf
        for nth, ball in enumerate(balls):
            rest = balls[:nth] + balls[nth + 1 :]
            for at, right in enumerate(row):
                splits_pair = at > 0 and row[at - 1] == right
                if ball == right or splits_pair:
                    after = collapse(row[:at] + ball + row[at:])
                    best = min(best, 1 + fewest(after, rest))
        return best

    shots = fewest(board, hand)
    return -1 if shots == inf else shots
