// Builds the tree of a flex pattern as its grammar is matched.
#pragma once

#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "tools/flex/scanner.hpp"

namespace plyx::detail::flex {

// Each public member takes the text that was matched, and may throw Unreadable.
class PatternReader {
public:
    explicit PatternReader(const Place& file) { scanner_.file = file; }

    bool skips_blanks(std::string_view /*nothing*/) const { return groups_.back().flags.extended; }
    bool has_extensions(std::string_view /*nothing*/) const {
        return !scanner_.options.lex_compat && !scanner_.options.posix_compat;
    }

    void add_character(std::string_view character);
    void add_dot(std::string_view dot);
    void add_reference(std::string_view reference);
    void add_repeat(std::string_view repeat);
    void add_choice(std::string_view bar);
    void open_group(std::string_view opening);
    void close_group(std::string_view bracket);
    void open_string(std::string_view quote);
    void close_string(std::string_view quote);

    void open_class(std::string_view opening);
    void add_member(std::string_view character);
    void start_range(std::string_view character) { range_start_ = character; }
    void end_range(std::string_view character);
    void add_posix_class(std::string_view expression);
    void close_class(std::string_view bracket);
    void combine_classes(std::string_view operator_and_class);

    void mark_line_start(std::string_view caret);
    bool mark_line_end(std::string_view dollar);
    void start_context(std::string_view slash);

protected:
    void open_pattern();
    Pattern close_pattern(std::string_view text);

    Scanner scanner_;
    std::map<std::string_view, std::size_t> definition_indexes_;

private:
    struct Flags {
        bool ignores_case = false;
        bool dot_all = false;
        bool extended = false;

        bool operator==(const Flags&) const = default;
    };
    struct Group {
        std::string_view opening;
        Flags flags;
        std::vector<Tree> choices = {};
        std::vector<Tree> sequence = {};
        bool ends_with_posix_count = false;
    };
    // A reference whose definition is being read.
    struct Use {
        std::string_view name;
        std::string_view text;
        char next;  // what follows the reference
    };

    void add(Tree tree, std::string_view text);
    void push_group(std::string_view opening, Flags flags);
    Tree pop_group(std::string_view closing);
    Tree finish_body(std::string_view closing);
    char byte_after(std::string_view text) const;
    void read_in_place(const Use& use);
    Tree read_as_group(const Use& use);
    bool loses_its_group(const Use& use) const;

    Pattern pattern_;
    std::vector<Group> groups_;  // the first is the whole pattern
    std::vector<Use> uses_;
    std::size_t bytes_read_in_place_ = 0;
    ByteSet class_;
    bool class_is_negated_ = false;
    std::string_view range_start_;
};

}  // namespace plyx::detail::flex
