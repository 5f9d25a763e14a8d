#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <map>

#include "base/json.hpp"
#include "report/trace_board.hpp"

namespace judge::report {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

// Square, and the same when it is turned over, so that only timing tells rows from columns.
constexpr const char* kRingMaze = "3 3\n0 0 0\n0 1 0\n0 0 0\n";

Json tuple_of(const Json& items) {
    return {{"tuple", items}};
}

Json filled(size_t rows, size_t cols, const Json& value) {
    return std::vector(rows, std::vector(cols, value));
}

// Writes a tracer's records. A JSON list is a list, and {"queue": [...]} is a queue, and so on.
class PretendRun {
public:
    explicit PretendRun(std::string input, std::string source = "\n") {
        recording_ = {"c", {{"main.c", std::move(source)}}, std::move(input)};
        call("main", Json::object());
    }

    void call(const std::string& function, const Json& arguments) {
        add({"call", 0, 1, function});
        ++depth_;
        for (const auto& [name, value] : arguments.items()) {
            add({"set", depth_, name, word_of(value, name + std::to_string(depth_))});
        }
    }

    void leave() {
        add({"return", "void"});
        --depth_;
    }

    void line(size_t number = 1) { add({"line", 0, number}); }

    // In a step of its own.
    void set(const std::string& name, const Json& value) {
        line();
        add({"set", 0, name, word_of(value, name)});
    }

    std::optional<Board> board() const { return find_board(explain::trace_of(recording_)); }

    size_t most_items = SIZE_MAX;  // that are recorded of an object

private:
    void add(const Json& record) { recording_.records += record.dump() + "\n"; }

    std::string word_of(const Json& value, const std::string& path) {
        if (!value.is_structured()) {
            return value.is_string() ? "s" + value.get<std::string>()
                                     : (value.is_boolean() ? "b" : "n") + value.dump();
        }
        const std::string kind = value.is_array() ? "list" : value.begin().key();
        Json items = Json::array();
        Json names = Json::array();
        for (const auto& [name, item] : (value.is_array() ? value : value.front()).items()) {
            items.push_back(word_of(item, (path + "/").append(name)));
            names.push_back(name);
        }
        const size_t id = ids_.try_emplace(path, ids_.size() + 1).first->second;
        const size_t size = items.size() / (kind == "map" ? 2 : 1);
        while (items.size() > most_items) {
            items.erase(most_items);
        }
        add({"object", id, kind, kind, size, items, names});
        return "o" + std::to_string(id);
    }

    explain::Recording recording_;
    std::map<std::string, size_t> ids_;
    size_t depth_ = 0;
};

// Each state of a layer in turn, as "0 1 3", or "0=7 1=8" if it has texts.
std::vector<std::string> states_of(const std::optional<Board>& board, const std::string& name) {
    std::vector<std::string> states;
    for (const Layer& layer : board ? board->layers : std::vector<Layer>()) {
        for (size_t at = 0; layer.name == name && at < layer.changes.size(); ++at) {
            std::string& state = states.emplace_back();
            for (const auto& [cell, text] : layer.at(layer.changes[at].step)) {
                state += (state.empty() ? "" : " ") +
                         (cell == Layer::kOffGrid ? "off" : std::to_string(cell)) +
                         (text.empty() ? "" : "=" + text);
            }
        }
    }
    return states;
}

using Waiting = std::deque<std::array<size_t, 3>>;  // row, column and distance

// Searches kRingMaze from its corner, downwards first. `show` is to set the queue's variables.
std::optional<Board> search_ring(const std::function<void(PretendRun&, const Waiting&)>& show,
                                 const std::string& source = "\n") {
    PretendRun run(kRingMaze, source);
    run.set("maze", {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}});
    Json seen = filled(3, 3, false);
    run.set("seen", seen);
    Waiting waiting;
    const auto reach = [&](size_t row, size_t col, size_t distance) {
        if (row < 3 && col < 3 && row * col != 1 && seen[row][col] == false) {
            seen[row][col] = true;
            run.set("seen", seen);
            waiting.push_back({row, col, distance});
            show(run, waiting);
            run.line();
            run.line();
        }
    };
    reach(0, 0, 0);
    while (!waiting.empty()) {
        const auto [row, col, distance] = waiting.front();
        waiting.pop_front();
        show(run, waiting);
        reach(row + 1, col, distance + 1);
        reach(row, col + 1, distance + 1);
    }
    return run.board();
}

const auto kRingSearch = ElementsAre("0", "", "3", "3 1", "1", "1 6", "6", "6 2", "2", "2 7", "7",
                                     "7 5", "5", "5 8", "8", "");

TEST(InputGrid, IsTheBlockWhoseSizeIsStated) {
    const auto shape = [](std::string_view input) {
        const auto grid = find_grid(input);
        return grid ? std::to_string(grid->rows) + "x" + std::to_string(grid->cols) + " " +
                          grid->cells.back()
                    : "none";
    };
    EXPECT_EQ(shape("2 3\n0 0 0\n0 0 7\n0 0 1 2\n"), "2x3 7");
    EXPECT_EQ(shape("1 1\n5\n0 0 0 0\n"), "1x1 5");
    EXPECT_EQ(shape("2 1\r\n0\r\n1\r\nDR\r\n"), "2x1 1");
    EXPECT_EQ(shape("\xEF\xBB\xBF"
                    "3 2\nS.#\n..E\n"),
              "2x3 E");
    EXPECT_EQ(shape("2\n3\n# #\n#  \n"), "2x3  ");
    EXPECT_EQ(shape("1\n2 2\n01\n10\n"), "2x2 0");
    EXPECT_EQ(shape("2\n1 2\n3 4\n"), "2x2 4");
    EXPECT_EQ(shape("#.#\n..墙\n"), "2x3 墙");
    for (const char* input : {"", "1\n7\n", "3 1\n7 8 9\n", "3\n1 2\n3 4\n5 6\n", "2 3\n1 2 3\n"}) {
        EXPECT_EQ(shape(input), "none") << input;
    }
}

TEST(Board, FindsTheRowAndColumnOfAnyItem) {
    using Item = std::function<Json(size_t, size_t, size_t)>;
    const std::vector<Item> shapes{
        [](size_t r, size_t c, size_t) {
            return tuple_of({r, c});
        },
        [](size_t r, size_t c, size_t) {
            return tuple_of({c, r});
        },
        [](size_t r, size_t c, size_t d) {
            return Json{d / 2, c, r};
        },
        [](size_t r, size_t c, size_t d) {
            return tuple_of({d, tuple_of({r, c})});
        },
        [](size_t r, size_t c, size_t) {
            return Json{{"record", {{"x", c}, {"y", r}}}};
        },
        [](size_t r, size_t c, size_t) { return std::to_string(r) + "," + std::to_string(c); },
        [](size_t r, size_t c, size_t d) {
            Json path(d, tuple_of({0, 0}));
            path.push_back(tuple_of({r, c}));
            return path;
        },
        [](size_t r, size_t c, size_t) { return 3 * r + c; }};
    for (const Item& item : shapes) {
        const auto board = search_ring([&](PretendRun& run, const Waiting& waiting) {
            Json items = Json::array();
            for (const auto& [row, col, distance] : waiting) {
                items.push_back(item(row, col, distance));
            }
            run.set("q", {{"queue", items}});
        });
        EXPECT_THAT(states_of(board, "q"), kRingSearch) << item(1, 2, 3);
        EXPECT_THAT(states_of(board, "maze"), IsEmpty());
    }
}

TEST(Board, JoinsTwoQueuesAndLeavesOutOneOfDistances) {
    const auto board = search_ring([](PretendRun& run, const Waiting& waiting) {
        for (const size_t field : {0U, 1U, 2U}) {
            Json items = Json::array();
            for (const auto& item : waiting) {
                items.push_back(item[field]);
            }
            run.set(std::string("q") + "rcd" [field], {
                { "queue", items }
            });
        }
    });
    EXPECT_THAT(states_of(board, "qr, qc"), kRingSearch);
    ASSERT_TRUE(board);
    EXPECT_EQ(board->layers.size(), 2U);
}

TEST(Board, ShowsAnArrayFromItsHeadToItsTail) {
    Json array = filled(12, 2, 0);
    size_t head = 0;
    size_t tail = 0;
    const auto show = [&](PretendRun& run, const Waiting& waiting) {
        if (tail == 0) {
            run.set("head", 0);
        }
        if (waiting.size() < tail - head) {
            run.set("head", ++head);
            return;
        }
        array[tail] = {waiting.back()[0], waiting.back()[1]};
        run.set("q", array);
        run.set("tail", ++tail);
    };
    EXPECT_THAT(states_of(search_ring(show, "q[tail][0] = r; tail++; r = q[head++][0];\n"), "q"),
                kRingSearch);
    head = tail = 0;
    EXPECT_THAT(states_of(search_ring(show), "q"), IsEmpty());
}

TEST(Board, DrawsNothingThatCouldBeReadInTwoWays) {
    PretendRun run(kRingMaze);
    run.set("maze", {"000", "010", "000"});
    run.set("steps", {{0, 1}, {1, 0}});
    run.set("four", {{0, 1}, {1, 0}, {0, -1}, {-1, 0}});
    run.set("q", {{"queue", {tuple_of({0, 0})}}});
    run.set("q", {{"queue", {tuple_of({0, 0}), tuple_of({0, 1})}}});
    Json large = filled(9, 9, 0);
    run.set("counts", large);
    large[4][0] = 1;
    run.set("counts", large);
    ASSERT_TRUE(run.board());
    EXPECT_THAT(run.board()->layers, IsEmpty());

    PretendRun turned("2 2\n0 1\n0 0\n");
    turned.set("maze", {{0, 0}, {1, 0}});
    EXPECT_FALSE(turned.board());
    EXPECT_FALSE(PretendRun(kRingMaze).board());
}

TEST(Board, PlacesALargerArrayFromZeroOrOne) {
    for (const size_t origin : {0U, 1U}) {
        PretendRun run("2 3\n0 1 0\n0 0 0\n");
        Json maze = filled(10, 10, 0);
        run.set("maze", maze);
        run.set("dist", filled(10, 10, 0));
        maze[origin][origin + 1] = 1;
        run.set("maze", maze);
        Json dist = filled(10, 10, -1);
        run.set("dist", dist);
        dist[1][1] = 0;
        run.set("dist", dist);
        maze[origin + 1][origin] = 2;
        run.set("maze", maze);
        ASSERT_TRUE(run.board());
        EXPECT_EQ(run.board()->origin, origin);
        EXPECT_THAT(states_of(run.board(), "dist"), ElementsAre(origin == 0 ? "4=0" : "0=0"));
        EXPECT_THAT(states_of(run.board(), "maze"), ElementsAre("3=2"));
    }
}

TEST(Board, SeesAFillingAndAMarkOnOneLine) {
    PretendRun run("2 3\n0 1 0\n0 1 0\n");
    run.set("maze", {"010", "010"});
    run.set("dist", filled(10, 10, 0));
    Json dist = filled(10, 10, -1);
    dist[0][0] = 0;
    run.set("dist", dist);
    dist[1][0] = 1;
    run.set("dist", dist);
    EXPECT_THAT(states_of(run.board(), "dist"), ElementsAre("0=0", "0=0 3=1"));
}

TEST(Board, LeavesOutATableThatWasRecordedOnlyInPart) {
    for (const size_t recorded : {2U, 3U}) {
        PretendRun run(kRingMaze);
        run.set("maze", {"000", "010", "000"});
        run.most_items = recorded;
        Json dist = filled(3, 3, -1);
        run.set("dist", dist);
        dist[0][0] = 0;
        run.set("dist", dist);
        EXPECT_EQ(states_of(run.board(), "dist").size(), recorded == 3 ? 1U : 0U);
    }
}

TEST(Board, ReadsPaddedFlatAndKeyedTables) {
    PretendRun padded("2 2\n..\n..\n");
    padded.set("rows", {"####", "#..#", "#..#", "####"});
    padded.set("rows", {"####", "#.o#", "#..#", "####"});
    EXPECT_THAT(states_of(padded.board(), "rows"), ElementsAre("1=o"));

    PretendRun flat("2 3\n0 1 0\n0 0 0\n");
    flat.set("maze", {0, 1, 0, 0, 0, 0});
    flat.set("seen", {false, false, false, false, false, false});
    flat.set("seen", {false, false, false, true, false, false});
    flat.set("order", {0, 0, 0, 0, 0, 0});
    flat.set("order", {0, 3, 0, 0, 0, 0});
    flat.set("dist", {{"map", {tuple_of({0, 2}), 0}}});
    flat.set("dist", {{"map", {tuple_of({1, 2}), 1}}});
    EXPECT_THAT(states_of(flat.board(), "seen"), ElementsAre("3=true"));
    EXPECT_THAT(states_of(flat.board(), "order"), IsEmpty());
    EXPECT_THAT(states_of(flat.board(), "dist"), ElementsAre("2=0", "5=1"));
}

TEST(Board, FollowsCallsByTheCellsThatTheirLinesName) {
    PretendRun run(kRingMaze, "\nif (maze[y][x]) return;\n");
    run.set("maze", {{0, 0, 0}, {0, 1, 0}, {0, 0, 0}});
    for (const int x : {0, 1, 2, 3}) {
        run.call("walk", {{"goal", 2}, {"x", x}, {"y", 0}});
        run.line(2);
    }
    run.leave();
    run.line();
    EXPECT_THAT(states_of(run.board(), "walk"),
                ElementsAre("0", "0 1", "0 1 2", "0 1 2 off", "0 1 2"));
    EXPECT_THAT(states_of(run.board(), ""),
                ElementsAre("0=maze[y][x]", "", "1=maze[y][x]", "", "2=maze[y][x]", ""));
}

}  // namespace
}  // namespace judge::report
