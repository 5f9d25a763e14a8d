#include <gtest/gtest.h>

#include "base/archive.hpp"
#include "base/csv.hpp"
#include "base/strings.hpp"
#include "tests/support/zip.hpp"

namespace judge {
namespace {

TEST(Csv, ReadsTheSameHoweverItWasSaved) {
    const std::vector<CsvRow> rows{{"name", "id", "mark"}, {"李, 伟", "7", "a\n\"b\""}};
    for (const char* saved : {"name,id,mark\n\"李, 伟\",7,\"a\n\"\"b\"\"\"",
                              "\uFEFFname;id;mark\r\n;;\r\n\r\n李, 伟;7;\"a\r\n\"\"b\"\"\"\r\n",
                              "\nname\tid\tmark\r李, 伟\t7\t\"a\n\"\"b\"\"\"\r"}) {
        const Csv csv = parse_csv(saved, "x.csv");
        EXPECT_EQ(csv.rows, rows) << saved;
        EXPECT_EQ(parse_csv(format_csv(csv), "x.csv").rows, rows) << saved;
    }
}

TEST(Csv, RefusesOtherEncodingsAndBrokenQuotes) {
    for (const char* saved : {"a,b\n\xC0\xEE,1\n", "\xFF\xFEx", "a,b\n\"open,1\n"}) {
        EXPECT_THROW(parse_csv(saved, "x.csv"), UserError) << saved;
    }
}

TEST(Csv, TextNeverBecomesAFormula) {
    for (const std::string text : {"=1+1", "+1", "-1", "@A1", " =1"}) {
        EXPECT_EQ(text_cell(text), "'" + text);
    }
    EXPECT_EQ(text_cell("Li-Wei"), "Li-Wei");
    EXPECT_EQ(format_csv({{{text_cell("a;=1"), ""}}}), "\"a;=1\",\r\n");
}

std::string zip_listing(const std::string& zip, const ZipOptions& options = {}) {
    std::string listing;
    walk_zip(Blob::of(zip), "x.zip", options, [&](ZipEntry& entry) {
        listing += (entry.stays_inside() ? "" : "!") + entry.name() + "=";
        try {
            listing += entry.blob(kMiB).text() + " ";
        } catch (const DamagedEntry&) {
            listing += "damaged ";
        }
    });
    return listing;
}

TEST(Zip, NamesSurviveInAnyEncoding) {
    const std::string gbk = tests::zip_of({{"\xC0\xEE.c", "1"}});
    EXPECT_EQ(zip_listing(gbk), "\xC0\xEE.c=1 ");
    EXPECT_EQ(zip_listing(gbk, {.name_encoding = "GBK"}), "李.c=1 ");
    EXPECT_THROW(zip_listing(gbk, {.name_encoding = "none"}), UserError);

    std::string marked = tests::zip_of({{"李.c", "1"}});
    marked[7] |= 8;  // the UTF-8 flag, in both headers
    marked[marked.find("PK\1\2") + 9] |= 8;
    EXPECT_EQ(zip_listing(marked), "李.c=1 ");
}

TEST(Zip, ADamagedEntryOrAStrayPathSparesTheRest) {
    const std::string zip =
        tests::zip_of({{"a", "first"}, {"../b", "2"}, {"/c", "3"}, {"d..e", "4"}});
    EXPECT_EQ(zip_listing(replace_all(zip, "first", "First")), "a=damaged !../b=2 !/c=3 d..e=4 ");
}

TEST(Zip, ANameHasALimitOnItsLengthAndDepth) {
    const std::string deepest = replace_all(std::string(32, 'a'), "a", "a/");
    const std::string longest(1024, 'a');
    EXPECT_EQ(zip_listing(tests::zip_of({{deepest, ""}, {longest, "1"}})),
              deepest + "= " + longest + "=1 ");
    EXPECT_THROW(zip_listing(tests::zip_of({{deepest + "b", ""}})), UserError);
    EXPECT_THROW(zip_listing(tests::zip_of({{longest + "b", ""}})), UserError);
}

TEST(Zip, RefusesWhatIsCutShortOrPastALimit) {
    const std::string zip = tests::zip_of({{"a", "123"}, {"b", "456"}});
    EXPECT_EQ(zip_listing(zip, {.max_entries = 2, .max_unpacked = 6}), "a=123 b=456 ");
    EXPECT_THROW(zip_listing(zip, {.max_entries = 1}), UserError);
    EXPECT_THROW(zip_listing(zip, {.max_unpacked = 5}), UserError);
    EXPECT_THROW(zip_listing(zip.substr(0, zip.size() / 2)), UserError);
}

}  // namespace
}  // namespace judge
