class Solution {
    int getShortpath(int[][] maze, int startI, int startJ, int endI, int endJ) {
        // TODO: return the least number of steps from the start to the end, or -1.
        return -1;
    }
}
