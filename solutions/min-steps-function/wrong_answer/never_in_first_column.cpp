// The test of the column is off by one.
#include <queue>
#include <vector>

using namespace std;

class Solution {
public:
    int getShortpath(vector<vector<int>>& maze, int start_i, int start_j, int end_i, int end_j) {
        const int rows = static_cast<int>(maze.size());
        const int cols = static_cast<int>(maze[0].size());
        queue<Visit> waiting;
        waiting.push({start_i, start_j, 0});
        maze[start_i][start_j] = 1;
        while (!waiting.empty()) {
            const Visit here = waiting.front();
            waiting.pop();
            if (here.i == end_i && here.j == end_j) {
                return here.steps;
            }
            for (const Visit& step : kSteps) {
                const int i = here.i + step.i;
                const int j = here.j + step.j;
                if (i >= 0 && i < rows && j > 0 && j < cols && maze[i][j] == 0) {
                    maze[i][j] = 1;
                    waiting.push({i, j, here.steps + step.steps});
                }
            }
        }
        return -1;
    }

private:
    struct Visit {
        int i;
        int j;
        int steps;
    };

    static constexpr Visit kSteps[] = {{1, 0, 1}, {0, 1, 1}, {-1, 0, 1}, {0, -1, 1}};
};
