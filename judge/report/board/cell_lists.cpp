#include "report/board/cell_lists.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "base/strings.hpp"

namespace judge::report {
namespace {

constexpr size_t kStepsToTouch = 4;
// Fewer could match by chance.
constexpr size_t kLeastMatchesOfGuess = 3;

struct CellPlace {
    long row = 0;
    long col = 0;

    auto operator<=>(const CellPlace&) const = default;  // NOLINT(modernize-use-nullptr)
};

// Of the times that an item came, or that one went.
struct Matches {
    size_t times = 0;
    size_t touched = 0;  // the program touched its cell just then
    size_t score = 0;    // the nearer in time, the more

    // The first cell of a search is often put in by hand.
    bool suffice(bool is_guess) const {
        return is_guess ? touched >= kLeastMatchesOfGuess && touched + 1 + times / 10 >= times
                        : touched > 0 && 2 * touched >= times;
    }
};

// One way to take a list's items for cells.
struct CellReading {
    std::string owner;
    std::string row_name;
    std::string col_name;
    std::vector<std::optional<CellPlace>> places;  // of each item
    bool is_inside = true;                         // none is even just off the grid
    Matches arrivals;
    Matches departures;

    size_t score() const { return arrivals.score + departures.score; }

    bool is_code() const { return owner == kPlainCode || owner == kPaddedCode; }
    std::string key() const { return owner + " " + row_name + " " + col_name; }

    bool is_named_so() const {
        const std::string row = to_lower(row_name);
        return (row == "r" && to_lower(col_name) == "c") ||
               (contains(row, "row") && contains(to_lower(col_name), "col"));
    }
};

std::optional<long> number_named(const ItemNumbers& item, const std::string& owner,
                                 const std::string& name) {
    const auto found = std::ranges::find_if(
        item, [&](const NumberField& field) { return field.owner == owner && field.name == name; });
    return found == item.end() ? std::nullopt : std::optional(found->value);
}

bool are_neighbours(const CellPlace& one, const CellPlace& other) {
    return std::abs(one.row - other.row) + std::abs(one.col - other.col) == 1;
}

// As the cells of any search are, and a list of directions is not.
bool is_connected(const CellReading& reading) {
    std::set<CellPlace> left;
    for (const auto& place : reading.places) {
        if (place) {
            left.insert(*place);
        }
    }
    for (std::vector<CellPlace> open{*left.begin()}; !open.empty();) {
        const auto [row, col] = open.back();
        open.pop_back();
        if (left.erase({row, col}) != 0) {
            open.insert(open.end(),
                        {{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}});
        }
    }
    return left.empty();
}

class ListJudge {
public:
    ListJudge(const InputGrid& grid, const GridTables& tables, const ListHistory& list)
        : grid_(grid), tables_(tables), list_(list) {
        const bool is_lone = list.kind == Layer::Kind::kCalls || list.is_chain;
        if (list.items.empty() || (is_lone && list.longest < 2) ||
            (list.is_chain && list.has_jumped)) {
            return;
        }
        const ItemNumbers& item = *std::ranges::max_element(list.items, {}, &ItemNumbers::size);
        for (size_t at = 1; at < item.size(); ++at) {
            if (item[at - 1].owner == item[at].owner) {
                consider({item[at].owner, item[at - 1].name, item[at].name});
                consider({item[at].owner, item[at].name, item[at - 1].name});
            }
        }
    }

    // By its own evidence.
    const CellReading* proven() const {
        std::vector<const CellReading*> best;
        for (const CellReading& reading : readings_) {
            if (!is_borne_out(reading) || (!best.empty() && reading.score() < best[0]->score())) {
                continue;
            }
            if (!best.empty() && reading.score() > best[0]->score()) {
                best.clear();
            }
            best.push_back(&reading);
        }
        return sole(best);
    }

    // With no touches to go by: as the program's other lists are read, or the only way it can be.
    const CellReading* likely(const std::set<std::string>& proven_keys) const {
        if (list_.is_guess || list_.is_chain) {
            return nullptr;
        }
        std::vector<const CellReading*> possible;
        std::vector<const CellReading*> as_others;
        for (const CellReading& reading : readings_) {
            if (reading.is_inside && is_connected(reading) && is_lively(reading)) {
                if (proven_keys.contains(reading.key())) {
                    as_others.push_back(&reading);
                }
                if (!reading.is_code()) {
                    possible.push_back(&reading);
                }
            }
        }
        return sole(as_others.empty() ? possible : as_others);
    }

    Layer layer(const CellReading& reading) const {
        Layer layer{list_.kind, list_.name};
        std::vector<Layer::Entry> now;
        for (const ListHistory::Change& change : list_.changes) {
            Layer::Change drawn{change.step, change.kept, change.entries};
            for (Layer::Entry& entry : drawn.entries) {
                const auto& place = reading.places[entry.cell];
                entry.cell = place ? cell_of(grid_, tables_.origin, place->row, place->col)
                                   : Layer::kOffGrid;
            }
            if (list_.kind == Layer::Kind::kTable) {
                drawn = change_of_table(now, drawn);
            }
            layer.changes.push_back(std::move(drawn));
        }
        return layer;
    }

private:
    // A map is drawn as a table, so what left it has to be wiped.
    static Layer::Change change_of_table(std::vector<Layer::Entry>& now,
                                         const Layer::Change& change) {
        std::map<size_t, std::string> texts;
        for (size_t at = change.kept; at < now.size(); ++at) {
            texts[now[at].cell] = "";
        }
        now.resize(change.kept);
        for (const Layer::Entry& entry : change.entries) {
            texts[entry.cell] = entry.text;
            now.push_back(entry);
        }
        texts.erase(Layer::kOffGrid);
        Layer::Change result{change.step};
        for (const auto& [cell, text] : texts) {
            result.entries.push_back({cell, text});
        }
        return result;
    }

    static const CellReading* sole(std::vector<const CellReading*> readings) {
        if (std::ranges::any_of(readings, &CellReading::is_named_so)) {
            std::erase_if(readings, [](const CellReading* one) { return !one->is_named_so(); });
        }
        const auto differs = [&](const CellReading* one) {
            return one->places != readings[0]->places;
        };
        return readings.empty() || std::ranges::any_of(readings, differs) ? nullptr : readings[0];
    }

    // It grows or shrinks, or else it is a path. A fixed array or a constant is neither.
    bool is_lively(const CellReading& reading) const {
        if (list_.kind != Layer::Kind::kList || list_.resizings > 0) {
            return true;
        }
        return std::ranges::all_of(list_.changes, [&](const ListHistory::Change& change) {
            const auto breaks = [&](const Layer::Entry& one, const Layer::Entry& next) {
                const auto& from = reading.places[one.cell];
                const auto& to = reading.places[next.cell];
                return !from || !to || !are_neighbours(*from, *to);
            };
            return change.kept == 0 &&
                   std::ranges::adjacent_find(change.entries, breaks) == change.entries.end();
        });
    }

    bool is_borne_out(const CellReading& reading) const {
        const bool is_guess = list_.is_guess || reading.is_code();
        return (reading.arrivals.suffice(is_guess) || reading.departures.suffice(is_guess)) &&
               is_lively(reading);
    }

    void consider(CellReading reading) {
        const auto origin = static_cast<long>(tables_.origin);
        if (reading.is_code() &&
            (reading.row_name != "row" || (reading.owner == kPaddedCode) != (origin == 1))) {
            return;
        }
        size_t known = 0;
        for (const ItemNumbers& item : list_.items) {
            const auto row = number_named(item, reading.owner, reading.row_name);
            const auto col = number_named(item, reading.owner, reading.col_name);
            reading.places.push_back(row && col ? std::optional(CellPlace{*row, *col})
                                                : std::nullopt);
            if (!row || !col) {
                continue;
            }
            // A search may step one cell past an edge before it looks.
            if (std::min(*row, *col) < origin - 1 ||
                *row > origin + static_cast<long>(grid_.rows) ||
                *col > origin + static_cast<long>(grid_.cols)) {
                return;
            }
            ++known;
            reading.is_inside &= cell_of(grid_, tables_.origin, *row, *col) != Layer::kOffGrid;
        }
        if (2 * known > list_.items.size()) {
            for (const ListHistory::Change& change : list_.changes) {
                count_matches(reading, change.step, change.came, reading.arrivals);
                count_matches(reading, change.step, change.went, reading.departures);
            }
            readings_.push_back(std::move(reading));
        }
    }

    // Many items at once say nothing of any one.
    void count_matches(const CellReading& reading, size_t step, const std::vector<size_t>& items,
                       Matches& matches) const {
        const auto place = items.size() == 1 ? reading.places[items.front()] : std::nullopt;
        if (!place || cell_of(grid_, tables_.origin, place->row, place->col) == Layer::kOffGrid) {
            return;
        }
        size_t nearness = 0;
        auto touch = std::ranges::lower_bound(tables_.touches, step - std::min(step, kStepsToTouch),
                                              {}, &Touch::step);
        for (; touch != tables_.touches.end() && touch->step <= step + kStepsToTouch; ++touch) {
            const size_t apart = std::max(touch->step, step) - std::min(touch->step, step);
            if (*place == CellPlace{touch->row, touch->col}) {
                nearness = std::max(nearness, kStepsToTouch + 1 - apart);
            }
        }
        ++matches.times;
        matches.touched += nearness != 0 ? 1 : 0;
        matches.score += nearness;
    }

    const InputGrid& grid_;
    const GridTables& tables_;
    const ListHistory& list_;
    std::vector<CellReading> readings_;
};

}  // namespace

std::vector<Layer> cell_lists_on(const InputGrid& grid, const std::vector<ListHistory>& lists,
                                 const GridTables& tables) {
    std::vector<ListJudge> judges;
    std::set<std::string> proven_keys;
    for (const ListHistory& list : lists) {
        if (const CellReading* reading = judges.emplace_back(grid, tables, list).proven()) {
            proven_keys.insert(reading->key());
        }
    }
    std::vector<Layer> layers;
    for (const ListJudge& judge : judges) {
        const CellReading* reading = judge.proven();
        if (reading = reading != nullptr ? reading : judge.likely(proven_keys);
            reading != nullptr) {
            layers.push_back(judge.layer(*reading));
        }
    }
    return layers;
}

}  // namespace judge::report
