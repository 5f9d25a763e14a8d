#include "web/page_advice.hpp"

#include "base/strings.hpp"

namespace judge::web {

namespace {

struct Advice {
    Text terminal;
    Text page;
    bool ends_line = false;  // what follows it is the rest of a command
};

}  // namespace

std::string with_page_advice(std::string words, Locale locale) {
    static const std::vector<Advice> kAdvice = [] {
        std::vector<Advice> all;
        for (const std::string name :
             {"encoding", "run", "lab", "fault", "bad_name", "used_name", "limits", "hide",
              "hide_lab", "silent", "submit", "solution", "repin", "publish"}) {
            all.push_back({say("advice." + name + ".terminal"), say("advice." + name + ".page"),
                           name == "repin" || name == "publish"});
        }
        return all;
    }();
    for (const Advice& advice : kAdvice) {
        const std::string& terminal = advice.terminal.in(locale);
        const std::string& page = advice.page.in(locale);
        for (size_t at = 0; (at = words.find(terminal, at)) != std::string::npos;
             at += page.size()) {
            // It may be HTML already, whose tags stay.
            words.replace(
                at, advice.ends_line ? words.find_first_of("<\n", at) - at : terminal.size(), page);
        }
    }
    return words;
}

}  // namespace judge::web
