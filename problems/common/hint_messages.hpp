// The catalogue of misconceptions: what is seen, the likely cause, and what to change.
#pragma once

#include "wording.hpp"

namespace maze {

struct Misconception {
    std::string_view id;
    Wording wording;
};

inline constexpr Misconception kPathReversed{
    "path-reversed",
    {"Your path runs backwards, from the exit to the entrance. Following parents or popping a "
     "stack gives the last cell first: collect the cells, then print them in reverse.",
     "你的路径是倒着的，从出口走到了入口。沿父节点回溯或逐个弹栈，先得到的是最后一格：请先把格子存"
     "起来，再倒序输出。"}};
inline constexpr Misconception kOutputSwapped{
    "row-column-swapped",
    {"Your cells are printed as (column,row). Print the row first: the exit here is {0}.",
     "你把格子输出成了 (列,行)。应先输出行号：这里的出口是 {0}。"}};
inline constexpr Misconception kSidesSwapped{
    "sides-swapped",
    {"Your output fits a maze of {1} x {0}, but this one is {0} x {1}. The first number of the "
     "input counts the rows, and the second the columns.",
     "你的输出对应 {1} 行 {0} 列的迷宫，但这个迷宫是 {0} 行 {1} "
     "列。输入的第一个数是行数，第二个数是列数。"}};
inline constexpr Misconception kEndpointsSwapped{
    "endpoints-swapped",
    {"Your answer fits a way from {2} to {3}, but the input asks for {0} to {1}. The last line "
     "gives each cell's row first, then its column.",
     "你的答案对应从 {2} 到 {3}，但输入要求的是从 {0} 到 "
     "{1}。最后一行中，每个格子都是先给行号，再给列号。"}};
inline constexpr Misconception kPrintedFromOne{
    "counted-from-one",
    {"Every row and column that you print is 1 too high. They count from 0: the entrance is "
     "(0,0), not (1,1).",
     "你输出的行号和列号都大了 1。行列从 0 开始编号：入口是 (0,0)，不是 (1,1)。"}};
inline constexpr Misconception kReadFromOne{
    "counted-from-one",
    {"Your answer fits a start and a target one row higher and one column further left. The input "
     "counts from 0: subtract nothing, or add 1 if your array starts at 1.",
     "你的答案对应的起点和终点都向上、向左偏了一格。输入的行列从 0 开始编号：不要减 "
     "1；如果你的数组从 1 开始存，则要加 1。"}};
inline constexpr Misconception kEntranceLeftOut{
    "entrance-left-out",
    {"Your path leaves out the entrance {0}. A loop that stops on reaching the entrance never "
     "records it: print it too.",
     "你的路径漏掉了入口 {0}。循环一到入口就停止，就不会把它记下来：入口也要输出。"}};
inline constexpr Misconception kExitLeftOut{
    "exit-left-out",
    {"Your path leaves out the exit {0}. Add a cell to the path before you test whether it is the "
     "exit.",
     "你的路径漏掉了出口 {0}。请先把格子加入路径，再判断它是不是出口。"}};
inline constexpr Misconception kCellPrintedTwice{
    "cell-printed-twice",
    {"Your path has the same cell twice in a row. Add each cell in one place only: before the "
     "call or inside it, not both.",
     "你的路径中同一个格子连续出现了两次。每个格子只应加入一次：在调用之前或调用之中，不要两处都加"
     "。"}};
inline constexpr Misconception kCellsCounted{
    "cells-counted",
    {"You print {0}, the number of cells on the path, but the task asks for the steps between "
     "them: {1}. Give the start the distance 0, not 1.",
     "你输出的 {0} 是路径上的格子数，而题目要的是步数 {1}。起点的距离应为 0，而不是 1。"}};
inline constexpr Misconception kStepLeftOut{
    "step-left-out",
    {"You print {0}, one less than the {1} needed. The step onto the target counts too, and the "
     "start has the distance 0.",
     "你输出了 {0}，比正确的 {1} 少 1。走进终点的那一步也要算，起点的距离是 0。"}};
inline constexpr Misconception kPathNotShortest{
    "not-shortest",
    {"Your path is valid, but takes {0} steps where {1} suffice. The first path that a search "
     "finds is the shortest only if it is breadth-first: use a queue, and set a cell's parent only "
     "once.",
     "你的路径合法，但走了 {0} 步，而最少只需 {1} "
     "步。只有广度优先搜索才能保证最先找到的路径最短：请使用队列，并且每个格子的父节点只设置一次"
     "。"}};
inline constexpr Misconception kCountNotShortest{
    "not-shortest",
    {"You print {0}, which looks like the length of a detour: the least is {1}. The first path "
     "that depth-first search finds need not be the shortest; search breadth-first, with a queue.",
     "你输出的 {0} 像是一条绕远路径的长度：最少只需 {1} "
     "步。深度优先搜索最先找到的路径不一定最短，请用队列做广度优先搜索。"}};
inline constexpr Misconception kWrongOrder{
    "wrong-direction-order",
    {"At {1} your path goes on to {2}, but the order {0} tries {3} first. Take the order from the "
     "input, and mind that a stack hands back first what was pushed last.",
     "在 {1} 处你走向了 {2}，但按 {0} 的顺序应先尝试 "
     "{3}。请使用输入给出的方向顺序；若用栈，注意最后入栈的会最先取出。"}};
inline constexpr Misconception kNotDepthFirst{
    "not-depth-first",
    {"You print a shortest path, but the task asks for the one that depth-first search finds, "
     "however long. From {1}, the order {0} leads to {3}: follow that way to its end before you "
     "try another.",
     "你输出的是最短路径，但题目要的是深度优先搜索找到的那一条，哪怕它更长。按 {0} 的顺序，从 {1} "
     "应走到 {3}：一条路走到底，再尝试下一个方向。"}};
inline constexpr Misconception kPathsMissed{
    "paths-missed",
    {"What you print is valid, but only {0} of the {1} paths. Go on searching after a path is "
     "found, and unmark each cell (the exit too) on the way back, so that other paths can use it.",
     "你输出的路径都合法，但 {1} 条中只找到了 {0} "
     "条。找到一条后要继续搜索，回溯时要取消格子（包括出口）的标记，其他路径才能再经过它。"}};
inline constexpr Misconception kPathRepeated{
    "path-repeated",
    {"Your path {0} is the same as your path {1}. Print a path in one place only, return right "
     "after it, and try each direction once.",
     "你的第 {0} 条路径与第 {1} 条相同。只在一处输出路径，输出后立即返回，每个方向只尝试一次。"}};
inline constexpr Misconception kDashesMissing{
    "dashes-missing",
    {"Your paths are right, but each, the last one too, must be followed by a line of dashes.",
     "你的路径都正确，但每条路径（包括最后一条）之后都要输出一行短横线。"}};
inline constexpr Misconception kSentinelForNoPath{
    "sentinel-for-no-path",
    {"There is no path, and you print {0}: it looks like the \"infinity\" (such as INT_MAX) that "
     "your best length began with. If that value never changed, print -1.",
     "这里没有路径，你却输出了 {0}：它像是最短长度的初始值（如 "
     "INT_MAX）。如果这个值始终没有被更新，应输出 -1。"}};
inline constexpr Misconception kZeroForNoPath{
    "zero-for-no-path",
    {"There is no path, and you print 0. Test whether the search reached its goal, and print -1 if "
     "it did not.",
     "这里没有路径，你却输出了 0。请判断搜索是否到达了终点，没有到达就输出 -1。"}};
inline constexpr Misconception kNothingForNoPath{
    "nothing-for-no-path",
    {"There is no path, and you print nothing. When the search ends without reaching its goal, "
     "print {0}.",
     "这里没有路径，你什么也没有输出。搜索结束仍未到达终点时，应输出 {0}。"}};
inline constexpr Misconception kWordsForNoPath{
    "words-for-no-path",
    {"There is no path, and you print a message. The judge expects just -1.",
     "这里没有路径，你输出了一句提示语。评测只接受 -1。"}};
inline constexpr Misconception kPathWhenNone{
    "path-when-none",
    {"The exit cannot be reached, yet you print cells. Test whether the search really got to the "
     "exit before you print a path, and print -1 if it did not.",
     "出口无法到达，你却输出了格子。输出路径前请先判断搜索是否真的到达了出口，没有到达就输出 "
     "-1。"}};
inline constexpr Misconception kTargetInWall{
    "target-in-wall",
    {"The target {0} is a wall, yet your search reaches it. Test whether a cell is a wall before "
     "you test whether it is the target.",
     "终点 {0} 是墙，你的搜索却到达了它。请先判断格子是不是墙，再判断它是不是终点。"}};
inline constexpr Misconception kWallsIgnored{
    "walls-ignored",
    {"Your output would be right if the maze had no walls. Step only onto cells that hold 0, and "
     "check that you read the maze as numbers, not as characters.",
     "如果迷宫里没有墙，你的输出才是对的。只能走进值为 0 "
     "的格子；也请确认迷宫是按整数而不是按字符读入的。"}};
inline constexpr Misconception kDirectionMissing{
    "direction-missing",
    {"Your output is what a search gives that cannot step up, or left; here the step from {0} to "
     "{1} is needed. Check that you try all four directions.",
     "你的输出像是搜索不会向上或向左走的结果，而这里需要从 {0} 走到 "
     "{1}。请检查四个方向是否都尝试了。"}};
inline constexpr Misconception kDiagonalSteps{
    "diagonal-steps",
    {"Your output needs a diagonal step. A step changes the row or the column, never both: check "
     "your table of directions.",
     "你的输出需要斜着走才能得到。每一步只能改变行或列中的一个：请检查方向数组。"}};
inline constexpr Misconception kStartIsTarget{
    "start-is-target",
    {"Here the way starts and ends in the same cell, {0}, so it takes no step. A search that looks "
     "for its goal only among the neighbours misses this: test the first cell too.",
     "这里起点和终点是同一个格子 "
     "{0}，一步也不用走。只在相邻格子中寻找终点会漏掉这种情况：起点本身也要判断。"}};
inline constexpr Misconception kDeadEndsLeft{
    "dead-ends-left",
    {"Your path holds cells that the search only visited. Take a cell off the path when you back "
     "out of it, or record each cell's parent and follow those from the exit.",
     "你的路径里混入了搜索时只是访问过的格子。回溯时要把格子从路径中移除；或者记录每个格子的父节点"
     "，再从出口倒推。"}};
inline constexpr Misconception kCellFormat{
    "cell-format",
    {"You found the right cells, but they are written in another form. Print one cell a line, as "
     "{0}, with ASCII brackets and comma.",
     "你找到的格子是对的，但格式不对。每行输出一个格子，形如 {0}，括号和逗号都用半角。"}};
inline constexpr Misconception kReplyFormat{
    "reply-format",
    {"Your answer means the right thing, but the judge expects the word {0}.",
     "你的答案意思是对的，但评测要求输出 {0}。"}};
inline constexpr Misconception kExtraText{
    "extra-text",
    {"The right answer is in your output, but among other text. The judge reads all that you "
     "print: remove prompts and labels, and send debugging to standard error (cerr).",
     "你的输出里有正确答案，但还夹着别的文字。评测会读取全部输出：请删去提示语，调试信息改为输出到"
     "标准错误（cerr）。"}};

}  // namespace maze
