// The method's name differs from the one that the statement gives.
#include <vector>

class Solution {
public:
    int getShortPath(std::vector<std::vector<int>>&, int, int, int, int) { return -1; }
};
