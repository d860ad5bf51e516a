// Owns all the parts of one parse of a stream: the tokenizer, the parser and the buffered text.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/compiled_grammar.hpp"
#include "api/parsing.hpp"
#include "runtime/lexer/stream_feeder.hpp"
#include "runtime/values/stack_roots.hpp"

namespace plyx::detail {

class Streaming {
public:
    // Throws a GrammarError if an action or the parser returns a view that could outlive the text.
    Streaming(std::shared_ptr<const CompiledGrammar> compiled, std::string name, Options options);

    // Parses as far as the bytes allow. Returns false once the parse has ended.
    bool write(std::string_view bytes);
    // Reads and parses until the input or the parse ends.
    void write_all(std::istream& in, bool is_verbatim);
    void finish(ResultBase& result);
    bool is_running() const { return is_running_; }
    const std::vector<Diagnostic>& diagnostics() { return context_.diagnostics(); }

private:
    bool is_open() const { return parsing_.needs_token() && !is_past_limit_; }
    bool parse();

    std::shared_ptr<const CompiledGrammar> compiled_;
    Input input_;
    Options options_;
    // Repair and a choice among readings go back and forth in the text, so they need all of it.
    const bool waits_for_end_ = options_.repair || options_.choose;

    ParseContext context_{*compiled_, input_, options_};
    Tokenizer tokenizer_{context_, compiled_->matcher};
    // The feeder owns the text. It must outlive the parser's values, whose destructors may read it.
    StreamFeeder feeder_{context_, tokenizer_, [this](LiveText& live) { stack_roots_.mark(live); }};
    Parsing parsing_{*compiled_, context_, tokenizer_};
    StackRoots stack_roots_{parsing_.driver()};
    bool has_input_ended_ = false;
    bool is_past_limit_ = false;
    bool is_running_ = false;
};

}  // namespace plyx::detail
