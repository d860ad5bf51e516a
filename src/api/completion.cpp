// `Parser::complete` parses the text before the cursor with repair on, and asks the parser which
// terminals could come next.
#include <algorithm>
#include <cctype>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/compiled_grammar.hpp"
#include "api/fixed_texts.hpp"
#include "api/parsing.hpp"
#include "plyx/parser.hpp"
#include "runtime/lexer/tokenizer.hpp"
#include "runtime/repair/insertions.hpp"
#include "support/text/utf8.hpp"

namespace plyx {
namespace detail {
namespace {

std::size_t word_begin(std::string_view text, std::size_t cursor) {
    while (cursor > 0 && is_word_byte(text[cursor - 1])) --cursor;
    return cursor;
}

// Gives the tokens before the one that is being typed, and then `$end`.
class TokensBeforeCursor final : public RewindableSource {
public:
    TokensBeforeCursor(ParseContext& context, const Matcher& matcher, std::size_t cursor)
        : tokenizer_(context, matcher),
          text_(context.text()),
          cursor_(cursor),
          word_begin_(word_begin(text_, cursor)) {}

    // The word that is being typed. It is known once `next` has given `$end`.
    Span word() const { return {std::min(cut_at_, std::max(word_begin_, last_end_)), cursor_}; }

    // True if the lexer dropped that word without an error, as it does inside a comment.
    bool is_word_dropped(ParseContext& context) const {
        const auto holds_word = [&](const Diagnostic& error) {
            return error.span.begin < cursor_ && error.span.end > word_begin_;
        };
        return word_begin_ < cursor_ && cut_at_ >= cursor_ && !context.has_too_many_errors() &&
               std::ranges::none_of(context.diagnostics(), holds_word);
    }

    bool next(TokenMatch& token, FastPath& fast_path) override {
        last_end_ = token.outcome == TokenMatch::undecided ? token.begin : last_end_;
        tokenizer_.next(token, fast_path);
        fast_path.limit = std::min(fast_path.limit, word_begin_);
        if (token.outcome == TokenMatch::dropped) return true;
        const bool ends_word = token.begin < cursor_ && word_begin_ < cursor_;
        const bool is_unfinished =
            ends_word && (token.outcome == error_terminal.index ? token.end > word_begin_
                                                                : token.end == cursor_);
        if (token.end <= cursor_ && !is_unfinished && token.begin < text_.size()) return true;
        cut_at_ = token.begin;
        token = match_of(end_terminal, {cursor_, cursor_});
        return true;
    }
    void serve(TokenReader& reader) override { tokenizer_.serve(reader); }
    bool must_rescan(const TokenMatch& token) const override {
        return tokenizer_.must_rescan(token);
    }
    void note_previous(TerminalId terminal) override { tokenizer_.note_previous(terminal); }
    void change_state(StateChange change, Span place, FastPath& fast_path) override {
        tokenizer_.change_state(change, place, fast_path);
    }
    bool report_open_state() override { return false; }
    void save(LexerCheckpoint& to) override { tokenizer_.save(to); }
    void restore(const LexerCheckpoint& checkpoint) override { tokenizer_.restore(checkpoint); }
    void forget_history() override { tokenizer_.forget_history(); }
    void show_skipped_text() override { tokenizer_.show_skipped_text(); }

private:
    Tokenizer tokenizer_;
    std::string_view text_;
    std::size_t cursor_;
    std::size_t word_begin_;
    std::size_t last_end_ = 0;
    std::size_t cut_at_ = 0;
};

// The lexer makes INDENT and DEDENT only when it meets a line's first token. If that token is the
// one being typed, this returns the text before it, followed by some token that is sure to scan.
std::optional<Source> with_line_started(const Input& input, std::size_t word,
                                        const CompiledGrammar& compiled) {
    const Matcher& matcher = compiled.matcher;
    const std::string_view before = input.text().substr(0, word);
    const std::size_t last = before.find_last_not_of(" \t");
    if (!matcher.lexicon.indent || (last != std::string_view::npos && before[last] != '\n')) {
        return std::nullopt;
    }
    const InsertionTable insertions(matcher, compiled.grammar(), initial_lexer_state);
    for (const TokenRuleId id : matcher.lexicon.states[initial_lexer_state].rules) {
        const std::optional<TerminalId> terminal = matcher.lexicon.rules[id].terminal;
        if (!terminal || terminal == matcher.lexicon.indent->newline) continue;
        const std::string& token = insertions.of(*terminal).text;
        const TokenMatch found = GeneralScanner(matcher, {token, matcher.lexicon.flags.bytes})
                                     .match(initial_lexer_state, 0);
        if (matcher.outcomes.terminal_of(found.outcome) == terminal) {
            return Source(input.name(), std::string(before) + token);
        }
    }
    return std::nullopt;
}

// One way to read the text before the cursor.
struct CursorReading {
    Completion completion;
    std::size_t last_error_end = 0;  // of the errors before the word
};

CursorReading read_to_cursor(const CompiledGrammar& compiled, const Input& input,
                             std::size_t cursor, const Options& options) {
    const Grammar& grammar = compiled.grammar();
    const std::size_t word = word_begin(input.text(), cursor);
    const std::optional<Source> started = with_line_started(input, word, compiled);
    const Input text = started ? Input(*started) : input;
    Options repairing = options;
    repairing.repair = true;
    repairing.trace = {};
    repairing.choose = {};
    ParseContext context(compiled, text, repairing, /*only_lexes=*/true);
    TokensBeforeCursor source(context, compiled.matcher, started ? word : cursor);
    Parsing parsing(compiled, context, source, Extent::prefix);
    parsing.resume();
    if (!parsing.needs_token() || source.is_word_dropped(context))
        return {{.span = {cursor, cursor}}};

    CursorReading reading{{.span = {source.word().begin, cursor}}};
    for (const TerminalId terminal : parsing.expected(source.word().begin))
        reading.completion.terminals.push_back(grammar.name(terminal));
    for (const NonterminalId rule : parsing.open_rules())
        reading.completion.rules.emplace_back(rule_name_of(grammar.name(rule)));
    const Beginnings beginnings = parsing.beginnings(source.word().begin);
    reading.completion.starting.assign(beginnings.rules.begin(), beginnings.rules.end());
    reading.completion.labels.assign(beginnings.labels.begin(), beginnings.labels.end());
    for (const Diagnostic& error : context.diagnostics()) {
        if (error.span.begin < source.word().begin)
            reading.last_error_end = std::max(reading.last_error_end, error.span.end);
    }
    return reading;
}

// Finds the keywords whose beginning stands just before the cursor, and reaches back further than
// the word there, as `sort-b` does for 'sort-by'. Returns them by the offset where they begin.
std::map<std::size_t, std::vector<FixedText>> begun_keywords(const Lexicon& lexicon,
                                                             std::string_view text,
                                                             std::size_t cursor) {
    const auto fold = [](unsigned char byte) { return std::tolower(byte); };
    const std::size_t word_size = cursor - word_begin(text, cursor);
    std::map<std::size_t, std::vector<FixedText>> found;
    for (const FixedText& fixed : fixed_texts(lexicon)) {
        if (!fixed.is_keyword()) continue;
        const std::string_view keyword = fixed.text;
        for (std::size_t size = word_size + 1; size < keyword.size() && size <= cursor; ++size) {
            const std::size_t begin = cursor - size;
            if (std::ranges::equal(text.substr(begin, size), keyword.substr(0, size), {}, fold,
                                   fold))
                found[begin].push_back(fixed);
        }
    }
    return found;
}

// Half of such a keyword scans as other tokens, as errors or as a comment. So this writes out the
// whole keyword, and sees whether the lexer then makes it there, and whether the parser takes it.
std::optional<CursorReading> read_as_keyword(const CompiledGrammar& compiled, const Input& input,
                                             Span typed, const std::vector<FixedText>& keywords,
                                             const Options& options) {
    for (const FixedText& keyword : keywords) {
        const Source whole(input.name(),
                           std::string(input.text().substr(0, typed.begin)) + keyword.text);
        CursorReading reading = read_to_cursor(compiled, whole, typed.end, options);
        if (reading.completion.span.begin != typed.begin) continue;
        const std::vector<std::string>& terminals = reading.completion.terminals;
        const auto can_come = [&](const FixedText& one) {
            return std::ranges::count(terminals, compiled.grammar().name(one.terminal)) != 0;
        };
        if (std::ranges::any_of(keywords, can_come)) return reading;
        break;
    }
    return std::nullopt;
}

}  // namespace
}  // namespace detail

Completion ParserBase::complete(const Input& input, std::size_t offset,
                                const Options& options) const {
    using namespace detail;
    require_within({offset, offset}, input.text());
    const CompiledGrammar& compiled = *compiled_->recognizer();
    std::optional<Completion> first;
    // A later reading, which replaces less text, is offered only if it finds no error in the text
    // that the first reading would replace.
    const auto add = [&](CursorReading reading) {
        if (!first) {
            first = std::move(reading.completion);
        } else if (reading.last_error_end <= first->span.begin &&
                   reading.completion.span.begin > first->span.begin &&
                   !reading.completion.terminals.empty()) {
            first->others.push_back(std::move(reading.completion));
        }
    };
    for (const auto& [begin, keywords] : begun_keywords(compiled.lexicon(), input.text(), offset)) {
        if (auto reading = read_as_keyword(compiled, input, {begin, offset}, keywords, options))
            add(std::move(*reading));
    }
    add(read_to_cursor(compiled, input, offset, options));
    return std::move(first).value_or(Completion());
}

}  // namespace plyx
