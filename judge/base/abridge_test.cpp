#include "base/abridge.hpp"

#include <gmock/gmock.h>

#include "base/unicode.hpp"

namespace judge {
namespace {

TEST(Abridge, KeepsOrdinaryLinesRoundALongOne) {
    const std::string lines = std::string(3000, 'a') + "\n\n" + std::string(3000, 'b') + "\n";
    EXPECT_EQ(abridged(lines), lines);
    EXPECT_EQ(abridged(lines + "<" + std::string(5000, 'x') + ">\nend"),
              lines + "<" + std::string(199, 'x') + "…" + std::string(99, 'x') + ">\nend");
}

TEST(Abridge, AMessageQuotesOnlyTheEndsOfAHugeValue) {
    for (const std::string piece : {"x", "a b", "李", "😀", "李\n"}) {
        std::string value = "<";
        while (value.size() < 300'000) {
            value += piece;
        }
        const std::string message = say("file.unreadable", value + ">", "why").english();
        EXPECT_LT(message.size(), 400);
        EXPECT_EQ(printable(message), message);
        EXPECT_THAT(message, testing::EndsWith(">: why"));
    }
}

}  // namespace
}  // namespace judge
