// luafmt [FILE...]
//
// Indents Lua by its nesting, and trims its blanks. It walks the typed tree of
// examples/languages/lua.plyx, and prints each comment in its place among the tokens.
#include <algorithm>
#include <cstddef>
#include <iostream>
#include <plyx/plyx.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "common/inputs.hpp"
#include "lua_tables.hpp"

namespace {

class Printer {
public:
    explicit Printer(const lua::Ast& ast) : ast_(ast), comments_(ast.comments()) {}

    std::string print() && {
        ast_.walk(
            [&](const lua::Block& block) {
                if (block != ast_.root()) open_.push_back({line_level_, block.span().end});
            },
            [&](const plyx::Tree::Node& token) { print_token(token); });
        print_comments_before(ast_.source().text().size());
        return text_.empty() ? "" : text_ + '\n';
    }

private:
    // A block or a bracket. What lies in it is one level deeper than the line that opened it.
    struct Open {
        std::size_t level;
        std::size_t block_end = std::string_view::npos;  // a bracket has none
    };

    void print_token(const plyx::Tree::Node& token) {
        print_comments_before(token.span().begin);
        const std::string_view text = token.text();
        const bool ends_block = !open_.empty() && token.span().begin >= open_.back().block_end;
        if (ends_block || text == ")" || text == "]" || text == "}") {
            print(token.span(), open_.back().level);
            line_level_ = open_.back().level;
            open_.pop_back();
        } else {
            print(token.span(), inner_level());
        }
        if (text == "(" || text == "[" || text == "{") open_.push_back({line_level_});
    }

    void print_comments_before(std::size_t offset) {
        while (next_comment_ < comments_.size() && comments_[next_comment_].span().begin < offset)
            print(comments_[next_comment_++].span(), inner_level());
    }

    // Keeps the line breaks before `span`, but at most one blank line, or else at most one space.
    void print(plyx::Span span, std::size_t level) {
        const std::string_view blanks = ast_.source().text({printed_until_, span.begin});
        const std::string_view text = ast_.source().text(span);
        const auto breaks = static_cast<std::size_t>(std::ranges::count(blanks, '\n'));
        if (breaks > 0 && !text_.empty()) {
            text_.append(std::min<std::size_t>(breaks, 2), '\n').append(4 * level, ' ');
            line_level_ = level;
        } else if (!blanks.empty() && !text_.empty() && text != "," && text != ";") {
            text_ += ' ';
        }
        text_ += text;
        printed_until_ = span.end;
    }

    std::size_t inner_level() const { return open_.empty() ? 0 : open_.back().level + 1; }

    const lua::Ast& ast_;
    const plyx::Comments comments_;
    std::size_t next_comment_ = 0;
    std::size_t printed_until_ = 0;  // in the input
    std::string text_;
    std::size_t line_level_ = 0;
    std::vector<Open> open_;
};

}  // namespace

int main(int argc, char** argv) {
    return example::for_each_input({argv + 1, argv + argc}, [](const plyx::Source& source) {
        const lua::Ast ast = lua::parser().parse(source, {.repair = true});
        std::cout << Printer(ast).print();
    });
}
