// luafmt GRAMMAR [FILE...]
//
// Indents Lua by its nesting, and trims its blanks. GRAMMAR is examples/languages/lua.plyx. The
// tree has trivia, so every comment is there to be printed in its place.
#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iostream>
#include <plyx/plyx.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "common/inputs.hpp"

namespace {

using Node = plyx::Tree::Node;

bool is_one_of(Node token, std::initializer_list<std::string_view> texts) {
    return !token.is_trivia() && std::ranges::find(texts, token.text()) != texts.end();
}

bool opens(Node token) {
    return is_one_of(token, {"(", "[", "{", "do", "then", "else", "repeat", "function"});
}

bool closes(Node token) {
    return is_one_of(token, {")", "]", "}", "end", "elseif", "else", "until"});
}

class Printer {
public:
    void print(Node leaf) {
        if (leaf.symbol() == "$ignored") {
            blanks_ = leaf.text();
            return;
        }
        const auto breaks = std::min<std::ptrdiff_t>(std::ranges::count(blanks_, '\n'), 2);
        const bool starts_line = breaks > 0 || text_.empty() || text_.ends_with('\n');
        if (!text_.empty()) text_.append(static_cast<std::size_t>(breaks), '\n');
        std::size_t level = open_.empty() ? 0 : open_.back() + 1;
        if (closes(leaf)) {
            level = open_.back();
            open_.pop_back();
        }
        if (starts_line) {
            line_level_ = level;
            text_.append(4 * level, ' ');
        } else if (!blanks_.empty() && !is_one_of(leaf, {",", ";"})) {
            text_ += ' ';
        }
        if (closes(leaf)) line_level_ = level;
        if (opens(leaf)) open_.push_back(line_level_);
        text_ += leaf.text();
        blanks_ = {};
    }

    std::string finish() const {
        return text_.empty() || text_.ends_with('\n') ? text_ : text_ + '\n';
    }

private:
    std::string text_;
    std::string_view blanks_;  // before the next leaf
    std::size_t line_level_ = 0;
    std::vector<std::size_t> open_;  // the level of the line on which each was opened
};

}  // namespace

int main(int argc, char** argv) {
    if (argc < 2) {
        std::cerr << "usage: luafmt GRAMMAR [FILE...]\n";
        return 2;
    }
    try {
        const auto lua = plyx::Spec::load(argv[1]).build_tree({.trivia = true});
        return example::for_each_input({argv + 2, argv + argc}, [&](const plyx::Source& source) {
            Printer printer;
            lua.parse(source, {.repair = true}).walk([&](Node node) {
                if (node.is_token()) printer.print(node);
            });
            std::cout << printer.finish();
        });
    } catch (const plyx::Error& error) {
        std::cerr << error.what();
        return 2;
    }
}
