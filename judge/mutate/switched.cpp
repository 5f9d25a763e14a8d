#include "mutate/switched.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "base/strings.hpp"

namespace judge::mutate {
namespace {

// In `open`, {0} is the test and {1} the part's own text. In `arm`, {0} is the test, {1} the edited
// text and {2} the part's own. A fork is "fork_open ... fork_middle ... fork_close".
struct SiteForm {
    std::string_view open, arm, close;
    std::string_view fork_open = "({0}?", fork_middle = ":", fork_close = ")";
};

SiteForm form_of_site(Part::Role role, bool is_java) {
    // An edit of another type is then refused on its own line.
    constexpr std::string_view kBesideOwn = "({0}?({1}):({2}))";
    switch (role) {
        case Part::Role::kStatement:
        case Part::Role::kGap:
            return {"{{if(!{0}){{{1}}}else", "{{{1}}}", "}", "{{if({0})", "else", "}"};
        case Part::Role::kCondition:
            return {"(!{0}?!!({1}):", "!!({1})", ")"};
        case Part::Role::kEffect:
            return is_java ? SiteForm{"judgeswitch.Switch.use(!{0}?({1}):", kBesideOwn, ")"}
                           : SiteForm{"(!{0}?(void)({1}):", "(void)({1})", ")"};
        default:
            return {"(!{0}?({1}):", kBesideOwn, ")"};
    }
}

// Where in the text its patches lie. What is inserted in a gap follows the lexeme before it.
std::pair<size_t, size_t> extent_of(const syntax::Code& code, const Part& part) {
    const size_t end = code.end_offset(part.span.end - 1);
    return {part.span.empty() ? end : code.offset(part.span.begin), end};
}

bool lies_in(const syntax::Code& code, const Part& part, const Patch& patch) {
    const auto [begin, end] = extent_of(code, part);
    const bool is_after_statement = patch.offset == end && part.role == Part::Role::kStatement;
    // A gap takes whole statements, and no other text that happens to start there.
    const bool fits = part.role != Part::Role::kGap ||
                      (patch.text.ends_with(';') && !patch.text.starts_with(" else "));
    return begin <= patch.offset && patch.offset + patch.size <= end && !is_after_statement && fits;
}

std::string arm_text(const syntax::Code& code, const Part& part, const Edit& edit) {
    const auto [begin, end] = extent_of(code, part);
    std::vector<Patch> own;
    std::ranges::copy_if(edit.patches, std::back_inserter(own),
                         [&](const Patch& patch) { return lies_in(code, part, patch); });
    std::string text = with_patches(code.source().substr(begin, end - begin), own, begin);
    if (!contains(text, "\n")) {
        return text;
    }
    const std::optional<syntax::Code> lexed = syntax::Code::of(text, code.extension());
    return lexed ? lexed->one_line({0, lexed->size()}) : text;
}

}  // namespace

bool can_switch(const ReadCode& read, const Part& part) {
    const std::string text = read.code.text(part.span);
    return part.role != Part::Role::kFixed && !contains(read.code.one_line(part.span), "\n") &&
           !contains(text, "\n#");
}

std::vector<size_t> parts_changed_by(const ReadCode& read, const Edit& edit) {
    std::vector<size_t> numbers;
    for (const Patch& patch : edit.patches) {
        auto part = std::ranges::lower_bound(read.parts, patch.offset, {}, [&](const Part& other) {
            return extent_of(read.code, other).second;
        });
        while (part != read.parts.end() && !lies_in(read.code, *part, patch) &&
               extent_of(read.code, *part).first <= patch.offset) {
            ++part;
        }
        if (part == read.parts.end() || !lies_in(read.code, *part, patch) ||
            !can_switch(read, *part)) {
            return {};
        }
        numbers.push_back(static_cast<size_t>(part - read.parts.begin()));
    }
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return numbers;
}

SwitchedText switched_text(const ReadCode& read, const std::map<size_t, SwitchSite>& sites) {
    const syntax::Code& code = read.code;
    const bool is_java = code.dialect() == syntax::CodeDialect::kJava;
    const std::string_view prefix = is_java ? "judgeswitch.Switch." : "judge_";
    SwitchedText result{.lines = {{}}};
    const auto write = [&](std::string_view text, SwitchedText::Origin origin) {
        // Many trials share one Java process.
        result.text += is_java ? replace_all(text, "System.exit", "judgeswitch.Switch.exit")
                               : std::string(text);
        result.text += '\n';
        result.lines.insert(result.lines.end(),
                            static_cast<size_t>(std::ranges::count(text, '\n')) + 1, origin);
    };
    size_t done = 0;
    for (const auto& entry : sites) {
        const size_t number = entry.first;
        const SwitchSite& site = entry.second;
        const Part& part = read.parts[number];
        const auto [begin, end] = extent_of(code, part);
        const SiteForm form = form_of_site(part.role, is_java);
        const std::string original = code.one_line(part.span);
        write(code.source().substr(done, begin - done), {});
        write(fmt::format(fmt::runtime(form.open), fmt::format("{}at({})", prefix, site.number),
                          original),
              {number});
        const std::vector<std::pair<size_t, const Edit*>> edits(site.edits.begin(),
                                                                site.edits.end());
        // As a balanced tree: on a chain of hundreds, GCC takes seconds and gigabytes.
        const std::function<void(size_t, size_t)> write_arms = [&](size_t from, size_t to) {
            const size_t middle = (from + to) / 2;
            if (from == to) {
                write(fmt::format(fmt::runtime(form.arm), "0==1", original, original), {number});
            } else if (from + 1 == to) {
                const auto [edit_number, edit] = edits[from];
                write(fmt::format(fmt::runtime(form.arm),
                                  fmt::format("{}edit=={}", prefix, edit_number),
                                  arm_text(code, part, *edit), original),
                      {number, edit_number});
            } else {
                write(fmt::format(fmt::runtime(form.fork_open),
                                  fmt::format("{}edit<{}", prefix, edits[middle].first)),
                      {number});
                write_arms(from, middle);
                write(form.fork_middle, {number});
                write_arms(middle, to);
                write(form.fork_close, {number});
            }
        };
        write_arms(0, edits.size());
        write(form.close, {number});
        done = end;
    }
    write(code.source().substr(done), {});
    return result;
}

}  // namespace judge::mutate
