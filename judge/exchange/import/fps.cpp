// FPS, HUSTOJ's XML: any number of <item>s, with HTML for statements and the tests inside.

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "exchange/import/exactness.hpp"
#include "exchange/import/fps_parts.hpp"
#include "exchange/templates.hpp"
#include "intake/file_names.hpp"
#include "problem/course/test_pairs.hpp"
#include "problem/yaml.hpp"

namespace judge::exchange {
namespace {

void allow_fps_keys(const pugi::xml_node& item) {
    // With the one attribute that each may have.
    static const std::map<std::string_view, std::string_view> known{{"title", ""},
                                                                    {"url", ""},
                                                                    {"description", ""},
                                                                    {"input", ""},
                                                                    {"output", ""},
                                                                    {"hint", ""},
                                                                    {"source", ""},
                                                                    {"img", ""},
                                                                    {"time_limit", "unit"},
                                                                    {"memory_limit", "unit"},
                                                                    {"sample_input", ""},
                                                                    {"sample_output", ""},
                                                                    {"test_input", "name"},
                                                                    {"test_output", "name"},
                                                                    {"solution", "language"},
                                                                    {"template", "language"},
                                                                    {"prepend", "language"},
                                                                    {"append", "language"},
                                                                    {"spj", "language"},
                                                                    {"tpj", "language"},
                                                                    {"interactor", "language"},
                                                                    {"remote_oj", ""},
                                                                    {"remote_id", ""}};
    std::set<std::string> unknown;
    const auto allow_attribute = [&](const pugi::xml_node& element, std::string_view allowed) {
        for (const pugi::xml_attribute attribute : element.attributes()) {
            if (attribute.name() != allowed) {
                unknown.insert(fmt::format("<{} {}>", element.name(), attribute.name()));
            }
        }
    };
    allow_attribute(item, "");
    for (const pugi::xml_node part : item.children()) {
        if (const auto row = known.find(part.name()); row != known.end()) {
            allow_attribute(part, row->second);
        } else if (part.type() == pugi::node_element) {
            unknown.insert(fmt::format("<{}>", part.name()));
        }
    }
    if (!unknown.empty()) {
        throw UserError(
            say("import.unknown_keys", intake::list_of_names({unknown.begin(), unknown.end()})));
    }
}

void refuse_fps_programs(const pugi::xml_node& item) {
    bool has_sql = false;
    bool has_program = false;
    for (const pugi::xml_node part : item.children()) {
        const std::string tag = part.name();
        const std::string language = to_lower(part.attribute("language").value());
        // An empty one switches the kind of problem all the same.
        const bool is_switch = !language.empty() && (tag == "interactor" || language == "text");
        if (contains(" spj tpj interactor prepend append ", " " + tag + " ") &&
            (is_switch || !trim(fps_text(part)).empty())) {
            refuse_setting("<" + tag + ">");
        }
        has_sql |= language.starts_with("sql");
        has_program |= tag == "solution" && !language.starts_with("sql");
    }
    if (has_sql && !has_program) {
        throw UserError(say("import.sql"));
    }
}

// In the usual unit. 0 if it is absent.
double fps_amount(const pugi::xml_node& element, std::string_view usual_unit,
                  std::string_view small_unit, double ratio) {
    const std::string text(trim(fps_text(element)));
    const std::string unit = element.attribute("unit").value();
    const std::optional<double> value = text.empty() ? 0 : problem::parse_decimal(text);
    // HUSTOJ knows the small unit only in lower case.
    if (!value || (!unit.empty() && to_lower(unit) != usual_unit && unit != small_unit)) {
        refuse_setting(fmt::format("<{}> {} {}", element.name(), text, unit));
    }
    return unit == small_unit ? *value / ratio : *value;
}

// judge_client.cc replaces those that it finds unreasonable.
problem::ProblemLimits fps_limits(const pugi::xml_node& item) {
    const double seconds = fps_amount(item.child("time_limit"), "s", "ms", 1000);
    const pugi::xml_node memory = item.child("memory_limit");
    const double stated = fps_amount(memory, "mb", "kb", 1024);
    const bool is_in_kib = std::string_view(memory.attribute("unit").value()) == "kb";
    const double mebibytes = is_in_kib ? std::round(stated) : std::floor(stated);
    return {
        .time = exact_time_limit(seconds <= 0 || seconds > 300 ? 1000 : std::round(seconds * 1000)),
        .memory = exact_memory_limit(mebibytes < 1 || mebibytes > 2048 ? 2048 : mebibytes)};
}

void add_fps_code(const ImportJob& job, const pugi::xml_node& item, Problem& problem) {
    for (const pugi::xml_node code : item.children()) {
        const std::string tag = code.name();
        if (tag != "solution" && tag != "template") {
            continue;
        }
        const std::string name = code.attribute("language").value();
        const Language* language = job.engine.languages.named(name);
        if (language == nullptr) {
            problem.skipped.push_back(say("import.left_out", tag, name));
            continue;
        }
        const fs::path file =
            job.keep(fmt::format("{}/{}{}{}", problem.id, tag, problem.solutions.size(),
                                 language->extensions.front()),
                     fps_text(code));
        if (tag == "template") {
            problem.starters.push_back(file);
        } else {
            problem.solutions.push_back(
                {.path = file, .name = name, .is_reference = true, .is_optional = true});
        }
    }
}

Problem fps_problem(const ImportJob& job, const pugi::xml_node& item, const std::string& id) {
    Problem problem = job.new_problem(id);
    problem.title = trim(fps_text(item.child("title")));
    problem.folder = job.scratch / id;
    try {
        allow_fps_keys(item);
        refuse_fps_programs(item);
        add_fps_tests(job, item, problem);
        require_usable_answers(problem);
        if (const std::string judge(trim(fps_text(item.child("remote_oj")))); !judge.empty()) {
            throw UserError(say("import.remote", judge));
        }
        problem.limits = fps_limits(item);
        compare_with(job, template_text("hustoj-checker.cpp"), problem);
        problem.statements[Locale::kEnglish].body = fps_statement(job, item, problem);
        add_fps_code(job, item, problem);
    } catch (const UserError& refusal) {
        problem.unsupported.push_back(refusal.text());
    }
    return problem;
}

// What the library would read otherwise than HUSTOJ's does, and settings for all the items.
void allow_fps_document(const pugi::xml_document& document) {
    for (const pugi::xml_node node : document.children()) {
        const std::string encoding = node.attribute("encoding").as_string("utf-8");
        if (!contains(" utf-8 utf8 us-ascii iso-8859-1 latin1 ", " " + to_lower(encoding) + " ")) {
            throw UserError(say("import.encoding", encoding));
        }
        if (node.type() == pugi::node_doctype && contains(node.value(), "<!ENTITY")) {
            refuse_setting("<!ENTITY>");
        }
    }
    for (const pugi::xml_node part : document.child("fps").children()) {
        if (const std::string tag = part.name();
            part.type() == pugi::node_element && tag != "item" && tag != "generator") {
            throw UserError(say("import.unknown_keys", "<" + tag + ">"));
        }
    }
}

}  // namespace

std::string fps_text(const pugi::xml_node& element) {
    std::string text;
    for (const pugi::xml_node piece : element.children()) {
        text += piece.value();
    }
    return text;
}

bool is_fps_file(const fs::path& path) {
    return to_lower(path.extension().string()) == ".xml" && fs::is_regular_file(path) &&
           contains(open_file(path, problem::kMaxTestFileSize).text(4 * kKiB), "<fps");
}

Problems read_fps(const ImportJob& job) {
    constexpr unsigned kOptions =
        pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_declaration | pugi::parse_doctype;
    pugi::xml_document document;
    if (const pugi::xml_parse_result parsed = document.load_file(job.path.c_str(), kOptions);
        !parsed) {
        throw UserError(say("import.bad_xml", job.path.filename().string(), parsed.description()));
    }
    allow_fps_document(document);
    const std::string stem = problem::plain_test_name(job.stem.substr(0, 40));
    Problems problems;
    for (const pugi::xml_node item : document.child("fps").children("item")) {
        problems.push_back(fps_problem(job, item, fmt::format("{}-{}", stem, problems.size() + 1)));
    }
    if (problems.empty()) {
        throw UserError(say("import.no_tests"));
    }
    return problems;
}

}  // namespace judge::exchange
