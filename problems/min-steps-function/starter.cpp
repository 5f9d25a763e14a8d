#include <vector>

using namespace std;

class Solution {
public:
    int getShortpath(vector<vector<int>>& maze, int start_i, int start_j, int end_i, int end_j) {
        // TODO: return the least number of steps from the start to the end, or -1.
        return -1;
    }
};
