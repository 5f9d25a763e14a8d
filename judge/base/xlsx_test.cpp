#include "base/xlsx.hpp"

#include <gmock/gmock.h>

#include "base/error.hpp"
#include "tests/support/zip.hpp"

namespace judge {
namespace {

std::string workbook_with(const std::string& rows) {
    return tests::zip_of(
        {{"xl/workbook.xml",
          R"(<workbook><sheets><sheet name="Old" state="hidden" r:id="a"/>
             <sheet name="Class" sheetId="1" r:id="b"/><sheet name="Notes" r:id="c"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels",
          R"(<Relationships><Relationship Id="b" Target="/xl/worksheets/two.xml"/>
             <Relationship Id="s" Type="x/sharedStrings" Target="strings.xml"/>
             <Relationship Id="t" Type="x/styles" Target="styles.xml"/></Relationships>)"},
         {"xl/strings.xml", R"(<sst><si><t>R&amp;D</t></si>
             <si><r><t>Li</t></r><r><t> </t></r><r><t>伟</t></r><rPh><t>wei</t></rPh></si></sst>)"},
         {"xl/styles.xml", R"(<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/>
             </numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/></cellXfs></styleSheet>)"},
         {"xl/worksheets/two.xml",
          "<x:worksheet><x:sheetData>" + rows + "</x:sheetData></x:worksheet>"}});
}

TEST(Xlsx, CellsReadAsTheyAreShown) {
    const std::string bytes = workbook_with(R"(
        <row><c r="A1" t="s"><v>0</v></c><c r="C1" t="s"><v>1</v></c><c r="D1" s="1"/></row>
        <row><c r="A2" s="1"/></row>
        <row><c t="inlineStr"><is><t>007</t></is></c><c s="1"><v>123</v></c>
          <c><v>2.02401001234E+11</v></c><c><v>1.23456789012346E+17</v></c>
          <c><v>1.1000000000000001</v></c><c t="str"><f>A1</f><v>1E3</v></c></row>)");
    ASSERT_TRUE(is_workbook(bytes));
    const Workbook book = parse_xlsx(bytes, "class.xlsx");
    EXPECT_THAT(book.sheets, testing::ElementsAre("Class", "Notes"));
    EXPECT_EQ(book.rows, (std::vector<CsvRow>{
                             {"R&D", "", "Li 伟"},
                             {"007", "00123", "202401001234", "1.234568E+17", "1.1", "1E3"}}));
}

TEST(Xlsx, AnyOtherWorkbookIsRefusedWithAdvice) {
    for (const std::string& bytes :
         {std::string("\xD0\xCF\x11\xE0"), tests::zip_of({{"content.xml", "<document/>"}}),
          workbook_with("<row>"), workbook_with(R"(<row><c t="s"><v>2</v></c></row>)")}) {
        EXPECT_TRUE(is_workbook(bytes));
        EXPECT_THAT([&] { parse_xlsx(bytes, "class.xls"); },
                    testing::ThrowsMessage<UserError>(testing::HasSubstr("Save it as .xlsx")));
    }
}

TEST(Xlsx, ASmallFileCannotFillTheMemory) {
    std::string rows;
    for (int row = 0; row < 200; ++row) {
        rows += R"(<row><c r="XFD1"><v>1</v></c></row>)";
    }
    EXPECT_THAT([&] { parse_xlsx(workbook_with(rows), "class.xlsx"); },
                testing::ThrowsMessage<UserError>(testing::HasSubstr("limit")));
}

}  // namespace
}  // namespace judge
