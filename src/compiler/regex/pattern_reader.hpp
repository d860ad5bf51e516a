// Builds a pattern's syntax tree. The grammar in pattern_syntax.hpp calls it for each piece it
// matches.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler/regex/pattern.hpp"

namespace plyx::detail {

// Each public member takes the text that was matched, and may throw Unreadable.
class PatternReader {
public:
    explicit PatternReader(PatternFlags flags);

    // pattern_atoms.cpp
    bool reads_bytes(std::string_view /*byte*/) const { return flags().bytes; }
    bool is_verbose(std::string_view /*blank*/) const { return flags().verbose; }
    void add_character(std::string_view character);
    void add_special(std::string_view special);
    void add_escape(std::string_view escape);
    void open_class(std::string_view opening);
    void add_class_member(std::string_view member);
    void end_class_range(std::string_view member);
    void close_class(std::string_view bracket);

    // pattern_groups.cpp
    void add_choice(std::string_view bar);
    void add_repeat(std::string_view quantifier);
    void open_capture(std::string_view opening);
    void open_extension(std::string_view opening);
    void open_conditional(std::string_view opening);
    void set_flags(std::string_view opening);
    void close_group(std::string_view parenthesis);
    void add_named_reference(std::string_view reference);
    void add_call(std::string_view call);
    void finish(std::string_view end);

    Pattern pattern;

private:
    enum class Last { nothing, anchor, repeat, atom };

    struct OpenGroup {
        std::string_view opening;
        PatternFlags flags;
        Regex::Kind kind = Regex::Kind::choice;
        std::size_t group = 0;  // the number of the group that it captures or tests
        // Inside a lookbehind: how many groups were opened before it.
        std::optional<std::size_t> groups_before_lookbehind;
        std::vector<Regex> choices;
        std::vector<Regex> sequence;
    };

    const PatternFlags& flags() const { return open_.back().flags; }
    bool is_ascii() const { return flags().ascii || flags().bytes; }
    void add(Regex regex, Last what = Last::atom);
    void add_set(const CodeSet& literal_characters);
    // `text` is one character or one escape.
    char32_t character_of(std::string_view text) const;
    std::optional<CodeSet> category_of(std::string_view escape) const;

    OpenGroup& open(std::string_view opening, Regex::Kind kind);
    Regex close();
    std::size_t group_named(std::string_view name) const;
    void check_reference(std::size_t group, std::string_view at) const;
    void add_reference(std::size_t group, std::string_view at);
    void resolve_calls();

    std::vector<OpenGroup> open_;
    Last last_ = Last::nothing;
    // The least and greatest width of each group that has been closed, by its number.
    std::vector<std::optional<std::pair<std::uint32_t, std::uint32_t>>> widths_{1};
    std::pair<std::size_t, std::string_view> highest_tested_;
    // The text of each call. Until the end, the `group` of a call's node is an index into these.
    std::vector<std::string_view> calls_;
    std::string_view lazy_repeat_;

    bool class_is_negated_ = false;
    std::vector<CodeSet::Range> class_ranges_;
    CodeSet class_categories_;
    std::string_view last_member_;
};

}  // namespace plyx::detail
