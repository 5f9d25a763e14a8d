#include "report/board/histories.hpp"

#include <algorithm>

#include "report/board/shapes.hpp"
#include "report/board/subscripts.hpp"

namespace judge::report {
namespace {

using explain::Object;
using explain::Value;

// Of a deep stack, only the variables of so many calls at each end are followed.
constexpr size_t kCallsAtEachEnd = 4;
constexpr size_t kMostFollowed = 200;

using NamedValues = std::vector<std::pair<std::string_view, const Value*>>;

class ListWriter {
public:
    ListHistory history;

    void write(size_t step, const ListShape& shape) {
        std::vector<Layer::Entry> next;
        for (size_t at = 0; at < shape.items.size(); ++at) {
            next.push_back(
                {number_of(shape.items[at]), shape.texts.empty() ? "" : shape.texts[at]});
        }
        const auto kept = static_cast<size_t>(std::ranges::mismatch(now_, next).in1 - now_.begin());
        if (kept == now_.size() && kept == next.size()) {
            return;
        }
        const bool is_at_front = is_tail_of(now_, next) || is_tail_of(next, now_);
        history.has_jumped |=
            !is_at_front && now_.size() + next.size() > 2 * kept + 1 && !next.empty();
        splice(step, kept, {next.begin() + static_cast<long>(kept), next.end()});
    }

    void splice(size_t step, size_t kept, std::vector<Layer::Entry> entries) {
        std::map<size_t, int> balance;
        for (size_t at = kept; at < now_.size(); ++at) {
            --balance[now_[at].cell];
        }
        history.resizings +=
            now_.size() != kept + entries.size() && kept + entries.size() > 0 && !now_.empty() ? 1
                                                                                               : 0;
        now_.resize(kept);
        for (const Layer::Entry& entry : entries) {
            ++balance[entry.cell];
            now_.push_back(entry);
        }
        history.longest = std::max(history.longest, now_.size());
        history.changes.push_back({step, kept, std::move(entries)});
        for (const auto& [item, count] : balance) {
            if (count != 0) {
                (count > 0 ? history.changes.back().came : history.changes.back().went)
                    .push_back(item);
            }
        }
    }

    size_t number_of(const ItemNumbers& item) {
        const auto [known, is_new] = numbers_.try_emplace(item, history.items.size());
        if (is_new) {
            history.items.push_back(item);
        }
        return known->second;
    }

    size_t size() const { return now_.size(); }

private:
    static bool is_tail_of(const std::vector<Layer::Entry>& tail,
                           const std::vector<Layer::Entry>& whole) {
        return tail.size() + 1 == whole.size() &&
               std::equal(tail.begin(), tail.end(), whole.begin() + 1);
    }

    std::map<ItemNumbers, size_t> numbers_;
    std::vector<Layer::Entry> now_;
};

// The place of the one text that differs from three or more equal ones. Empty texts do not count.
std::optional<size_t> odd_one_among(const std::vector<std::string>& texts) {
    std::map<std::string_view, std::vector<size_t>> places;
    for (size_t at = 0; at < texts.size() && places.size() <= 2; ++at) {
        if (!texts[at].empty()) {
            places[texts[at]].push_back(at);
        }
    }
    if (places.size() != 2) {
        return std::nullopt;
    }
    const auto [few, many] =
        std::minmax({places.begin()->second, places.rbegin()->second},
                    [](const auto& one, const auto& other) { return one.size() < other.size(); });
    return few.size() == 1 && many.size() >= 3 ? std::optional(few.front()) : std::nullopt;
}

class TableWriter {
public:
    TableHistory history;

    // One line may fill a table and also mark a cell. That is written as two changes.
    void write_filled_first(size_t step, std::optional<TableShape> shape) {
        const std::optional<size_t> odd = shape ? odd_one_among(shape->corner) : std::nullopt;
        if (odd) {
            TableShape filled = *shape;
            const auto usual = std::ranges::find_if(shape->corner, [&](const std::string& text) {
                return !text.empty() && text != shape->corner[*odd];
            });
            filled.corner[*odd] = *usual;
            if (std::ranges::count(now_.corner, *usual) == 0) {
                write(step, std::move(filled));
            }
        }
        write(step, std::move(shape));
    }

    void write(size_t step, std::optional<TableShape> shape) {
        TableHistory::Change change{step, shape.has_value()};
        if (shape) {
            history.has_grown |= exists_ && shape->height > now_.height;
            history.has_shrunk |= exists_ && shape->height < now_.height;
            history.height = std::max(history.height, shape->height);
            history.width = std::max(history.width, shape->width);
            history.flat_size = shape->flat_size;
            history.is_cut |= shape->is_cut;
            now_.corner.resize(shape->corner.size());
            for (size_t at = 0; at < now_.corner.size(); ++at) {
                if (shape->corner[at] != now_.corner[at]) {
                    change.entries.push_back({at, shape->corner[at]});
                }
            }
            now_ = std::move(*shape);
        }
        if (std::exchange(exists_, change.exists) != change.exists || !change.entries.empty()) {
            history.changes.push_back(std::move(change));
        }
    }

private:
    TableShape now_;
    bool exists_ = false;
};

// One name, through all the calls of its function.
struct Followed {
    size_t number = 0;
    size_t last_step = 0;
    Value value;
    std::set<explain::ObjectId> objects_read;
    std::optional<ListShape> shape;
    std::pair<size_t, size_t> in_use;
    bool is_new = false;  // in this step
    TableWriter table;
    ListWriter list;
    ListWriter paired;  // with the one that is declared before it
};

class Historian {
public:
    Historian(const explain::Trace& trace, const InputGrid& grid)
        : grid_(grid), replay_(trace), subscripts_(subscripts_in(trace.files)) {}

    Histories run() {
        while (replay_.next()) {
            follow_calls();
            follow_variables();
            note_mentions();
        }
        found_.tables.resize(followed_.size());
        std::vector<Followed*> in_order(followed_.size());
        for (auto& [key, followed] : followed_) {
            in_order[followed.number] = &followed;
        }
        for (Followed* followed : in_order) {
            found_.tables[followed->number] = std::move(followed->table.history);
            found_.lists.push_back(std::move(followed->list.history));
            found_.lists.push_back(std::move(followed->paired.history));
        }
        for (auto& [function, calls] : functions_) {
            found_.lists.push_back(std::move(calls.history));
        }
        return std::move(found_);
    }

private:
    void follow_calls() {
        const std::vector<size_t> stack = replay_.stack();
        const auto same = std::ranges::mismatch(stack_, stack).in1 - stack_.begin();
        for (; std::ssize(stack_) > same; stack_.pop_back()) {
            ListWriter& calls = functions_[replay_.trace().calls[stack_.back()].function];
            calls.splice(replay_.number(), calls.size() - 1, {});
        }
        while (stack_.size() < stack.size()) {
            stack_.push_back(stack[stack_.size()]);
            ItemNumbers arguments;
            for (const auto& variable : replay_.variables(stack_.back())) {
                ShapeReader(replay_, grid_)
                    .add_numbers(variable.value, "", variable.name, arguments);
            }
            const std::string& function = replay_.trace().calls[stack_.back()].function;
            ListWriter& calls = functions_[function];
            calls.history.name = function;
            calls.history.kind = Layer::Kind::kCalls;
            calls.splice(replay_.number(), calls.size(), {{calls.number_of(arguments)}});
        }
    }

    // An object goes by the outermost of its names. A recursive function's name is its innermost.
    void follow_variables() {
        owners_.clear();
        follow_scope(std::nullopt, "");
        std::map<std::string_view, size_t> innermost;
        std::vector<size_t> calls;
        for (size_t depth = 0; depth < stack_.size(); ++depth) {
            if (depth < kCallsAtEachEnd || depth + kCallsAtEachEnd >= stack_.size()) {
                calls.push_back(stack_[depth]);
                innermost[replay_.trace().calls[calls.back()].function] = calls.back();
            }
        }
        for (const size_t call : calls) {
            const std::string& function = replay_.trace().calls[call].function;
            if (innermost[function] == call) {
                follow_scope(call, function);
            }
        }
        for (auto& [key, followed] : followed_) {
            if (followed.last_step != replay_.number() && followed.value != Value()) {
                followed.value = {};
                followed.table.write(replay_.number(), std::nullopt);
                followed.list.write(replay_.number(), {});
                followed.paired.write(replay_.number(), {});
            }
        }
    }

    void follow_scope(std::optional<size_t> call, const std::string& function) {
        NamedValues variables;
        for (const auto& variable : replay_.variables(call)) {
            variables.emplace_back(variable.name, &variable.value);
        }
        follow_all(variables, function, "");
    }

    void follow_all(const NamedValues& values, const std::string& function,
                    const std::string& prefix) {
        const Followed* before = nullptr;
        for (const auto& [name, value] : values) {
            const Object* object = replay_.object(*value);
            if ((object == nullptr && value->kind != Value::Kind::kText) ||
                (object != nullptr && owners_.contains(value->object))) {
                continue;
            }
            const std::string whole_name = prefix + std::string(name);
            Followed* followed = follow(function, whole_name, *value, part_in_use(name, values));
            if (followed == nullptr) {
                continue;
            }
            if (before != nullptr) {
                pair_up(*before, *followed);
            }
            before = followed;
            if (object != nullptr) {
                owners_[value->object] = followed->number;
            }
            if (object != nullptr && object->kind == Object::Kind::kRecord && prefix.empty()) {
                follow_all(fields_of(*object), function, whole_name + ".");
            }
        }
    }

    static NamedValues fields_of(const Object& record) {
        NamedValues fields;
        for (size_t at = 0; at < record.names.size(); ++at) {
            fields.emplace_back(record.names[at], &record.items[at]);
        }
        return fields;
    }

    // The head and the tail of an array that is used as a queue or a stack.
    struct Ends {
        std::optional<size_t> head;
        std::optional<size_t> tail;
    };

    Ends part_in_use(std::string_view array, const NamedValues& beside) const {
        const auto ends = subscripts_.ends.find(std::string(array));
        const auto first_of = [&](const std::vector<std::string>& names) -> std::optional<size_t> {
            for (const std::string& name : names) {
                const auto found = std::ranges::find(beside, name, &NamedValues::value_type::first);
                const Value* value = found != beside.end() ? found->second : value_at({name});
                const auto number = value != nullptr ? whole_number(*value) : std::nullopt;
                if (number >= 0) {
                    return *number;
                }
            }
            return std::nullopt;
        };
        if (ends == subscripts_.ends.end() || ends->second.tails.empty()) {
            return {};
        }
        std::vector<std::string> heads = ends->second.heads;
        std::erase_if(heads, [&](const std::string& name) {
            return std::ranges::count(ends->second.tails, name) != 0;
        });
        return {first_of(heads), first_of(ends->second.tails).value_or(0)};
    }

    Followed* follow(const std::string& function, const std::string& name, const Value& value,
                     const Ends& ends) {
        if (followed_.size() == kMostFollowed && !followed_.contains({function, name})) {
            return nullptr;
        }
        Followed& followed =
            followed_.try_emplace({function, name}, Followed{followed_.size()}).first->second;
        followed.last_step = replay_.number();
        const std::pair<size_t, size_t> in_use(ends.head.value_or(0), ends.tail.value_or(SIZE_MAX));
        followed.is_new = followed.value != value || followed.in_use != in_use ||
                          std::ranges::any_of(replay_.step().objects, [&](const auto& changed) {
                              return followed.objects_read.contains(changed.first);
                          });
        if (!followed.is_new) {
            return &followed;
        }
        ShapeReader reader(replay_, grid_);
        followed.value = value;
        followed.in_use = in_use;
        followed.table.history.name = name;
        if (input_has_odd_cell_) {  // then such a table may be a copy of it
            followed.table.write(replay_.number(), reader.table(value));
        } else {
            followed.table.write_filled_first(replay_.number(), reader.table(value));
        }
        followed.shape = reader.list(value);
        followed.objects_read = reader.objects_read();
        ListHistory& history = followed.list.history;
        history.name = name;
        history.table = followed.number;
        if (followed.shape) {
            ListShape& shape = *followed.shape;
            if (ends.tail && shape.kind == Layer::Kind::kList && !shape.is_chain) {
                shape.items.resize(std::min(shape.items.size(), in_use.second));
                const auto gone = static_cast<long>(std::min(shape.items.size(), in_use.first));
                shape.items.erase(shape.items.begin(), shape.items.begin() + gone);
                history.is_guess = true;
                // A head that comes late is the counter of a loop that prints.
                shape.kind = ends.head < ends.tail && ends.head && history.longest <= 1
                                 ? Layer::Kind::kQueue
                                 : history.kind;
            }
            history.kind = shape.kind;
            history.is_chain = shape.is_chain;
        }
        followed.list.write(replay_.number(), followed.shape.value_or(ListShape()));
        return &followed;
    }

    // Rows in one collection and columns in the next. One is ahead of the other for a step.
    void pair_up(const Followed& first, Followed& second) const {
        if (!first.shape || !second.shape || (!first.is_new && !second.is_new) ||
            first.shape->items.size() != second.shape->items.size()) {
            return;
        }
        ListShape both;
        for (size_t at = 0; at < first.shape->items.size(); ++at) {
            const ItemNumbers& left = first.shape->items[at];
            const ItemNumbers& right = second.shape->items[at];
            if (left.empty() || right.empty() || !left[0].owner.empty() ||
                !right[0].owner.empty()) {
                return;
            }
            both.items.push_back({{"pair", first.list.history.name, left[0].value},
                                  {"pair", second.list.history.name, right[0].value}});
        }
        ListHistory& history = second.paired.history;
        history.name = first.list.history.name + ", " + second.list.history.name;
        history.kind = second.list.history.kind;
        history.is_guess = true;
        second.paired.write(replay_.number(), both);
    }

    const Value* field_of(const Value* value, const std::string& name) const {
        const Object* record = value != nullptr ? replay_.object(*value) : nullptr;
        if (record == nullptr) {
            return nullptr;
        }
        const auto at =
            static_cast<size_t>(std::ranges::find(record->names, name) - record->names.begin());
        if (at < record->names.size()) {
            return &record->items[at];
        }
        const bool is_pair = record->kind == Object::Kind::kTuple && record->items.size() == 2;
        return is_pair && (name == "first" || name == "second")
                   ? &record->items[name == "first" ? 0 : 1]
                   : nullptr;
    }

    const Value* value_at(const FieldPath& path) const {
        const Value* value = nullptr;
        const Value* self = nullptr;
        for (const auto* variable : replay_.visible()) {
            value = variable->name == path.front() ? &variable->value : value;
            self = variable->name == "this" ? &variable->value : self;
        }
        value = value != nullptr ? value : field_of(self, path.front());
        for (size_t at = 1; at < path.size(); ++at) {
            value = field_of(value, path[at]);
        }
        return value;
    }

    void note_mentions() {
        const explain::Step& step = replay_.step();
        const auto on_line = subscripts_.cells.find(step.place);
        if (on_line == subscripts_.cells.end() || step.kind != explain::Step::Kind::kLine) {
            return;
        }
        // If the line sets it, there is no telling which value the subscript had.
        const auto index = [&](const FieldPath& path) {
            const Value* value = value_at(path);
            const bool is_set =
                std::ranges::count(step.writes, path[0], &explain::Step::Write::name) != 0;
            return value == nullptr || is_set ? std::nullopt : whole_number(*value);
        };
        for (const CellSubscript& cell : on_line->second) {
            const Value* table = value_at(cell.table);
            const auto row = index(cell.row);
            const auto col = index(cell.col);
            if (table != nullptr && row && col && replay_.object(*table) != nullptr &&
                owners_.contains(table->object)) {
                found_.mentions.push_back(
                    {replay_.number(), owners_[table->object], *row, *col, cell.text});
            }
        }
    }

    const InputGrid& grid_;
    const bool input_has_odd_cell_ = odd_one_among(grid_.cells).has_value();
    explain::Replay replay_;
    Subscripts subscripts_;
    std::vector<size_t> stack_;
    std::map<std::string, ListWriter> functions_;
    std::map<std::pair<std::string, std::string>, Followed> followed_;
    std::map<explain::ObjectId, size_t> owners_;  // in this step
    Histories found_;
};

}  // namespace

Histories histories_of(const explain::Trace& trace, const InputGrid& grid) {
    return Historian(trace, grid).run();
}

}  // namespace judge::report
