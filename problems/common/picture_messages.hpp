// The catalogue of the words in pictures. A title must fit in 37 columns.
#pragma once

#include "wording.hpp"

namespace maze {

inline constexpr Wording kYourPath{"Your path", "你的路径"};
inline constexpr Wording kYourSteps{"Your path (steps: {0})", "你的路径（{0} 步）"};
inline constexpr Wording kYourNthPath{"Your path {0} of {1}", "你的第 {0} 条路径（共 {1} 条）"};
inline constexpr Wording kYourRepeat{"Your path {0} repeats path {1}",
                                     "你的第 {0} 条与第 {1} 条重复"};
inline constexpr Wording kShortestTitle{"A shortest path (steps: {0})", "一条最短路径（{0} 步）"};
inline constexpr Wording kDepthFirstTitle{"The path in the order {0}", "按 {0} 顺序找到的路径"};
inline constexpr Wording kRightTitle{"A right path", "一条正确的路径"};
inline constexpr Wording kFirstPathTitle{"Path 1 of {0}", "第 1 条路径（共 {0} 条）"};
inline constexpr Wording kMissedTitle{"A path that you missed", "你漏掉的一条路径"};
inline constexpr Wording kReachableTitle{"T can be reached from S", "从 S 可以到达 T"};
inline constexpr Wording kSameCellTitle{"Start and target are one cell", "起点就是终点"};
inline constexpr Wording kUnreachableTitle{"No path leads from S to T", "从 S 到 T 没有路径"};
inline constexpr Wording kBuriedTitle{"No path: T is a wall", "没有路径：T 是墙"};

inline constexpr Wording kStartKey{"start", "起点"};
inline constexpr Wording kTargetKey{"target", "终点"};
inline constexpr Wording kBothEndsKey{"start and target", "起点兼终点"};
inline constexpr Wording kWallKey{"wall", "墙"};
inline constexpr Wording kRegionKey{"within reach", "可到达"};
inline constexpr Wording kBadStartKey{"wrong first cell {0}", "第一格 {0} 不对"};
inline constexpr Wording kBadStepKey{"first bad step, to {0}", "第一个错步：走到 {0}"};
inline constexpr Wording kDetourKey{"detour begins at {0}", "从 {0} 开始绕远"};
inline constexpr Wording kWrongTurnKey{"wrong turn, to {0}", "转错方向：走到 {0}"};
inline constexpr Wording kStopsKey{"stops short at {0}", "提前止于 {0}"};

inline constexpr Wording kCropNote{"Showing rows {0}-{1} and columns {2}-{3}",
                                   "只显示第 {0}-{1} 行、第 {2}-{3} 列"};
inline constexpr Wording kSizeNote{" of the {0} x {1} maze.", "（迷宫共 {0} 行 {1} 列）。"};

}  // namespace maze
