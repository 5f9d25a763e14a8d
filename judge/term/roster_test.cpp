#include "term/roster.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::term {
namespace {

// "login/name/sections/role;" for each, with an ambiguous cell in brackets.
std::string people_in(std::string_view saved) {
    Roster roster;
    roster.read(saved, "roster.csv");
    std::string found;
    for (const auto& [login, name, role, sections, cell] : roster.people) {
        found.append(login).append("/").append(name).append("/").append(format_sections(sections));
        found.append(cell.empty() ? "" : "[" + cell + "]").append("/");
        found.append(role ? code_of(*role) : "").append(";");
    }
    return found;
}

TEST(Roster, ReadsTheSameHoweverItWasSaved) {
    for (const char* saved :
         {"login,name\nlw42,Li Wei\n", "\xEF\xBB\xBFName;User Name\r\n Li Wei ;lw42\u00a0\r\n;\r\n",
          "学号\t姓名\nlw42\tLi Wei",
          "First name,Last name,Email address,ID number\nLi,Wei,lw42,\n",
          "Student,ID,SIS Login ID\n    Points Possible,,\n\"Li Wei\",17,lw42\n",
          ("LastName,FirstName,ID,SIS Login ID,Lab (7)\n,,,,Manual Posting\n"
           "    Points Possible,,,,5\nWei,Li,17,lw42,\nStudent,Test,18,,\n"),
          "Nachname;Vorname;E-Mail-Adresse\nWei;Li;lw42\n",
          "Name;Vorname;Matrikelnummer\nWei;Li;lw42", "Prénom,Nom,Nom d’utilisateur\nLi,Wei,lw42",
          "Nombre,Apellido(s),Dirección de correo\nLi,Wei,lw42",
          "Name,Surname,Email\nLi,Wei,lw42\n", "Name,Surname,Email\nLi Wei,Wei,lw42\n",
          "Name,First name,Email\nLi Wei,Li,lw42\n", "学号,姓名,邮箱\n,Li Wei,lw42\n"}) {
        EXPECT_EQ(people_in(saved), "lw42/Li Wei//;") << saved;
    }
}

TEST(Roster, FindsThePeopleAmongTitlesTotalsAndTestStudents) {
    const std::map<std::string, std::string> rosters{
        {"Student,ID,SIS Login ID,Section\n,,,\n,,,Manual Posting\n  Points Possible,,,\n\"Li, "
         "Wei\",5,lw,A and B\n"
         "\"Student, Test\",9,0123456789abcdef0123456789abcdef01234567,A\n",
         "lw/Li, Wei/[A and B]/;"},
        {"序号,学号,学生姓名,班级,角色\n1,007,李伟,一班,学生\n合计,1,,\n",
         "007/李伟/一班/student;"},
        {"名,姓,电子邮件地址,小组\n伟,李,lw@example.edu,\n", "lw@example.edu/李伟//;"},
        {"Name\tSections\tUsername\nLi \"W\" Wei\tA, B, C, D, E, F, G\tlw\n",
         "lw/Li \"W\" Wei/[A, B, C, D, E, F, G]/;"},
        {"login,section\nlw,\"B\r\nA\"\n", "lw//A\nB/;"},
        {"sep=;\r\nlogin;name\r\nlw;Li, W, e, i\r\nTotal: 1\r\n", "lw/Li, W, e, i//;"},
        {"name,login\nCount Basie,cb1\nTotal,1\n", "cb1/Count Basie//;"},
        {"Spring roster,,\n,,\nStudent Number,Name,Role\n00123,Li,Teacher\nGenerated on Monday,,\n",
         "00123/Li//instructor;"}};
    for (const auto& [saved, read] : rosters) {
        EXPECT_EQ(people_in(saved), read);
    }
}

TEST(Roster, NobodyIsInTwoOfItsParts) {
    Roster roster;
    roster.read("login\nlw", "a.csv");
    EXPECT_THAT([&] { roster.read("name,login\nLi,LW", "b.csv"); },
                testing::ThrowsMessage<UserError>(testing::HasSubstr("twice")));
}

TEST(Sections, AnyNameComesBackFromAPersonsForm) {
    const Sections sections{"Search and Sorting - 01", "Tue, 10:00", "一班、二班", "a;b"};
    const std::string sent = replace_all(format_sections(sections), "\n", "\r\n");
    EXPECT_EQ(checked_person("lw", "", "", sent).sections, sections);
    EXPECT_THROW(parse_sections(std::string(201, 'x')), UserError);
}

TEST(Sections, TheOfferIsCutOnlyRoundWhatOtherCellsName) {
    const Sections cells{"Search and Sorting 1", "Search and Sorting 1 and Lab, Tue", "A", "C"};
    EXPECT_EQ(likely_sections("Search and Sorting 1", cells), Sections{"Search and Sorting 1"});
    EXPECT_EQ(likely_sections("Search and Sorting 1 and Lab, Tue", cells),
              (Sections{"Search and Sorting 1", "Lab, Tue"}));
    EXPECT_EQ(likely_sections("A, B, and C", cells), (Sections{"A", "B", "C"}));
    EXPECT_EQ(pieces_of("x, y, and z；w"), (Sections{"w", "x", "y", "z"}));
}

TEST(Sections, AnImportDropsOnlyWhatAnImportGaveAndNowGivesToOthers) {
    const Sections roster{"A", "B", "C"};
    const Sections only_a{"A"};
    EXPECT_EQ(after_import({{"A", "B"}, only_a}, {"A"}, roster).all, (Sections{"A", "B"}));
    EXPECT_EQ(after_import({{"A", "B"}, only_a}, {"C"}, roster).all, (Sections{"B", "C"}));
    EXPECT_EQ(after_import({{"A"}, only_a}, {"Lab"}, {"Lab"}).imported, (Sections{"A", "Lab"}));
    EXPECT_EQ(after_import({{"A"}, only_a}, {}, roster).all, only_a);
    // Without a record of what was imported.
    EXPECT_EQ(after_import({{"A", "B"}}, {"A"}, roster).all, (Sections{"A", "B"}));
    EXPECT_EQ(after_import({{"A", "Late"}}, {"B"}, roster).all, (Sections{"B", "Late"}));
}

}  // namespace
}  // namespace judge::term
