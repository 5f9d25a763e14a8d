#include "report/board/subscripts.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "syntax/lexer.hpp"

namespace judge::report {
namespace {

class SubscriptScanner {
public:
    SubscriptScanner(const explain::TracedFile& file, size_t number)
        : source_(file.text),
          file_(number),
          lexemes_(syntax::lex(source_, std::filesystem::path(file.name).extension().string())) {
        for (size_t at = 0; at < lexemes_.size(); ++at) {
            if (text(at + 1) == "++" || text(at + 1) == "+=" ||
                (at > 0 && text(at - 1) == "++" && (at < 2 || text(at - 2) != "["))) {
                counters_.insert(text(at));
            }
        }
    }

    void add_to(Subscripts& found) const {
        size_t line = 1;
        const char* counted = source_.data();
        for (size_t at = 0; at < lexemes_.size();) {
            const char* start = text(at).data();
            line += static_cast<size_t>(std::count(std::exchange(counted, start), start, '\n'));
            const FieldPath array = take_path(at);
            if (array.empty()) {
                ++at;
            } else if (text(at) == "[") {
                add_cell(array, start, at, found.cells[{file_, line}]);
                add_end(at, found.ends[array.back()]);
            }
        }
    }

private:
    std::string_view text(size_t at) const { return at < lexemes_.size() ? lexemes_[at].text : ""; }

    bool is_word(size_t at) const {
        return at < lexemes_.size() && lexemes_[at].kind == syntax::Lexeme::Kind::kWord;
    }

    FieldPath take_path(size_t& at) const {
        FieldPath path;
        while (is_word(at)) {
            path.emplace_back(text(at++));
            if ((text(at) != "." && text(at) != "->") || !is_word(at + 1)) {
                break;
            }
            ++at;
        }
        return path;
    }

    void add_cell(const FieldPath& table, const char* start, size_t at,
                  std::vector<CellSubscript>& cells) const {
        const FieldPath row = take_path(++at);
        if (row.empty() || text(at) != "]" || text(at + 1) != "[") {
            return;
        }
        at += 2;
        const FieldPath col = take_path(at);
        if (!col.empty() && text(at) == "]") {
            cells.push_back({std::string(start, text(at).data() + 1), table, row, col});
        }
    }

    void add_end(size_t at, ArrayEnds& ends) const {
        const std::string_view index = text(++at);
        at += text(at + 1) == "++" ? 2 : 1;
        if (!counters_.contains(index) || text(at++) != "]") {
            return;
        }
        at += text(at) == "." ? 2 : text(at) == "[" ? 3 : 0;
        (text(at) == "=" ? ends.tails : ends.heads).emplace_back(index);
    }

    std::string_view source_;
    size_t file_;
    std::vector<syntax::Lexeme> lexemes_;
    std::set<std::string_view> counters_;
};

}  // namespace

Subscripts subscripts_in(const std::vector<explain::TracedFile>& files) {
    Subscripts found;
    for (size_t file = 0; file < files.size(); ++file) {
        SubscriptScanner(files[file], file).add_to(found);
    }
    return found;
}

}  // namespace judge::report
