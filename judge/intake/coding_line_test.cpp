#include "intake/coding_line.hpp"

#include <gtest/gtest.h>

#include "base/strings.hpp"
#include "intake/intake.hpp"

namespace judge::intake {
namespace {

TEST(CodingLine, IsReadWherePythonReadsIt) {
    for (const auto& [text, encoding] : std::vector<std::pair<std::string, std::string>>{
             {"# -*- coding: GBK -*-\r\n", "gbk"},
             {"#!/usr/bin/python3\n# vim: set fileencoding=euc_kr :", "euc-kr"},
             {"\n  # coding style; coding:\tlatin-1\n", "latin1"},
             {"#coding=utf_8_sig", "UTF-8"},
             {"# coding: klingon\n", ""},
             {"x = 1  # coding: gbk\n", ""},
             {"x = 1\n# coding: gbk\n", ""},
             {"#\n#\n# coding: gbk\n", ""},
             {"# coding:\ngbk\n", ""},
             {"", ""}}) {
        EXPECT_EQ(own_encoding({"a.py", text}), encoding) << text;
    }
    EXPECT_EQ(own_encoding({"a.txt", "# coding: gbk\n"}), "");
}

TEST(CodingLine, OverridesTheSetting) {
    const auto shown = [](const std::string& bytes) {
        return shown_files({{{"a.py", bytes}}, "Big5"}).at(0);
    };
    EXPECT_EQ(shown("# coding: gbk\n'\xC0\xEE'").text, "# coding: gbk\n'李'");
    EXPECT_EQ(shown("# coding: shift_jis\n'\x82\xA0\\n'").text, "# coding: shift_jis\n'あ\\n'");
    EXPECT_TRUE(contains(shown("# coding: ascii\n'\xC0\xEE'").note.english(), "coding line"));
}

TEST(CodingLine, IsChangedOnlyWhereUtf8WouldBeMisread) {
    EXPECT_EQ(declared_as_utf8({"a.py", "#!x\n# coding=gbk -*-\n'李 gbk'"}).bytes,
              "#!x\n# coding=utf-8 -*-\n'李 gbk'");
    for (const char* text : {"# coding: gbk\n'ascii'", "# coding: UTF8\n'李'", "'李'"}) {
        EXPECT_EQ(declared_as_utf8({"a.py", text}).bytes, text);
    }
}

}  // namespace
}  // namespace judge::intake
