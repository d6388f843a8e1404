"""Lets any balls of one colour meet once what is between them has gone."""


class Solution:
    def findMinStep(self, board: str, hand: str) -> int:
        @cache
        def costs(start, end, joined):
            """Each set of balls that clears the span, with `joined` more of its first colour."""
            if start == end:
                return {""}
            top_up = board[start] * max(0, 2 - joined)
            found = {top_up + rest for rest in costs(start + 1, end, 0)}
            for at in range(start + 1, end):
                if board[at] == board[start]:
                    pairs = product(costs(start + 1, at, 0), costs(at, end, joined + 1))
                    found |= {between + rest for between, rest in pairs}
            return {"".join(sorted(b)) for b in found if Counter(b) <= Counter(hand)}

        return min(map(len, costs(0, len(board), 0)), default=-1)
