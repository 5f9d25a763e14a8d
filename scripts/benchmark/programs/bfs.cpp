// The fewest steps through a maze. The benchmark swaps the headers and the value of kUnseen.
#include <algorithm>
#include <iostream>
#include <queue>
#include <vector>

using namespace std;

constexpr int kUnseen = -1;

int main() {
    int rows, cols;
    cin >> rows >> cols;
    vector<vector<int>> wall(rows, vector<int>(cols));
    for (auto& row : wall) {
        for (int& cell : row) {
            cin >> cell;
        }
    }
    pair<int, int> start, target;
    cin >> start.first >> start.second >> target.first >> target.second;

    vector<vector<int>> steps(rows, vector<int>(cols, kUnseen));
    queue<pair<int, int>> waiting;
    waiting.push(start);
    steps[start.first][start.second] = 0;
    const int down[] = {1, 0, -1, 0}, right[] = {0, 1, 0, -1};
    while (!waiting.empty()) {
        const auto [row, col] = waiting.front();
        waiting.pop();
        for (int way = 0; way < 4; ++way) {
            const int r = row + down[way], c = col + right[way];
            if (r >= 0 && r < rows && c >= 0 && c < cols && !wall[r][c] && steps[r][c] == kUnseen) {
                steps[r][c] = steps[row][col] + 1;
                waiting.push({r, c});
            }
        }
    }
    cout << max(-1, steps[target.first][target.second]) << '\n';
}
