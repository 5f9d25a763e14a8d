#include "problem/yaml_limits.hpp"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <sstream>

#include "base/error.hpp"
#include "base/strings.hpp"

namespace judge::problem {
namespace {

constexpr size_t kMaxYamlNodes = 20'000;
constexpr size_t kMaxYamlDepth = 32;
constexpr Bytes kMaxYamlText = 4 * kMiB;

class YamlMeter : public YAML::EventHandler {
public:
    explicit YamlMeter(std::string name) : name_(std::move(name)) {}

    void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
        add(anchored_[anchor] = {1, 0});
    }
    void OnScalar(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                  const std::string& value) override {
        add(anchored_[anchor] = {1, value.size()});
    }
    void OnAlias(const YAML::Mark& /*mark*/, YAML::anchor_t anchor) override {
        if (!anchored_.contains(anchor)) {  // it is still open, so it would hold itself
            fail_on_depth();
        }
        add(anchored_[anchor]);
    }
    void OnSequenceStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/,
                         YAML::anchor_t anchor, YAML::EmitterStyle::value /*style*/) override {
        open(anchor);
    }
    void OnMapStart(const YAML::Mark& /*mark*/, const std::string& /*tag*/, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        open(anchor);
    }
    void OnSequenceEnd() override { close(); }
    void OnMapEnd() override { close(); }

private:
    struct Size {
        size_t nodes = 0;
        Bytes text = 0;
    };

    void add(Size size) {
        total_ = {total_.nodes + size.nodes, total_.text + size.text};
        if (total_.nodes > kMaxYamlNodes || total_.text > kMaxYamlText) {
            throw UserError(
                say("package.big_yaml", name_, kMaxYamlNodes, format_size(kMaxYamlText)));
        }
    }

    void open(YAML::anchor_t anchor) {
        if (open_.size() == kMaxYamlDepth) {
            fail_on_depth();
        }
        open_.emplace_back(anchor, total_);
        add({1, 0});
    }

    void close() {
        const auto [anchor, before] = open_.back();
        open_.pop_back();
        anchored_[anchor] = {total_.nodes - before.nodes, total_.text - before.text};
    }

    [[noreturn]] void fail_on_depth() const {
        throw UserError(say("package.deep_yaml", name_, kMaxYamlDepth));
    }

    std::string name_;
    Size total_;
    std::map<YAML::anchor_t, Size> anchored_;
    std::vector<std::pair<YAML::anchor_t, Size>> open_;  // with the total before each
};

}  // namespace

void require_yaml_within_limits(const std::string& text, const std::string& name) {
    std::istringstream stream(text);
    YamlMeter meter(name);
    YAML::Parser(stream).HandleNextDocument(meter);
}

}  // namespace judge::problem
