// The catalogue of misconceptions. What is seen holds for every output that gets the clue; a cause
// is only ever supposed, as no output can show it. It names all that would print the same, or else
// there is none.
#pragma once

#include "wording.hpp"

namespace maze {

struct Misconception {
    std::string_view id;
    Wording seen;
    Wording supposed{};
    std::string_view kinds{};  // of the judge's suspects that agree with the supposed cause
};

inline constexpr Misconception kPathReversed{
    "path-reversed",
    {"Your path runs backwards, from the exit to the entrance.",
     "你的路径是倒着的，从出口走到了入口。"},
    {"Perhaps the last cell comes first, as it does when you follow parents, pop a stack or return "
     "from calls: collect the cells, then print them in reverse.",
     "也许先得到的是最后一格，沿父节点回溯、逐个弹栈或递归返回时都是如此：请先把格子存起来，再倒序"
     "输出。"},
    "missing extra order"};
inline constexpr Misconception kOutputSwapped{
    "row-column-swapped",
    {"Your cells fit a right path that is printed as (column,row). The row comes first: the exit "
     "here is {0}.",
     "你输出的格子对应一条写成 (列,行) 的正确路径。应先输出行号：这里的出口是 {0}。"}};
inline constexpr Misconception kSidesSwapped{
    "sides-swapped",
    {"Your output fits a maze of {1} x {0}, but this one is {0} x {1}.",
     "你的输出对应 {1} 行 {0} 列的迷宫，但这个迷宫是 {0} 行 {1} 列。"},
    {"Perhaps the sides are confused: the input gives the rows first, and then the columns.",
     "也许行数和列数弄反了：输入先给行数，再给列数。"},
    "variable index"};
inline constexpr Misconception kEndpointsSwapped{
    "endpoints-swapped",
    {"Your answer fits a way from {2} to {3}, but the input asks for {0} to {1}.",
     "你的答案对应从 {2} 到 {3}，但输入要求的是从 {0} 到 {1}。"},
    {"Perhaps row and column are confused: the last line gives each cell's row first.",
     "也许行号和列号弄反了：最后一行中，每个格子都是先给行号。"},
    "variable index"};
inline constexpr Misconception kPrintedFromOne{
    "counted-from-one",
    {"Every row and column that you print is 1 too high. They count from 0: the entrance is (0,0), "
     "not (1,1).",
     "你输出的行号和列号都大了 1。行列从 0 开始编号：入口是 (0,0)，不是 (1,1)。"}};
inline constexpr Misconception kReadFromOne{
    "counted-from-one",
    {"Your answer fits a start and a target one row higher and one column further left.",
     "你的答案对应的起点和终点都向上、向左偏了一格。"},
    {"Perhaps you count from 1, while the input counts from 0: subtract nothing, or add 1 if your "
     "array starts at 1.",
     "也许你从 1 开始编号，而输入从 0 开始：不要减 1；如果你的数组从 1 开始存，则要加 1。"},
    "constant arithmetic index missing extra"};
inline constexpr Misconception kEntranceLeftOut{
    "entrance-left-out",
    {"Your path leaves out the entrance {0}.", "你的路径漏掉了入口 {0}。"},
    {"Perhaps only cells that are stepped onto are recorded, or a loop stops on reaching the "
     "entrance.",
     "也许只记录了走进去的格子，或者某个循环一到入口就停止了。"},
    "missing comparison"};
inline constexpr Misconception kExitLeftOut{
    "exit-left-out",
    {"Your path leaves out the exit {0}.", "你的路径漏掉了出口 {0}。"},
    {"Perhaps the search ends before the exit is added to the path, or the printing stops one cell "
     "short.",
     "也许出口还没加入路径搜索就结束了，或者输出时少了最后一格。"},
    "missing"};
inline constexpr Misconception kCellPrintedTwice{
    "cell-printed-twice",
    {"Your path has the same cell twice in a row.", "你的路径中同一个格子连续出现了两次。"},
    {"Perhaps a cell is added or printed in two places, such as before a call and inside it.",
     "也许格子在两处被加入路径或被输出，例如调用之前和调用之中。"},
    "extra"};
inline constexpr Misconception kCellsCounted{
    "cells-counted",
    {"You print {0}, one more than the {1} needed.", "你输出了 {0}，比正确的 {1} 多 1。"},
    {"Perhaps you count the cells on the path rather than the steps between them: the start has "
     "the distance 0.",
     "也许你数的是路径上的格子，而不是格子之间的步数：起点的距离是 0。"},
    "constant arithmetic"};
inline constexpr Misconception kStepLeftOut{
    "step-left-out",
    {"You print {0}, one less than the {1} needed.", "你输出了 {0}，比正确的 {1} 少 1。"},
    {"Perhaps the step onto the target is not counted.", "也许走进终点的那一步没有算上。"},
    "constant arithmetic missing"};
inline constexpr Misconception kPathNotShortest{
    "not-shortest",
    {"Your path is valid, but takes {0} steps where a shortest one takes {1}.",
     "你的路径合法，但走了 {0} 步，而最少只需 {1} 步。"},
    {"Perhaps cells are not visited in order of distance, as a queue would have it, or a cell's "
     "parent is set again later.",
     "也许格子没有像用队列那样按距离由近到远访问，或者格子的父节点后来又被改写了。"},
    "type missing"};
inline constexpr Misconception kCountNotShortest{
    "not-shortest",
    {"You print {0}, but the least is {1}.", "你输出了 {0}，而最少只需 {1} 步。"},
    {"Perhaps that is the length of a detour: cells are not visited in order of distance, as a "
     "queue would have it, or a cell's distance is set again later.",
     "也许这是一条绕远路径的长度：格子没有像用队列那样按距离由近到远访问，或者格子的距离后来又被改"
     "写了。"},
    "type missing"};
inline constexpr Misconception kWrongOrder{
    "wrong-direction-order",
    {"At {1} your path goes on to {2}, but the order {0} tries {3} first.",
     "在 {1} 处你走向了 {2}，但按 {0} 的顺序应先尝试 {3}。"},
    {"Perhaps the order is not taken from the input, a letter stands for the wrong step, or a "
     "stack reverses the order by handing back first what was pushed last.",
     "也许方向顺序没有取自输入，字母对应的走法不对，或者顺序被栈颠倒了：最后入栈的会最先取出。"},
    "constant index variable"};
inline constexpr Misconception kNotDepthFirst{
    "not-depth-first",
    {"You print a shortest path, but the task asks for the one that depth-first search finds, "
     "however long: from {1}, the order {0} leads to {3}.",
     "你输出的是最短路径，但题目要的是深度优先搜索找到的那一条，哪怕它更长：按 {0} 的顺序，从 {1} "
     "应走到 {3}。"},
    {"Perhaps you search for the shortest way, as breadth-first search does: follow one way to its "
     "end before you try another.",
     "也许你找的是最短路径，例如用了广度优先搜索：请一条路走到底，再尝试下一个方向。"},
    "type"};
inline constexpr Misconception kPathsMissed{
    "paths-missed",
    {"What you print is valid, but only {0} of the {1} paths.",
     "你输出的路径都合法，但 {1} 条中只有 {0} 条。"},
    {"Perhaps the search stops at the first path, or does not unmark each cell (the exit too) on "
     "the way back.",
     "也许搜索找到一条就停了，或者回溯时没有取消格子（包括出口）的标记。"},
    "missing reset jump"};
inline constexpr Misconception kOnlyShortest{
    "only-shortest",
    {"You print the shortest paths, but the task asks for all of them, however long.",
     "你输出的是所有最短路径，但题目要的是全部路径，不论长短。"}};
inline constexpr Misconception kPathRepeated{
    "path-repeated",
    {"Your path {0} is the same as your path {1}.", "你的第 {0} 条路径与第 {1} 条相同。"},
    {"Perhaps a path is printed in two places, or a direction is tried twice.",
     "也许路径在两处被输出，或者某个方向被尝试了两次。"},
    "extra constant"};
inline constexpr Misconception kDashesMissing{
    "dashes-missing",
    {"Your paths are right, but each, the last one too, must be followed by a line of dashes.",
     "你的路径都正确，但每条路径（包括最后一条）之后都要输出一行短横线。"}};
inline constexpr Misconception kSentinelForNoPath{
    "sentinel-for-no-path",
    {"There is no path, and you print {0}.", "这里没有路径，你却输出了 {0}。"},
    {"Perhaps that is the \"infinity\" (such as INT_MAX) that your best length began with, or a "
     "value that was never set: if the search finds nothing, print -1.",
     "也许这是最短长度的初始值（如 INT_MAX），或者是从未赋过的值：搜索没有结果时，应输出 -1。"},
    "missing constant comparison"};
inline constexpr Misconception kZeroForNoPath{
    "zero-for-no-path",
    {"There is no path, and you print 0 rather than -1.", "这里没有路径，你输出了 0 而不是 -1。"},
    {"Perhaps nothing tests whether the search reached its goal, or 0 stands for failure.",
     "也许程序没有判断搜索是否到达了终点，或者用 0 表示没有找到。"},
    "missing"};
inline constexpr Misconception kNothingForNoPath{
    "nothing-for-no-path",
    {"There is no path, and you print nothing. The judge expects {0}.",
     "这里没有路径，你什么也没有输出。评测要求输出 {0}。"}};
inline constexpr Misconception kWordsForNoPath{
    "words-for-no-path",
    {"There is no path, and you print a message. The judge expects just -1.",
     "这里没有路径，你输出了一句提示语。评测只接受 -1。"}};
inline constexpr Misconception kPathWhenNone{
    "path-when-none",
    {"The exit cannot be reached, yet you print cells.", "出口无法到达，你却输出了格子。"},
    {"Perhaps the path is printed without a test of whether the search got to the exit.",
     "也许输出路径之前没有判断搜索是否到达了出口。"},
    "missing"};
inline constexpr Misconception kStepsOutside{
    "steps-outside",
    {"Your path steps onto {0}, which is outside the maze.", "你的路径走到了 {0}，它在迷宫之外。"},
    {"Perhaps a test of the bounds is missing, is off by one, or uses the wrong side.",
     "也许缺少边界判断、判断差了 1，或者把行数和列数用反了。"},
    "comparison variable constant logic missing"};
inline constexpr Misconception kStepsOnWall{
    "steps-on-wall",
    {"Your path steps onto {0}, which is a wall.", "你的路径走到了 {0}，它是墙。"},
    {"Perhaps the test for a wall is passed over or looks at another cell, or the maze is not "
     "stored as it was given.",
     "也许判断墙的条件被跳过或看的是另一个格子，或者迷宫没有按输入的样子存下来。"},
    "index variable"};
inline constexpr Misconception kTargetInWall{
    "target-in-wall",
    {"The target {0} is a wall, yet your answer says that it can be reached.",
     "终点 {0} 是墙，你的答案却表示可以到达它。"},
    {"Perhaps you test whether a cell is the target before you test whether it is a wall.",
     "也许你是先判断格子是不是终点，然后才判断它是不是墙。"},
    "missing logic"};
inline constexpr Misconception kWallsIgnored{
    "walls-ignored",
    {"Your output would be right if the maze had no walls.",
     "如果迷宫里没有墙，你的输出才是对的。"},
    {"Perhaps nothing tests that a cell holds 0, or the maze is read as characters rather than "
     "numbers.",
     "也许程序没有判断格子的值是否为 0，或者把迷宫按字符而不是按整数读入了。"},
    "missing type format constant"};
inline constexpr Misconception kDirectionMissing{
    "direction-missing",
    {"Your output fits a search that cannot step up, or left; the expected way steps from {0} to "
     "{1}.",
     "你的输出与不会向上或向左走的搜索一致；期望的路线要从 {0} 走到 {1}。"},
    {"Perhaps not all four directions are tried.", "也许四个方向没有都尝试。"},
    "constant missing"};
inline constexpr Misconception kOneSweep{
    "one-sweep",
    {"Your output fits a table that is filled in one pass over the maze, row by row.",
     "你的输出与逐行扫描迷宫一遍、边扫描边填表的结果一致。"},
    {"Perhaps cells are filled in before their neighbours are known, so a way that goes up or left "
     "is lost: fill them in order of distance, with a queue.",
     "也许相邻格子还没算好就填了当前格子，于是向上或向左的路线丢失了：请用队列，按距离由近到远填表"
     "。"}};
inline constexpr Misconception kNoWayBack{
    "no-way-back",
    {"Your output fits a search that gives up at its first dead end.",
     "你的输出与遇到第一个死胡同就放弃的搜索一致。"},
    {"Perhaps only the first open neighbour of a cell is tried: when that way fails, go on to the "
     "next.",
     "也许每个格子只尝试了第一个可走的相邻格子：这条路走不通时，应接着尝试下一个。"},
    "jump logic missing block"};
inline constexpr Misconception kMarkedOnPush{
    "marked-on-push",
    {"Your path fits a search that claims all of a cell's neighbours before it enters the first.",
     "你的路径与先占下所有相邻格子、再走进其中第一个的搜索一致。"},
    {"Perhaps a cell is marked when it is pushed, so that a deeper way cannot take it: mark it "
     "when you enter it.",
     "也许格子入栈时就被标记了，更深的路线因此不能再经过它：请在走进格子时才标记。"},
    "order extra"};
inline constexpr Misconception kDiagonalSteps{
    "diagonal-steps",
    {"Your output fits a search that may step diagonally, but a step changes the row or the "
     "column, never both.",
     "你的输出与可以斜着走的搜索一致，但每一步只能改变行或列中的一个。"},
    {"Perhaps the diagonal neighbours are among your moves.",
     "也许你把斜对角的格子也当成了相邻格子。"},
    "constant"};
inline constexpr Misconception kStartIsTarget{
    "start-is-target",
    {"Here the way starts and ends in the same cell, {0}, so it takes no step.",
     "这里起点和终点是同一个格子 {0}，一步也不用走。"},
    {"Perhaps your search looks for its goal only among the neighbours, or takes a way of no steps "
     "for no way.",
     "也许你的搜索只在相邻格子中寻找终点，或者把 0 步的路线当成了没有路。"},
    "missing"};
inline constexpr Misconception kDeadEndsLeft{
    "dead-ends-left",
    {"Your cells are all open and joined up, but they do not form one path.",
     "你输出的格子都可通行且彼此相连，但不构成一条路径。"},
    {"Perhaps they include cells that the search only visited: take a cell off the path when you "
     "back out of it, or follow each cell's parent from the exit.",
     "也许其中混入了搜索时只是访问过的格子：回溯时要把格子从路径中移除，或者从出口沿父节点倒推。"},
    "missing reset"};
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
     "print, so prompts and labels count; debugging can go to standard error.",
     "你的输出里有正确答案，但还夹着别的文字。评测会读取全部输出，提示语也算在内；调试信息可以输出"
     "到标准错误。"}};

}  // namespace maze
