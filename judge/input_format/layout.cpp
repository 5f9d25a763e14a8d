#include "input_format/layout.hpp"

#include <map>

#include "input_format/reading.hpp"

namespace judge::input_format {
namespace {

// What a token's size can hold.
constexpr Bytes kLargestLaidOut = 16 * kMiB - 1;
constexpr size_t kMostTokens = 3'000'000;

class Surveyor : public Listener {
public:
    explicit Surveyor(Layout& layout) : layout_(layout) {}

    void on_value(const Value& value) override {
        // Masked to show the compiler what the limits ensure.
        layout_.tokens.push_back({value.number, offset_of(value.text.data()),
                                  static_cast<std::uint32_t>(value.text.size()) & 0xFFFFFFU,
                                  static_cast<std::uint32_t>(value.field) & 0xFFU});
    }

    void on_item(const Count& count, size_t position, const char* start) override {
        if (position == 0) {
            open_runs_[&count] = layout_.runs.size();
            layout_.runs.push_back({count});
        }
        layout_.runs[open_runs_[&count]].starts.push_back(offset_of(start));
    }

private:
    std::uint32_t offset_of(const char* place) const {
        return static_cast<std::uint32_t>(place - layout_.text.data());
    }

    Layout& layout_;
    std::map<const Count*, size_t> open_runs_;
};

}  // namespace

std::span<const Token> Layout::scope_of(const Token& token) const {
    const Token* end = tokens.data() + tokens.size();
    return {&token, std::find_if(&token + 1, end,
                                 [&](const Token& next) { return next.field == token.field; })};
}

std::string Layout::rewritten(std::span<const Cut> cuts, const Change& change) const {
    std::string result;
    size_t done = 0;
    const auto copy_up_to = [&](size_t end) {
        result.append(text, done, std::max(end, done) - done);
        done = std::max(done, end);
    };
    const auto cut_up_to = [&](size_t offset) {
        for (; !cuts.empty() && cuts.front().begin <= offset; cuts = cuts.subspan(1)) {
            const bool is_within_another = cuts.front().begin < done;
            copy_up_to(cuts.front().begin);
            done = std::max(done, cuts.front().end);
            if (const std::optional<std::string_view> replacement = cuts.front().replacement) {
                result += is_within_another ? "" : *replacement;
                continue;
            }
            // A list's items have their blanks in front, but for one that starts its line.
            const bool was_first = text[cuts.front().begin] != ' ' && text[done - 1] != '\n';
            done += was_first && text[done] == ' ' ? 1U : 0U;
        }
    };
    for (const Token& token : tokens) {
        cut_up_to(token.offset);
        if (const auto changed = token.offset >= done ? change(token) : std::nullopt) {
            copy_up_to(token.offset);
            result += *changed;
            done += token.size;
        }
    }
    cut_up_to(text.size());
    copy_up_to(text.size());
    return result;
}

std::optional<Layout> lay_out(const Format& format, std::string text) {
    const size_t words = text.size() <= kLargestLaidOut ? count_words(text) : SIZE_MAX;
    if (words > kMostTokens) {
        return std::nullopt;
    }
    Layout layout{std::move(text)};
    layout.tokens.reserve(words + kMaxFields);
    Surveyor surveyor(layout);
    if (read(format, layout.text, surveyor)) {
        return std::nullopt;
    }
    // An open repeat's tally comes late, and belongs before its first row.
    const auto place = [](const Token& token) { return std::pair(token.offset, token.size != 0); };
    if (!std::ranges::is_sorted(layout.tokens, {}, place)) {
        std::ranges::stable_sort(layout.tokens, {}, place);
    }
    return layout;
}

std::vector<std::string> cases_apart(const Format& format, std::string input, size_t most) {
    const auto repeat = std::ranges::find(format.items.rbegin(), format.items.rend(),
                                          Item::Kind::kRepeat, &Item::kind);
    const std::optional<Layout> layout = lay_out(format, std::move(input));
    if (repeat == format.items.rend() || !layout) {
        return {};
    }
    const FieldId count = repeat->count.field;
    const auto is_counted = [&](const Run& run) { return run.count.field == count; };
    if (std::ranges::count_if(layout->runs, is_counted) != 1 || repeat->count.of(1) != 1) {
        return {};
    }
    const std::vector<std::uint32_t>& starts =
        std::ranges::find_if(layout->runs, is_counted)->starts;
    std::vector<std::string> cases;
    for (size_t row = 0; row + 1 < starts.size() && starts.size() <= most + 1; ++row) {
        std::vector<Cut> cuts{{starts.front(), starts[row]}, {starts[row + 1], starts.back()}};
        std::erase_if(cuts, [](const Cut& cut) { return cut.begin == cut.end; });
        cases.push_back(layout->rewritten(cuts, [&](const Token& token) {
            return token.field == count && token.size != 0 ? std::optional<std::string>("1")
                                                           : std::nullopt;
        }));
    }
    return cases;
}

}  // namespace judge::input_format
