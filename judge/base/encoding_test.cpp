#include "base/encoding.hpp"

#include <gmock/gmock.h>

#include "base/csv.hpp"
#include "base/error.hpp"

namespace judge {
namespace {

using namespace std::string_literals;

std::string complaint_about_bytes(std::string_view bytes, const std::string& encoding) {
    try {
        return "decoded: " + decode_text(bytes, encoding, "x.csv");
    } catch (const UserError& error) {
        return error.what();
    }
}

TEST(Encoding, IsTheDeclaredOneUnlessTheFileHasAMark) {
    EXPECT_EQ(decode_text("", "", "x"), "");
    EXPECT_EQ(decode_text("a李", "", "x"), "a李");
    EXPECT_EQ(decode_text("a\xC0\xEE", "gbk", "x"), "a李");
    EXPECT_EQ(decode_text("\xE9", "windows-1252", "x"), "é");
    EXPECT_EQ(decode_text("Le", "CP1258", "x"), "Le");
    for (const std::string& marked :
         {"\uFEFFa李"s, "\xFF\xFE\x61\0\x4E\x67"s, "\xFE\xFF\0\x61\x67\x4E"s}) {
        EXPECT_EQ(decode_text(marked, "", "x"), "a李");
        EXPECT_EQ(decode_text(marked, "GBK", "x"), "a李");
    }
    EXPECT_EQ(decode_text(std::string(100'000, '\x80'), "CP1252", "x").size(), 300'000);
}

TEST(Encoding, BytesThatDoNotFitNameTheLineAndTheSetting) {
    using testing::HasSubstr;
    for (const char* bad : {"\xC0\xEE,1", "\xE6\x9D", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
        EXPECT_THAT(complaint_about_bytes("a\r\nb\r\n"s + bad, ""),
                    AllOf(HasSubstr("x.csv, line 3"), HasSubstr("--encoding")));
    }
    EXPECT_THAT(complaint_about_bytes("\n\xC0", "GBK"), HasSubstr("line 2: the text is not GBK"));
    EXPECT_THAT(complaint_about_bytes("\xFF\xFEx", "GBK"), HasSubstr("UTF-16LE"));
    EXPECT_THAT(complaint_about_bytes("PK\3\4\0\0\xC0"s, ""), HasSubstr("binary file"));
}

TEST(Encoding, ANameMustBeKnownAndCarryNoOption) {
    for (const std::string& name : {"klingon"s, "GBK//IGNORE"s, " "s, "GBK\0x"s}) {
        EXPECT_THROW(require_known_encoding(name), UserError) << name;
    }
    EXPECT_NO_THROW(require_known_encoding(""));
    EXPECT_NO_THROW(require_known_encoding("Shift_JIS"));
}

TEST(Encoding, ASheetThatWasDecodedIsWrittenWithAMark) {
    EXPECT_EQ(format_csv(parse_csv("\xC0\xEE,1\n", "x", "GBK")), "\uFEFF李,1\r\n");
    EXPECT_EQ(format_csv(parse_csv("\xFF\xFE\x4E\x67\t\0\x31\0"s, "x")), "\uFEFF李\t1\r\n");
    EXPECT_EQ(format_csv(parse_csv("李,1\n", "x")), "李,1\r\n");
}

}  // namespace
}  // namespace judge
