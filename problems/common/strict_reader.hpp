// Reads a test's input line by line, and allows exactly one way to write it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "characters.hpp"
#include "wording.hpp"

namespace maze {

// A wording with its values filled in.
struct Words {
    std::string en;
    std::string zh;

    // A number or a quotation reads the same in both languages.
    Words(const std::string& same) : en(same), zh(same) {}
    Words(int number) : Words(std::to_string(number)) {}
    Words(std::string_view english, std::string_view chinese,
          const std::vector<Words>& values = {}) {
        std::vector<std::string> in_english;
        std::vector<std::string> in_chinese;
        for (const Words& value : values) {
            in_english.push_back(value.en);
            in_chinese.push_back(value.zh);
        }
        en = fill_in(english, in_english);
        zh = fill_in(chinese, in_chinese);
    }
};

struct InputError {
    int line = 0;
    Words expected;
    Words found;

    Words words() const {
        return {"line {0}: expected {1}, found {2}",
                "第 {0} 行：应为：{1}；实为：{2}",
                {line, expected, found}};
    }
    std::string text() const { return words().en; }
};

class StrictReader {
public:
    explicit StrictReader(std::string_view text) : rest_(text) {}

    // The next line, which must hold `count` fields with single spaces between them.
    std::vector<std::string_view> fields(int count, const Words& what) {
        const std::string_view line = next_line(what);
        std::vector<std::string_view> found = split(line);
        if (found.size() != static_cast<std::size_t>(count)) {
            const int number = static_cast<int>(found.size());
            const Words values(number == 1 ? "{0} value" : "{0} values", "{0} 个值", {number});
            fail(what, number < count
                           ? Words("{0} (too few): {1}", "{0}（太少）{1}", {values, quote(line)})
                           : Words("{0} (too many): {1}", "{0}（太多）{1}", {values, quote(line)}));
        }
        return found;
    }

    int integer(std::string_view field, int least, int most, const Words& what) const {
        const Words expected("{0} from {1} to {2}", "{0}，从 {1} 到 {2}", {what, least, most});
        constexpr std::size_t kMaxDigits = 9;
        if (field.size() > kMaxDigits || field.find_first_not_of("0123456789") != field.npos) {
            fail(expected, quote(field));
        }
        if (field.size() > 1 && field[0] == '0') {
            fail(expected, {"{0} with a leading zero", "带前导零的 {0}", {quote(field)}});
        }
        const int value = std::stoi(std::string(field));
        if (value < least || value > most) {
            fail(expected, value);
        }
        return value;
    }

    void expect_end() {
        if (!rest_.empty()) {
            ++line_number_;
            const std::string_view line = rest_.substr(0, rest_.find('\n'));
            fail(input_end(), line.empty() ? empty_line() : quote(line));
        }
    }

    [[noreturn]] void fail(const Words& expected, const Words& found) const {
        throw InputError{line_number_, expected, found};
    }

private:
    static Words input_end() { return {"the end of the input", "输入结束"}; }
    static Words empty_line() { return {"an empty line", "空行"}; }

    std::string_view next_line(const Words& what) {
        ++line_number_;
        if (rest_.empty()) {
            fail(what, input_end());
        }
        const std::size_t end = rest_.find('\n');
        if (end == rest_.npos) {
            fail({"a newline at the end of the line", "行末的换行符"}, input_end());
        }
        if (end == 0) {
            fail(what, empty_line());
        }
        const std::string_view line = rest_.substr(0, end);
        rest_.remove_prefix(end + 1);
        return line;
    }

    std::vector<std::string_view> split(std::string_view line) const {
        std::vector<std::string_view> found;
        std::size_t begin = 0;
        for (std::size_t at = 0; at <= line.size(); ++at) {
            if (at < line.size() && line[at] != ' ') {
                check_character(line.substr(at));
                continue;
            }
            if (at == begin) {
                fail({"single spaces between values", "值之间只有一个空格"},
                     {"an extra space", "多余的空格"});
            }
            found.push_back(line.substr(begin, at - begin));
            begin = at + 1;
        }
        return found;
    }

    void check_character(std::string_view text) const {
        if (text[0] == ',') {
            fail({"spaces between values", "值之间用空格分隔"}, {"a comma", "逗号"});
        } else if (text[0] == '\t') {
            fail({"spaces between values", "值之间用空格分隔"}, {"a tab", "制表符"});
        } else if (text[0] == '\r') {
            fail({"a line that ends in LF", "以 LF 结尾的行"}, {"a carriage return", "回车符"});
        } else if (text[0] < '!' || text[0] > '~') {
            const std::size_t bytes = first_character(text).bytes;
            const std::optional<Impostor> impostor = find_impostor(text.substr(0, bytes));
            fail({"plain ASCII text", "纯 ASCII 文本"},
                 impostor ? impostor->name : quote(text.substr(0, bytes)));
        }
    }

    std::string_view rest_;
    int line_number_ = 0;
};

}  // namespace maze
