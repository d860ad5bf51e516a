// `complete`: mends the tokens before the cursor, and asks what could come after them.
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "api/built.hpp"
#include "foresight/foresight.hpp"
#include "lex/tokenizer.hpp"
#include "plyx/parser.hpp"
#include "repair/mended_tokens.hpp"
#include "repair/open_rules.hpp"
#include "repair/terminal_texts.hpp"
#include "text/utf8.hpp"

namespace plyx {
namespace detail {
namespace {

std::size_t word_begin(std::string_view text, std::size_t cursor) {
    while (cursor > 0 && is_word_byte(text[cursor - 1])) --cursor;
    return cursor;
}

// The tokens before the one that the cursor is in or at, and then `$end`.
class TokensBeforeCursor final : public TokenSource {
public:
    TokensBeforeCursor(Run& run, const Matcher& matcher, std::size_t cursor)
        : tokenizer_(run, matcher),
          text_(run.text()),
          cursor_(cursor),
          word_begin_(word_begin(text_, cursor)) {
        tokenizer_.distrust_from(word_begin_);
    }

    // Once the end has been given.
    Span word() const { return {std::min(cut_at_, std::max(word_begin_, last_end_)), cursor_}; }

    // Whether that word is in no token and no error, as one in a comment is.
    bool is_word_dropped(Run& run) const {
        const auto holds_word = [&](const Diagnostic& error) {
            return error.span.begin < cursor_ && error.span.end > word_begin_;
        };
        return word_begin_ < cursor_ && cut_at_ >= cursor_ && !run.has_too_many_errors() &&
               std::ranges::none_of(run.diagnostics(), holds_word);
    }

    bool next(Hit& token, Lease& lease) override {
        last_end_ = token.outcome == Hit::undecided ? token.begin : last_end_;
        tokenizer_.next(token, lease);
        lease.limit = std::min(lease.limit, word_begin_);
        lease.drop_lanes();
        const bool ends_word = token.begin < cursor_ && word_begin_ < cursor_;
        const bool is_unfinished = token.end == cursor_ && (ends_word || is_missing_closer(token));
        if (token.end <= cursor_ && !is_unfinished && token.begin < text_.size()) return true;
        cut_at_ = token.begin;
        token = hit_of(end_terminal, {cursor_, cursor_});
        return true;
    }
    void serve(TokenReader& reader) override { tokenizer_.serve(reader); }
    bool must_rescan(const Hit& token) override { return tokenizer_.must_rescan(token); }
    void change_state(StateChange /*change*/, Span /*place*/, Lease& /*lease*/) override {}
    bool report_open_state() override { return false; }

    // It offers no splice, whose trials would read the text after the cursor.
    std::vector<std::uint32_t> readings(const Hit& token) override {
        return tokenizer_.readings(token);
    }
    void bookmark(std::size_t offset) override { tokenizer_.bookmark(offset); }
    bool can_rewind() const override { return tokenizer_.can_rewind(); }
    void rewind() override { tokenizer_.rewind(); }
    void amend(std::span<const Amendment> tokens) override { tokenizer_.amend(tokens); }
    void note_error() override { tokenizer_.note_error(); }

private:
    Tokenizer tokenizer_;
    std::string_view text_;
    std::size_t cursor_;
    std::size_t word_begin_;
    std::size_t last_end_ = 0;
    std::size_t cut_at_ = 0;
};

// INDENT and DEDENT come only before a line's first token. So where that is yet to be typed, this
// gives the text before it, with any token in its place.
std::optional<Source> with_line_started(const Input& input, std::size_t word,
                                        const Matcher& matcher) {
    const std::string_view before = input.text().substr(0, word);
    const std::size_t last = before.find_last_not_of(" \t");
    if (!matcher.lexicon.indent || (last != std::string_view::npos && before[last] != '\n')) {
        return std::nullopt;
    }
    const TerminalTexts texts(matcher);
    for (const TokenRuleId id : matcher.lexicon.states[initial_lexer_state].rules) {
        const std::optional<TerminalId> terminal = matcher.lexicon.rules[id].terminal;
        if (!terminal || terminal == matcher.lexicon.indent->newline) continue;
        const std::string& token = texts.of(*terminal);
        const Hit found =
            TokenWalk(matcher, {token, matcher.lexicon.flags.bytes}).match(initial_lexer_state, 0);
        if (matcher.outcomes.terminal_of(found.outcome) == terminal) {
            return Source(input.name(), std::string(before) + token);
        }
    }
    return std::nullopt;
}

}  // namespace
}  // namespace detail

Completion ParserBase::complete(const Input& input, std::size_t offset,
                                const Options& options) const {
    using namespace detail;
    require_within({offset, offset}, input.text());
    const Built& built = *built_;
    const Grammar& grammar = built.grammar();
    const std::size_t word = word_begin(input.text(), offset);
    const std::optional<Source> started = with_line_started(input, word, built.matcher);
    const Input text = started ? Input(*started) : input;
    Options repairing = options;
    repairing.repair = true;
    Run run(built, text, repairing, /*only_lexes=*/true);
    TokensBeforeCursor source(run, built.matcher, started ? word : offset);
    SyntaxErrors errors(run, built.matcher, built.tables.parser);
    MendedTokens tokens(run, built.matcher, *built.program, built.scout_table(), source, errors,
                        Extent::prefix);
    if (!tokens.skip_to_end() || source.is_word_dropped(run)) return {.span = {offset, offset}};

    Completion completion{.span = {source.word().begin, offset}};
    const auto can_come = [&](TerminalId terminal) { return tokens.can_take(terminal); };
    for (const TerminalId terminal : expected_terminals(grammar, can_come)) {
        completion.terminals.push_back(grammar.name(terminal));
    }
    for (const NonterminalId rule : open_rules(grammar, built.tables.parser, tokens.states())) {
        completion.rules.emplace_back(rule_name_of(grammar.name(rule)));
    }
    return completion;
}

}  // namespace plyx
