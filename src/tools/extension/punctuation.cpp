// A grammar does not say how its comments open and close, and there are many ways to write the
// pattern of one. So the patterns only suggest texts, and the lexer decides. The shortest match of
// `/\*.*?\*/` is `/**/`. The lexer is given words between each two halves of that, and drops the
// words only between `/*` and `*/`.
#include "tools/extension/punctuation.hpp"

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <set>
#include <string_view>

#include "api/compiled_grammar.hpp"
#include "api/fixed_texts.hpp"
#include "compiler/regex/pattern.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

using Samples = std::vector<std::string>;

constexpr std::size_t max_samples = 32;
constexpr std::size_t max_sample_size = 40;
constexpr std::string_view blanks = " \t\r\n\f\v";

// Each of `firsts`, followed by each of `seconds`.
Samples joined(const Samples& firsts, const Samples& seconds) {
    Samples all;
    for (const std::string& first : firsts) {
        for (const std::string& second : seconds) {
            if (all.size() < max_samples && first.size() + second.size() <= max_sample_size)
                all.push_back(first + second);
        }
    }
    return all;
}

// A large set is the text of a comment and no part of its delimiters, so it gives no character.
Samples samples_of(const CodeSet& set) {
    constexpr std::size_t max_characters = 4;
    Samples all;
    for (const auto [first, last] : set.ranges()) {
        for (char32_t character = first; character <= last; ++character) {
            if (all.size() == max_characters) return {""};
            append_utf8(all.emplace_back(), character);
        }
    }
    return all;
}

// The shortest text of each alternative.
Samples samples_of(const Regex& regex) {
    using Kind = Regex::Kind;
    if (regex.kind == Kind::set) return samples_of(regex.set);
    Samples all;
    if (regex.kind == Kind::choice) {
        for (const Regex& part : regex.parts)
            std::ranges::move(samples_of(part), std::back_inserter(all));
        return all;
    }
    all = {""};
    if (regex.kind == Kind::repeat && regex.min > 0) {
        const Samples once = samples_of(regex.parts[0]);
        for (std::size_t i = 0; i < regex.min && i < max_sample_size; ++i) all = joined(all, once);
    } else if (regex.kind == Kind::sequence || regex.kind == Kind::capture ||
               regex.kind == Kind::atomic) {
        for (const Regex& part : regex.parts) all = joined(all, samples_of(part));
    }
    return all;
}

Samples samples_of(const TokenRule& rule, PatternFlags flags) {
    if (rule.kind != TokenRule::Kind::pattern) return {rule.text};
    Diagnostics reported_before;
    const std::optional<Pattern> pattern = read_pattern(rule.place, flags, reported_before);
    return pattern ? samples_of(pattern->root) : Samples();
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// The texts that may be empty comments, in the order of the rules. A comment that has a lexer state
// of its own is opened by one rule and closed by another.
Samples possible_comments(const Lexicon& lexicon) {
    Samples all, closers;
    for (const TokenRule& rule : lexicon.rules) {
        if ((!rule.terminal && !rule.changes.empty()) || rule.has_callback)
            std::ranges::move(samples_of(rule, lexicon.flags), std::back_inserter(closers));
    }
    for (const TokenRuleId id : lexicon.states[initial_lexer_state].rules) {
        const TokenRule& rule = lexicon.rules[id];
        if (rule.terminal && !rule.has_callback) continue;
        const Samples samples = samples_of(rule, lexicon.flags);
        std::ranges::copy(samples, std::back_inserter(all));
        if (rule.has_action()) std::ranges::move(joined(samples, closers), std::back_inserter(all));
    }
    for (std::string& text : all) text = std::string(trimmed(text));
    std::erase(all, "");
    return all;
}

class LexerProbe {
public:
    LexerProbe(const ParserBase& parser, const Options& options)
        : lexer_(parser.lexer()), options_(options) {}

    // The comment is tried twice, since a line such as `#!/bin/sh` is dropped only at the start.
    bool is_line_comment(const std::string& open) const {
        const std::string line = open + words + '\n';
        return drops(line + line) && !drops(line + words);
    }

    bool is_block_comment(const std::string& open, const std::string& close) const {
        const std::string comment = open + words + '\n' + words + close;
        return drops(comment) && !drops(comment + words);
    }

    bool is_quote(const std::string& quote) const {
        return !lex(quote + 'a' + quote).has_errors && lex(quote + 'a').has_errors;
    }

private:
    static constexpr const char* words = " some words, 1 + 2 ";

    struct Lexed {
        bool has_tokens = false;
        bool has_errors = false;
    };

    bool drops(const std::string& text) const {
        const Lexed lexed = lex(text);
        return !lexed.has_tokens && !lexed.has_errors;
    }

    // A line break may be a token, or illegal, and still end a comment. So blanks do not count.
    Lexed lex(const std::string& text) const {
        Lexed lexed;
        try {
            TokenRange tokens = lexer_.try_tokenize(text, options_);
            for (const Token& token : tokens) lexed.has_tokens |= !trimmed(token.text()).empty();
            for (const Diagnostic& error : tokens.diagnostics()) {
                const std::string at_fault = text.substr(error.span.begin, error.span.size());
                lexed.has_errors |= at_fault.empty() || !trimmed(at_fault).empty();
            }
        } catch (const std::exception&) {
            lexed.has_errors = true;  // A callback has refused the sample.
        }
        return lexed;
    }

    Lexer lexer_;
    const Options& options_;
};

std::optional<Punctuation::Pair> as_block_comment(const std::string& text,
                                                  const LexerProbe& probe) {
    for (std::size_t middle = 1; middle < text.size(); ++middle) {
        Punctuation::Pair halves{text.substr(0, middle), text.substr(middle)};
        if (probe.is_block_comment(halves.first, halves.second)) return halves;
    }
    return std::nullopt;
}

}  // namespace

Punctuation punctuation_of(const ParserBase& parser, const Options& options) {
    const Lexicon& lexicon = CompiledGrammar::of(parser)->lexicon();
    const LexerProbe probe(parser, options);
    Punctuation found;
    for (const std::string& text : possible_comments(lexicon)) {
        // Of `///` and `//`, the shorter one is the plain comment.
        const bool is_plainer = !found.line_comment || found.line_comment->starts_with(text);
        if (is_plainer && probe.is_line_comment(text)) found.line_comment = text;
        if (!found.block_comment) found.block_comment = as_block_comment(text, probe);
    }

    std::set<std::string> texts;
    for (const FixedText& fixed : fixed_texts(lexicon)) texts.insert(fixed.text);
    for (const Punctuation::Pair& pair : {Punctuation::Pair("(", ")"), {"[", "]"}, {"{", "}"}}) {
        if (texts.contains(pair.first) && texts.contains(pair.second))
            found.brackets.push_back(pair);
    }
    for (const char* quote : {"\"", "'", "`"}) {
        if (probe.is_quote(quote)) found.quotes.emplace_back(quote, quote);
    }
    return found;
}

}  // namespace plyx::detail
