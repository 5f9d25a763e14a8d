#include "net/url.hpp"

#include <gtest/gtest.h>

namespace judge::net {
namespace {

TEST(Url, OnlyTlsAndLoopbackAreSecure) {
    for (const char* url : {"https://lms.example/a?b", "HTTPS://LMS.example:8443",
                            "http://127.0.0.1:80/", "http://localhost:9", "http://[::1]:9/x"}) {
        EXPECT_TRUE(is_secure(url)) << url;
    }
    for (const char* url :
         {"", "lms.example", "http://lms.example", "http://127.0.0.1.example/",
          "http://localhost@lms.example/", "https://a@lms.example/",
          "https://lms.example\\@b.example/", "https://lms.example/a b", "https://a;b.example/",
          "file:///etc/passwd", "javascript:alert(1)", "https:/lms.example"}) {
        EXPECT_FALSE(is_secure(url)) << url;
    }
}

TEST(Url, AnOriginHasOneSpelling) {
    EXPECT_EQ(origin_of("HTTPS://LMS.example:443/A"), "https://lms.example");
    EXPECT_EQ(origin_of("https://lms.example:8443?x"), "https://lms.example:8443");
}

TEST(Url, AQueryKeepsWhatTheAddressHad) {
    EXPECT_EQ(with_query("/a?x=1", {{"b", "c&d é"}, {"empty", ""}}), "/a?x=1&b=c%26d%20%C3%A9");
}

TEST(Url, TheNextPageIsFoundAmongOtherLinks) {
    EXPECT_EQ(next_page_in(R"(<https://a/next>; rel="first", <https://a/2?x=1,2>; rel="next")"),
              "https://a/2?x=1,2");
    EXPECT_EQ(next_page_in("<https://a/1>; rel=“first”, <https://a/?a&amp;b>; rel=“next”"),
              "https://a/?a&b");
    EXPECT_EQ(next_page_in(R"(<https://a/1>; rel="last"; title="next")"), "");
    EXPECT_EQ(next_page_in("<unclosed"), "");
}

}  // namespace
}  // namespace judge::net
