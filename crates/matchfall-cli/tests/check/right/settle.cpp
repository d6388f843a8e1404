#include <iostream>
#include <vector>

using Board = std::vector<std::vector<int>>;

void candy_crush(Board& board) {
    const int rows = board.size(), cols = board[0].size();
    for (Board old; old != board;) {
        old = board;
        for (int r = 0; r < rows; ++r) {
            for (int c = 0; c < cols; ++c) {
                if (c >= 2 && old[r][c] == old[r][c - 1] && old[r][c] == old[r][c - 2])
                    board[r][c] = board[r][c - 1] = board[r][c - 2] = 0;
                if (r >= 2 && old[r][c] == old[r - 1][c] && old[r][c] == old[r - 2][c])
                    board[r][c] = board[r - 1][c] = board[r - 2][c] = 0;
            }
        }
        for (int c = 0; c < cols; ++c) {
            for (int r = rows - 1, floor = r; r >= 0; --r) {
                if (board[r][c]) std::swap(board[r][c], board[floor--][c]);
            }
        }
    }
}

int main() {
    Board board{{1, 1, 1}};
    candy_crush(board);
    std::cout << board[0][0] << '\n';
}
