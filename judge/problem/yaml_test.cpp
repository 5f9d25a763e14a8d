#include "problem/yaml.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "base/error.hpp"

namespace judge::problem {
namespace {

std::string yaml_with_keys(size_t count) {
    std::string text;
    for (size_t i = 0; i < count; ++i) {
        text += fmt::format("k{0}: {0}\n", i);
    }
    return text;
}

void expect_yaml_refused(const std::string& text, const char* cause) {
    EXPECT_THAT([&] { Yaml::parse(text, "p.yaml"); },
                testing::ThrowsMessage<UserError>(
                    AllOf(testing::HasSubstr("p.yaml"), testing::HasSubstr(cause))))
        << text.substr(0, 40);
}

TEST(Yaml, FindsKeysAndFollowsAliases) {
    const Yaml yaml = Yaml::parse("z: &a {x: [1, 2]}\nb: *a\n" + yaml_with_keys(9000), "p.yaml");
    EXPECT_EQ(yaml.keys().front(), "z");
    EXPECT_EQ(yaml["k8999"].text(), "8999");
    EXPECT_EQ(yaml["b"]["x"].numbers(), (std::vector<double>{1, 2}));
    EXPECT_FALSE(yaml["absent"]["too"]);
}

TEST(Yaml, RefusesWhatIsPastItsLimits) {
    expect_yaml_refused(yaml_with_keys(100'000), "20000 keys and values");
    expect_yaml_refused(std::string(100'000, '['), "32 levels");
    EXPECT_TRUE(Yaml::parse(std::string(32, '[') + std::string(32, ']'), "p.yaml").is_list());
}

TEST(Yaml, AnAliasCountsAsWhatItStandsFor) {
    std::string doubling = "a0: &a0 x\n";
    for (int i = 1; i < 20; ++i) {
        doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", i, i - 1);
    }
    expect_yaml_refused(doubling, "20000 keys and values");
    expect_yaml_refused("&a [*a]", "32 levels");
    expect_yaml_refused("[&a " + std::string(kMiB, 'x') + ", *a, *a, *a, *a]", "4 MiB");
}

}  // namespace
}  // namespace judge::problem
