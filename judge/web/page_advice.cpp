#include "web/page_advice.hpp"

#include "base/strings.hpp"

namespace judge::web {

std::string with_page_advice(std::string words, Locale locale) {
    static const std::vector<std::pair<Text, Text>> kPhrases = [] {
        std::vector<std::pair<Text, Text>> phrases;
        for (const std::string name :
             {"encoding", "run", "lab", "fault", "bad_name", "used_name"}) {
            phrases.emplace_back(say("advice." + name + ".terminal"),
                                 say("advice." + name + ".page"));
        }
        return phrases;
    }();
    for (const auto& [terminal, page] : kPhrases) {
        if (contains(words, terminal.in(locale))) {
            words = replace_all(words, terminal.in(locale), page.in(locale));
        }
    }
    return words;
}

}  // namespace judge::web
