#include "report/markdown/markdown_parser.hpp"

#include <cmark-gfm-core-extensions.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "base/error.hpp"
#include "base/strings.hpp"
#include "base/unicode.hpp"

namespace judge::report {
namespace {

constexpr size_t kMaxMarkdownDepth = 32;
constexpr size_t kMaxTableCells = 20'000;
constexpr size_t kMaxMarksInParagraph = 2000;
constexpr size_t kMaxMarksInStatement = 100'000;
constexpr Bytes kMaxLinkExpansion = 64 * kMiB;

bool is_markdown_mark(char c) {
    return std::string_view("\n>|*_[]<`-+.)").find(c) != std::string_view::npos;
}

void require_shallow(cmark_node* node) {
    size_t depth = 0;
    for (; node != nullptr; node = cmark_node_parent(node)) {
        const cmark_node_type type = cmark_node_get_type(node);
        const bool nests = type == CMARK_NODE_BLOCK_QUOTE || type == CMARK_NODE_LIST ||
                           type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG ||
                           type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE;
        if (nests && ++depth > kMaxMarkdownDepth) {
            throw JudgeError(say("statement.too_deep", kMaxMarkdownDepth));
        }
    }
}

// The library gives a block its end when it closes the block.
bool is_open_block(cmark_node* node, cmark_node_type type) {
    return cmark_node_get_type(node) == type && cmark_node_get_end_column(node) == 0;
}

void free_markdown_extension(cmark_syntax_extension* extension) {
    cmark_syntax_extension_free(cmark_get_default_mem_allocator(), extension);
}

// The library cannot be stopped once it has its input, and a few kilobytes can cost it gigabytes:
// it pads every short row of a table, and copies a link's address to each use. Its time is also
// quadratic in the marks of a paragraph. So it gets a line at a time.
class MarkdownFeeder {
public:
    MarkdownFeeder() {
        cmark_gfm_core_extensions_ensure_registered();
        cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension("table"));
        find_document();
    }

    void feed(std::string_view line) {
        if (!is_in_fenced_code()) {
            weigh(line);
        }
        cmark_parser_feed(parser_.get(), line.data(), line.size());
        newest_ = document_;
        while (cmark_node* child = cmark_node_last_child(newest_)) {
            newest_ = child;
        }
        require_shallow(newest_);
        count_cells();
    }

    MarkdownTree finish() { return {cmark_parser_finish(parser_.get()), cmark_node_free}; }

private:
    // Only an extension gets to see an unfinished tree. It is asked about a blank line too.
    void find_document() {
        cmark_syntax_extension_set_private(finder_.get(), &document_, nullptr);
        cmark_syntax_extension_set_open_block_func(
            finder_.get(),
            [](cmark_syntax_extension* self, int, cmark_parser*, cmark_node* parent, unsigned char*,
               int) -> cmark_node* {
                *static_cast<cmark_node**>(cmark_syntax_extension_get_private(self)) = parent;
                return nullptr;
            });
        cmark_parser_attach_syntax_extension(parser_.get(), finder_.get());
        cmark_parser_feed(parser_.get(), "\n", 1);
        cmark_syntax_extension_set_open_block_func(finder_.get(), nullptr);
        if (document_ == nullptr) {
            throw std::logic_error("cmark-gfm did not show its document");
        }
        newest_ = document_;
    }

    // Samples are such blocks, and may hold anything.
    bool is_in_fenced_code() const {
        int length = 0;
        int offset = 0;
        char fence = 0;
        return is_open_block(newest_, CMARK_NODE_CODE_BLOCK) &&
               cmark_node_get_fenced(newest_, &length, &offset, &fence) != 0 &&
               cmark_node_parent(newest_) == document_;
    }

    void weigh(std::string_view line) {
        if (!is_open_block(newest_, CMARK_NODE_PARAGRAPH)) {
            paragraph_ = Weight();
        } else if (cmark_node_get_start_line(newest_) != paragraph_.first_line) {
            // The line before opened the paragraph that this one may continue.
            paragraph_ = last_line_;
            paragraph_.first_line = cmark_node_get_start_line(newest_);
        }
        last_line_ = {.marks = static_cast<size_t>(std::ranges::count_if(line, is_markdown_mark)),
                      .size = line.size(),
                      .defines_link = contains(line, "]:")};
        paragraph_.marks += last_line_.marks;
        paragraph_.size += last_line_.size;
        paragraph_.defines_link |= last_line_.defines_link;
        if (paragraph_.marks > kMaxMarksInParagraph) {
            throw JudgeError(say("statement.too_many_marks", kMaxMarksInParagraph,
                                 cut_to_width(printable_line(trim(line).substr(0, 200)), 40)));
        }
        if ((marks_ += last_line_.marks) > kMaxMarksInStatement) {
            throw JudgeError(say("statement.too_much_markup", kMaxMarksInStatement));
        }
        brackets_ += static_cast<size_t>(std::ranges::count(line, ']'));
        longest_link_ = std::max(longest_link_, paragraph_.defines_link ? paragraph_.size : 0);
        if (brackets_ * longest_link_ > kMaxLinkExpansion) {
            throw JudgeError(say("statement.long_links", format_size(kMaxLinkExpansion)));
        }
    }

    void count_cells() {
        for (cmark_node* node = newest_; node != nullptr; node = cmark_node_parent(node)) {
            if (std::string_view(cmark_node_get_type_string(node)) == "table" &&
                cmark_node_last_child(node) != last_row_) {
                last_row_ = cmark_node_last_child(node);
                cells_ += cmark_gfm_extensions_get_table_columns(node);
            }
        }
        if (cells_ > kMaxTableCells) {
            throw JudgeError(say("statement.too_many_cells", kMaxTableCells));
        }
    }

    struct Weight {
        int first_line = 0;  // not the node, whose address a later paragraph may get
        size_t marks = 0;
        Bytes size = 0;
        bool defines_link = false;
    };

    std::unique_ptr<cmark_syntax_extension, void (*)(cmark_syntax_extension*)> finder_{
        cmark_syntax_extension_new("finder"), free_markdown_extension};
    std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser_{
        cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free};
    cmark_node* document_ = nullptr;
    cmark_node* newest_ = nullptr;  // the last block, open or closed
    Weight paragraph_;
    Weight last_line_;
    size_t marks_ = 0;
    size_t brackets_ = 0;
    Bytes longest_link_ = 0;
    const cmark_node* last_row_ = nullptr;
    size_t cells_ = 0;
};

}  // namespace

MarkdownTree parse_markdown(std::string_view markdown) {
    // The library keeps its extensions in globals, with no lock of its own.
    static std::mutex one_at_a_time;
    const std::lock_guard lock(one_at_a_time);
    MarkdownFeeder feeder;
    // The library skips this only on its first line, which the feeder has used up.
    if (markdown.starts_with(kByteOrderMark)) {
        markdown.remove_prefix(kByteOrderMark.size());
    }
    const std::string text = replace_all(replace_all(markdown, "\r\n", "\n"), "\r", "\n");
    for (const std::string_view line : split_lines(text)) {
        feeder.feed(std::string(line) + "\n");
    }
    MarkdownTree tree = feeder.finish();
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(tree.get()),
                                                                  cmark_iter_free);
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
        require_shallow(cmark_iter_get_node(walk.get()));
    }
    return tree;
}

std::vector<cmark_node*> nodes_of_type(const MarkdownTree& tree, cmark_node_type type) {
    std::vector<cmark_node*> nodes;
    const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> walk(cmark_iter_new(tree.get()),
                                                                  cmark_iter_free);
    for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
        cmark_node* node = cmark_iter_get_node(walk.get());
        if (event == CMARK_EVENT_ENTER && cmark_node_get_type(node) == type) {
            nodes.push_back(node);
        }
    }
    return nodes;
}

}  // namespace judge::report
