class Solution {
public:
    int findMinStep(string board, string hand) {
        ranges::sort(hand);
        set<pair<string, string>> states{{board, hand}};
        for (int shots = 1; !states.empty(); ++shots) {
            cout << "searching " << states.size() << " states";
            for (auto& [row, balls] : exchange(states, {})) {
                for (size_t nth = 0; nth < balls.size(); ++nth) {
                    for (size_t at = 0; at <= row.size(); ++at) {
                        string after = collapse(string(row).insert(at, 1, balls[nth]));
                        if (after.empty()) return shots;
                        states.emplace(after, string(balls).erase(nth, 1));
                    }
                }
            }
        }
        return -1;
    }

private:
    static string collapse(string row) {
        for (size_t start = 0; start < row.size();) {
            size_t end = min(row.find_first_not_of(row[start], start), row.size());
            if (end - start >= 3) return collapse(row.erase(start, end - start));
            start = end;
        }
        return row;
    }
};
