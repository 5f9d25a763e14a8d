#include "intake/named_files.hpp"

#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "tests/support/temp_folder.hpp"

namespace judge::intake {
namespace {

class NamedFiles : public testing::Test {
protected:
    Source source(const std::vector<SubmittedFile>& files) const {
        return source_of(take_in(files, languages_, options_).submission, languages_, options_);
    }

    // Each file as "own name>place", or else why there is no program.
    std::string staged(const std::vector<SubmittedFile>& files) const try {
        const Source built = source(files);
        std::set<std::string> places;
        for (const auto* part : {&built.units, &built.headers}) {
            for (const compile::SourceFile& file : *part) {
                places.insert(file.own_name + ">" +
                              fs::path(file.path).lexically_normal().string());
            }
        }
        std::string all;
        for (const std::string& place : places) {
            all += (all.empty() ? "" : " ") + place;
        }
        return all;
    } catch (const UserError& error) {
        return error.what();
    }

    void provide(const std::string& name, std::string_view text = "") {
        options_.provided.push_back(name);
        options_.driver_files.push_back(folder_.write(name, text));
    }

    // The words of each unit.
    std::vector<std::string> java(const std::vector<SubmittedFile>& files) const {
        std::vector<std::string> texts;
        for (const compile::SourceFile& unit : source(files).units) {
            texts.emplace_back();
            for (const std::string& word : split_words(unit.text)) {
                texts.back() += (texts.back().empty() ? "" : " ") + word;
            }
        }
        return texts;
    }

    tests::TempFolder folder_;
    Languages languages_{fs::path()};
    IntakeOptions options_{.problem = "p"};
};

TEST_F(NamedFiles, AreFoundAnywhereAndStagedAtTheirPaths) {
    options_.wanted = {"zoo/cage.py"};
    EXPECT_EQ(staged({{"mine.py", "x = 1"}}), "mine.py>zoo/cage.py");
    EXPECT_EQ(staged({{"hw/Cage.py", "import keys"}, {"hw/keys.py", "x = 1"}}),
              "Cage.py>zoo/cage.py keys.py>zoo/keys.py");
    EXPECT_EQ(staged({{"hw/cage.py", "x = 1"}, {"hw/zoo/cage.py", "import up"}, {"hw/up.py", "y"}}),
              "up.py>up.py zoo/cage.py>zoo/cage.py");
}

TEST_F(NamedFiles, TwoOfOneLastNameAreToldApartByTheirFolders) {
    options_.wanted = {"util.py", "a/util.py", "a/b/util.py"};
    EXPECT_EQ(staged({{"x/a/b/util.py", "3"}, {"x/a/util.py", "2"}, {"x/util.py", "1"}}),
              "a/b/util.py>a/b/util.py a/util.py>a/util.py util.py>util.py");
    options_.wanted = {"a/util.py", "b/util.py"};
    EXPECT_TRUE(staged({{"a/util.py", "1"}, {"util.py", "2"}}).starts_with("b/util.py is missing"));
}

TEST_F(NamedFiles, AnIncludeFindsAFileThatWasMoved) {
    options_.wanted = {"src/ring.cpp", "include/ring.h"};
    const std::vector<SubmittedFile> files{{"ring.cpp", "#include \"ring.h\""},
                                           {"ring.h", "int f();"}};
    EXPECT_EQ(staged(files), ">src/ring.h ring.cpp>src/ring.cpp ring.h>include/ring.h");
    EXPECT_EQ(source(files).headers.back().text, "#include \"../include/ring.h\"\n");
}

TEST_F(NamedFiles, AHelperStaysInsideTheBuildsFolder) {
    options_.wanted = {"cage.py"};
    EXPECT_EQ(staged({{"a/b/cage.py", "import keys"}, {"lib/keys.py", "x = 1"}}),
              "a/b/cage.py>cage.py lib/keys.py>lib/keys.py");
}

TEST_F(NamedFiles, NoHelperStandsInForAnothersFile) {
    options_.wanted = {"cage.py"};
    provide("checks.py");
    EXPECT_EQ(staged({{"cage.py", "import conftest, pytest, checks\nx = 'pytest.ini', 'report'"},
                      {"conftest.py", "1"},
                      {"pytest/__init__.py", "1"},
                      {"checks/__init__.py", "1"},
                      {"pytest.ini", "1"},
                      {"out/report", "1"}}),
              "cage.py>cage.py");
    EXPECT_TRUE(contains(staged({{"cage.py", "import start"}, {"support/start.py", "1"}}),
                         "rename the folder"));
    options_ = {.problem = "p", .wanted = {"ring.cpp"}};
    EXPECT_EQ(staged({{"ring.cpp", "#include \"gtest/gtest.h\"\n#include \"catch.hpp\""},
                      {"gtest/gtest.h", "1"},
                      {"catch.hpp", "1"}}),
              "ring.cpp>ring.cpp");
}

TEST_F(NamedFiles, JavaGoesWhereTheDriverLooksForIt) {
    using Texts = std::vector<std::string>;
    options_.wanted = {"Cage.java"};
    for (const char* driver :
         {"package zoo.big; class Main { Cage c; }", "import zoo.big.Cage; class Main { Cage c; }",
          "import static zoo.big.Cage.*; class Main {}"}) {
        provide("Main.java", driver);
        for (const std::string line : {"", "/**/ package\nmine ;", "package zoo.big;"}) {
            EXPECT_TRUE(java({{"Cage.java", line + " class Cage {}"}})
                            .front()
                            .ends_with("package zoo.big; class Cage {}"))
                << driver << line;
        }
    }
    provide("Main.java", "import java.util.*; class Main { Cage c; }");
    EXPECT_EQ(java({{"Cage.java", "package me; import me.util.Key; class Cage { Bar b; Key k; }"},
                    {"Bar.java", "package me; class Bar {}"},
                    {"util/Key.java", "package me.util; public class Key {}"}}),
              (Texts{"import me.util.Key; class Cage { Bar b; Key k; }", "class Bar {}",
                     "package me.util; public class Key {}"}));
}

TEST_F(NamedFiles, NoJavaClassStandsInForAFrameworks) {
    options_.wanted = {"Cage.java"};
    provide("CageTest.java",
            "package zoo; import org.junit.*; class CageTest { Cage c; Assert a; }");
    EXPECT_EQ(java({{"Cage.java", "package zoo; class Cage { org.junit.Rule r; } class Assert {}"},
                    {"Rule.java", "package org.junit; class Rule {}"}}),
              (std::vector<std::string>{"package zoo; class Cage { org.junit.Rule r; }",
                                        "package zoo; class Rule {}"}));
}

}  // namespace
}  // namespace judge::intake
