public int[][] candyCrush(int[][] board) {
    int rows = board.length, cols = board[0].length;
    List<int[]> marked = new ArrayList<>();
    for (int r = 0; r < rows; r++) {
        for (int c = 0; c < cols; c++) {
            for (int[] way : new int[][] {{0, 1}, {1, 0}}) {
                if (!startsRun(board, r, c, way[0], way[1])) continue;
                for (int n = 0; n < 3; n++) marked.add(new int[] {r + n * way[0], c + n * way[1]});
            }
        }
    }
    for (int[] cell : marked) board[cell[0]][cell[1]] = 0;
    for (int c = 0; c < cols; c++) {
        int floor = rows - 1;
        for (int r = rows - 1; r >= 0; r--) {
            int piece = board[r][c];
            board[r][c] = 0;
            if (piece != 0) board[floor--][c] = piece;
        }
    }
    return marked.isEmpty() ? board : candyCrush(board);
}

private boolean startsRun(int[][] board, int r, int c, int down, int right) {
    if (r + 2 * down >= board.length || c + 2 * right >= board[0].length) return false;
    int piece = board[r][c];
    return piece != 0 && piece == board[r + down][c + right]
            && piece == board[r + 2 * down][c + 2 * right];
}
