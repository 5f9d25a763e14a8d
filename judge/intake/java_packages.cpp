#include "intake/java_packages.hpp"

#include <algorithm>
#include <map>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "syntax/blanking.hpp"
#include "syntax/lexer.hpp"

namespace judge::intake {
namespace {

using PackageNames = std::vector<std::string>;

bool has_package(const PackageNames& packages, const std::string& package) {
    return std::ranges::count(packages, package) != 0;
}

bool is_library_package(const std::string& package) {
    return std::ranges::any_of(
        std::array{"java.", "javax.", "junit.", "org.junit.", "org.hamcrest.", "org.opentest4j.",
                   "org.apiguardian.", "judge.", "judgeswitch."},
        [&](const char* root) { return (package + ".").starts_with(root); });
}

bool is_package_of_folder(const std::string& package, const fs::path& file) {
    return !package.empty() &&
           file.parent_path().string().ends_with("/" + replace_all(package, ".", "/"));
}

// How a file names classes.
struct JavaNames {
    explicit JavaNames(std::string_view text) {
        const std::vector<syntax::Lexeme> words = syntax::lex_all(text, ".java");
        std::string_view keyword;  // before the dotted name
        std::string qualifier;
        for (size_t at = 0; at < words.size(); ++at) {
            const std::string_view word = words[at].text;
            if (word == ".") {
                continue;
            }
            if (at >= 2 && words[at - 1].text == ".") {
                qualifier.append(qualifier.empty() ? "" : ".").append(words[at - 2].text);
            } else {
                if (keyword == "package" && word == ";" && statement_end == 0) {
                    package = qualifier + (qualifier.empty() ? "" : ".");
                    package += words[at - 1].text;
                    statement_start = static_cast<size_t>(words[0].text.data() - text.data());
                    statement_end = static_cast<size_t>(word.data() - text.data()) + 1;
                }
                keyword = at > 0 ? words[at - 1].text : "";
                qualifier.clear();
            }
            if (keyword != "package" && (word != "*" || keyword == "import")) {
                PackageNames& known = qualifiers[std::string(word)];
                if (!qualifier.empty()) {
                    known.push_back(qualifier);
                    named_packages.insert(qualifier);
                }
            }
        }
    }

    PackageNames qualifiers_of(const std::string& name) const {
        const auto found = qualifiers.find(name);
        return found == qualifiers.end() ? PackageNames() : found->second;
    }

    // Where a class must be for this file to find it. Empty if the file does not name it.
    PackageNames places_of(const std::string& name) const {
        PackageNames places = qualifiers_of(name);
        std::erase_if(places, is_library_package);
        if (qualifiers.contains(name) && places.empty()) {
            places = qualifiers_of("*");
            std::erase_if(places, is_library_package);
            places.insert(places.begin(), package);
        }
        return places;
    }

    std::string package;
    size_t statement_start = 0;
    size_t statement_end = 0;
    // Each word, with the dotted names that stand before it. "*" has those that are imported whole.
    std::map<std::string, PackageNames> qualifiers;
    std::set<std::string> named_packages;
};

std::vector<JavaNames> names_in_driver(const std::vector<fs::path>& files) {
    std::vector<JavaNames> driver;
    for (const fs::path& file : files) {
        try {
            if (to_lower(file.extension().string()) == ".java") {
                driver.emplace_back(read_text_file(file, compile::kMaxProgramFileSize));
            }
        } catch (const UserError&) {
            // The build reports it, as the problem's fault.
        }
    }
    return driver;
}

std::optional<std::string> expected_package(const fs::path& file, const std::string& own,
                                            const std::vector<JavaNames>& driver) {
    PackageNames places;
    for (const JavaNames& user : driver) {
        const PackageNames seen = user.places_of(file.stem());
        PackageNames both = places;
        std::erase_if(both, [&](const std::string& place) { return !has_package(seen, place); });
        places = places.empty() ? seen : both.empty() ? places : both;
    }
    const auto by_folder = std::ranges::find_if(
        places, [&](const std::string& place) { return is_package_of_folder(place, file); });
    return places.empty()              ? std::nullopt
           : by_folder != places.end() ? std::optional(*by_folder)
           : has_package(places, own)  ? own
                                       : places.front();
}

// A class in a test's own package would win over the one that `import org.junit.*` means.
syntax::Outline::Names shadowed_classes(const std::string& package,
                                        const std::vector<JavaNames>& driver) {
    syntax::Outline::Names classes;
    for (const JavaNames& user : driver) {
        const bool imports_all =
            std::ranges::any_of(user.qualifiers_of("*"),
                                [](const std::string& name) { return contains(name, "junit"); });
        for (const char* name :
             {"Assert", "Assertions", "Assume", "Assumptions", "Test", "TestCase"}) {
            if (imports_all && user.package == package && user.qualifiers.contains(name) &&
                user.qualifiers_of(name).empty()) {
                classes.insert(name);
            }
        }
    }
    return classes;
}

void move_to_package(std::string& text, const JavaNames& names, const std::string& package) {
    for (size_t at = names.statement_start; at < names.statement_end; ++at) {
        text[at] = text[at] == '\n' ? '\n' : ' ';
    }
    text.insert(names.statement_start, package.empty() ? "" : "package " + package + "; ");
}

}  // namespace

void fit_java_packages(std::vector<compile::SourceFile>& units, size_t wanted,
                       const std::vector<fs::path>& driver_files) {
    const std::vector<JavaNames> driver = names_in_driver(driver_files);
    std::vector<JavaNames> own;
    std::vector<std::optional<std::string>> expected;
    std::map<std::string, std::string> moves;
    for (const compile::SourceFile& unit : units) {
        const std::string& package = own.emplace_back(unit.text).package;
        if (const auto& place = expected.emplace_back(
                own.size() <= wanted ? expected_package(unit.path, package, driver)
                                     : std::nullopt)) {
            moves.emplace(package, *place);
        }
    }
    const auto is_named_in = [](const std::vector<JavaNames>& files, const std::string& package) {
        return std::ranges::any_of(
            files, [&](const JavaNames& file) { return file.named_packages.contains(package); });
    };
    for (size_t i = 0; i < units.size(); ++i) {
        const std::string& package = own[i].package;
        // Any other package that the driver names is that of one of its libraries.
        const bool may_stay =
            std::ranges::count(driver, package, &JavaNames::package) != 0 ||
            (!is_library_package(package) && !is_named_in(driver, package) &&
             (is_named_in(own, package) || is_package_of_folder(package, units[i].path)));
        const std::string place = expected[i].value_or(moves.contains(package) ? moves[package]
                                                       : may_stay              ? package
                                                       : moves.empty()         ? ""
                                                                       : moves.begin()->second);
        if (place != package) {
            move_to_package(units[i].text, own[i], place);
        }
        units[i].text = syntax::without_classes(units[i].text, shadowed_classes(place, driver));
    }
}

}  // namespace judge::intake
