// FPS, HUSTOJ's XML: any number of <item>s, with HTML for statements and the tests inside.

#include <sodium.h>

#include <pugixml.hpp>

#include <fmt/format.h>
#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/readers.hpp"
#include "problem/course/test_pairs.hpp"

namespace judge::exchange {
namespace {

// Markdown reads HTML's entities itself, so only the tags need changing.
std::string without_tags(std::string_view html) {
    const std::map<std::string, std::string> marks{{"p", "\n\n"},  {"/p", "\n\n"}, {"div", "\n\n"},
                                                   {"br", "\n\n"}, {"tr", "\n\n"}, {"td", " "},
                                                   {"li", "\n- "}, {"sup", "^("},  {"/sup", ")"},
                                                   {"sub", "_("},  {"/sub", ")"}};
    std::string text;
    while (!html.empty()) {
        const size_t end = html.find('>');
        const bool is_tag =
            html.size() > 1 && html[0] == '<' && end != std::string_view::npos &&
            (html[1] == '/' || (to_lower(html[1]) >= 'a' && to_lower(html[1]) <= 'z'));
        const std::string_view piece = html.substr(0, is_tag ? end + 1 : 1);
        const std::string name =
            is_tag ? to_lower(piece.substr(1, piece.find_first_of(" />\n", 2) - 1)) : "";
        if (const size_t source = piece.find("src=");
            name == "img" && source != std::string_view::npos) {
            const std::string_view url = piece.substr(source + 5);
            text += "![](" + std::string(url.substr(0, url.find_first_of("\"'"))) + ")";
        } else if (marks.contains(name)) {
            text += marks.at(name);
        } else if (!is_tag && !(is_blank(piece[0]) && (text.empty() || text.ends_with('\n')))) {
            text += piece == "<" ? "&lt;" : piece == "*" ? "\\*" : piece;
        }
        html.remove_prefix(piece.size());
    }
    return std::string(trim(text));
}

std::string from_base64(std::string_view text) {
    std::string bytes(text.size(), '\0');
    size_t size = 0;
    const int status =
        sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                          text.size(), " \t\r\n", &size, nullptr, sodium_base64_VARIANT_ORIGINAL);
    return bytes.substr(0, status == 0 ? size : 0);
}

std::string fps_statement(const ImportJob& job, const pugi::xml_node& item,
                          const std::string& folder) {
    std::string text = without_tags(item.child_value("description"));
    for (const auto& [tag, heading] : {std::pair{"input", "Input"},
                                       {"output", "Output"},
                                       {"hint", "Hint"},
                                       {"source", "Source"}}) {
        if (const std::string part = without_tags(item.child_value(tag)); !part.empty()) {
            text.append("\n\n## ").append(heading).append("\n\n").append(part);
        }
    }
    size_t number = 0;
    for (const pugi::xml_node image : item.children("img")) {
        const std::string url(trim(image.child_value("src")));
        const std::string name =
            "image-" + std::to_string(++number) + fs::path(url).extension().string().substr(0, 5);
        job.keep(folder + name, from_base64(image.child_value("base64")));
        text = replace_all(text, fmt::format("]({})", url), fmt::format("]({})", name));
    }
    return text;
}

void add_fps_tests(const ImportJob& job, const pugi::xml_node& item, const std::string& kind,
                   const problem::Group& group, Problem& problem) {
    size_t number = 0;
    pugi::xml_node answer = item.child((kind + "_output").c_str());
    for (pugi::xml_node input = item.child((kind + "_input").c_str()); input && answer;
         input = input.next_sibling(input.name()), answer = answer.next_sibling(answer.name())) {
        const std::string stem = problem.id + "/" + group.name + std::to_string(++number);
        add_imported_test(problem, group, std::to_string(number),
                          job.keep(stem + ".in", input.child_value()),
                          job.keep(stem + ".ans", answer.child_value()));
    }
}

Problem fps_problem(const ImportJob& job, const pugi::xml_node& item, const std::string& id) {
    Problem problem = job.new_problem(id);
    problem.title = trim(item.child_value("title"));
    problem.folder = job.scratch / id;
    const auto amount = [&](const char* tag, const char* small_unit, double divisor, double usual) {
        const pugi::xml_node node = item.child(tag);
        const double value = node.text().as_double(0) /
                             (to_lower(node.attribute("unit").value()) == small_unit ? divisor : 1);
        return value > 0 ? value : usual;
    };
    problem.limits.time =
        from_seconds(std::clamp(amount("time_limit", "ms", 1000, 1), 0.01, 600.0));
    problem.limits.memory =
        static_cast<Bytes>(std::clamp(amount("memory_limit", "kb", 1024, 256), 8.0, 65536.0)) *
        kMiB;
    problem.checker_args = {"case_sensitive"};
    problem.statements[Locale::kEnglish].body = fps_statement(job, item, id + "/");
    const bool has_tests = !item.child("test_input").empty();
    add_fps_tests(job, item, "sample",
                  {.name = std::string(problem::kSampleGroup), .points = has_tests ? 0.0 : 100.0},
                  problem);
    add_fps_tests(job, item, "test", {.name = "main", .points = 100, .scores_each = true}, problem);
    for (const char* tag : {"spj", "tpj", "interactor", "prepend", "append"}) {
        if (!trim(item.child_value(tag)).empty()) {
            problem.unsupported.push_back(say("import.needs", "<" + std::string(tag) + ">"));
        }
    }
    for (const pugi::xml_node code : item.children()) {
        const std::string tag = code.name();
        const std::string name = code.attribute("language").value();
        const Language* language = job.engine.languages.named(name);
        if ((tag == "solution" || tag == "template") && language == nullptr) {
            problem.skipped.push_back(say("import.left_out", tag, name));
        } else if (tag == "solution" || tag == "template") {
            const fs::path file =
                job.keep(fmt::format("{}/{}{}{}", id, tag, problem.solutions.size(),
                                     language->extensions.front()),
                         code.child_value());
            if (tag == "template") {
                problem.starters.push_back(file);
            } else {
                problem.solutions.push_back(
                    {.path = file, .name = name, .is_reference = true, .is_optional = true});
            }
        }
    }
    return problem;
}

}  // namespace

Problems read_fps(const ImportJob& job) {
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_file(job.path.c_str()); !parsed) {
        throw UserError(say("import.bad_xml", job.path.filename().string(), parsed.description()));
    }
    Problems problems;
    for (const pugi::xml_node item : document.child("fps").children("item")) {
        const std::string stem = problem::plain_test_name(job.path.stem().string().substr(0, 40));
        problems.push_back(
            fps_problem(job, item, stem + "-" + std::to_string(problems.size() + 1)));
    }
    return problems;
}

}  // namespace judge::exchange
