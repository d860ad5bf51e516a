// The tokens that the caller of a PushParser has fed, as a source for the parser.
#pragma once

#include <cstddef>
#include <deque>

#include "runtime/input/parse_context.hpp"
#include "runtime/input/token_source.hpp"
#include "runtime/lexer/checkpoint.hpp"

namespace plyx::detail {

class FedTokens final : public RewindableSource {
public:
    explicit FedTokens(ParseContext& context) : context_(context) {}

    // Adds a token, and takes its value from the context.
    void offer(TerminalId terminal, Span span) {
        if (!has_saved_) forget_history();
        Entry& entry = entries_.emplace_back();
        newest_ = entry.token = match_of(terminal, span);
        if (context_.token_value().type() != nullptr) context_.token_value().take(entry.value);
    }
    // The place of the token that was fed last.
    std::size_t offset() const { return newest_.begin; }
    std::size_t end() const { return newest_.end; }

    bool next(TokenMatch& token, FastPath& /*fast_path*/) override {
        if (read_ - forgotten_ == entries_.size()) return false;
        Entry& entry = entries_[read_++ - forgotten_];
        token = entry.token;
        read_until_ = token.end;
        context_.token_value().clear();
        if (!context_.is_speculating && entry.value.type() != nullptr)
            entry.value.take(context_.token_value());
        return true;
    }
    void change_state(StateChange, Span, FastPath&) override {
        throw_grammar_error(context_.vocabulary().place, "no-lexer",
                            "an action switches the lexer's state, but the tokens are fed to this "
                            "parse: reach your own lexer through a Context");
    }
    bool report_open_state() override { return false; }

    void save(LexerCheckpoint& to) override {
        has_saved_ = true;
        to.offset = read_until_;
        to.fed_tokens = read_;
    }
    void restore(const LexerCheckpoint& checkpoint) override {
        read_until_ = checkpoint.offset;
        read_ = *checkpoint.fed_tokens;
    }
    void forget_history() override {
        for (; forgotten_ < read_; ++forgotten_) entries_.pop_front();
    }

private:
    struct Entry {
        TokenMatch token{};
        Box value;
    };

    ParseContext& context_;
    std::deque<Entry> entries_;
    std::size_t forgotten_ = 0;  // The first entry is the token with this number.
    std::size_t read_ = 0;
    std::size_t read_until_ = 0;
    TokenMatch newest_{};
    bool has_saved_ = false;
};

}  // namespace plyx::detail
