#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string_view>
#include <vector>

namespace judge::report {

using MarkdownTree = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

// CommonMark with GitHub's tables. Throws a JudgeError for a statement past the limits, which keep
// parsing and rendering it small and quick.
MarkdownTree parse_markdown(std::string_view markdown);

// In the order of the text.
std::vector<cmark_node*> nodes_of_type(const MarkdownTree& tree, cmark_node_type type);

}  // namespace judge::report
