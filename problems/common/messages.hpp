// The catalogue of what checkers tell students. {0}, {1}, ... stand for a fault's values.
#pragma once

#include <string>

#include "fault.hpp"
#include "wording.hpp"

namespace maze {

inline Wording wording_of(FaultKind kind) {
    using enum FaultKind;
    switch (kind) {
        case kEmptyOutput:
            return {"the output is empty", "输出为空"};
        case kInvisibleCharacter:
            return {"found the invisible character {0} in {1}", "{1} 中含有不可见字符 {0}"};
        case kLookAlikeCharacter:
            return {"found {0}, which only looks like the ASCII '{2}', in {1}",
                    "{1} 中的 {0} 只是看起来像半角字符 '{2}'"};
        case kExpectedCell:
            return {"expected one cell as (row,col), found {0}",
                    "此处应为一个格子 (行,列)，实际为 {0}"};
        case kExpectedDashes:
            return {"expected a line of dashes after the exit, found {0}",
                    "到达出口后应输出一行短横线，实际为 {0}"};
        case kExpectedYesOrNo:
            return {"expected YES or NO, found {0}", "应输出 YES 或 NO，实际为 {0}"};
        case kExpectedEnd:
            return {"expected the end of the output, found {0}", "输出应到此结束，但后面还有 {0}"};
        case kMissingDashes:
            return {"the last path is not followed by a line of dashes",
                    "最后一条路径后缺少一行短横线"};
        case kEmptyPath:
            return {"path {0} is empty: no cell is printed before its line of dashes",
                    "第 {0} 条路径是空的：它的短横线之前没有输出任何格子"};
        case kStartsAtExit:
            return {"the path starts at the exit {0}; print the entrance {1} first",
                    "路径从出口 {0} 开始；应先输出入口 {1}"};
        case kWrongStart:
            return {"the path starts at {0}, not at the entrance {1}",
                    "路径从 {0} 开始，而不是入口 {1}"};
        case kLeavesMaze:
            return {"step {0} leaves the maze at {1}", "第 {0} 步走到了迷宫外的 {1}"};
        case kNotAStep:
            return {"step {0} jumps from {2} to {1}, which is not its neighbour",
                    "第 {0} 步从 {2} 跳到了不相邻的 {1}"};
        case kEntersWall:
            return {"step {0} enters the wall at {1}", "第 {0} 步走进了 {1} 处的墙"};
        case kRepeatsCell:
            return {"step {0} visits {1} a second time", "第 {0} 步重复经过了 {1}"};
        case kStopsShort:
            return {"the path ends at {0}, not at the exit {1}", "路径止于 {0}，没有到达出口 {1}"};
        case kPathExists:
            return {"the output is -1, but there is a path", "输出了 -1，但迷宫存在路径"};
        case kNotShortest:
            return {"a valid path of {0} steps, but {1} suffice",
                    "路径合法，共 {0} 步，但最少只需 {1} 步"};
        case kWrongTurn:
            return {
                "a valid path, but in the order {0} the search goes from {1} to {2}, not to {3}",
                "路径合法，但按 {0} 的顺序，搜索应从 {1} 走到 {2}，而不是 {3}"};
        case kRepeatedPath:
            return {"path {0} is the same as path {1}", "第 {0} 条路径与第 {1} 条重复"};
        case kMissingPaths:
            return {"the output has only {0} of the {1} paths", "共有 {1} 条路径，只输出了 {0} 条"};
        case kTargetReachable:
            return {"the output says no, but {1} can be reached from {0}",
                    "输出为无解，但从 {0} 可以到达 {1}"};
        case kTargetUnreachable:
            return {"the output says yes, but {1} cannot be reached from {0}",
                    "输出为有解，但从 {0} 无法到达 {1}"};
        case kTargetIsWall:
            return {"the output says yes, but the target {1} is a wall",
                    "输出为有解，但终点 {1} 是墙"};
    }
    return {};
}

inline std::string describe(const Fault& fault, Language language) {
    return fill_in(wording_of(fault.kind).*language, fault.values);
}

}  // namespace maze
