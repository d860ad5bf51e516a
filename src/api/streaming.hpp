// One parse of a stream, put together.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/built.hpp"
#include "api/parsing.hpp"
#include "lex/inflow.hpp"
#include "values/stack_needs.hpp"

namespace plyx::detail {

class Streaming {
public:
    // Throws GrammarError if a value of the parser's could outlive its text.
    Streaming(std::shared_ptr<const Built> built, std::string name, Options options);

    // False once the parse has ended.
    bool write(std::string_view bytes);
    // Until the input or the parse ends.
    void write_all(std::istream& in);
    void finish(ResultBase& result);
    bool is_running() const { return is_running_; }
    const std::vector<Diagnostic>& diagnostics() { return run_.diagnostics(); }

private:
    bool is_open() const { return parsing_.needs_token() && !is_past_limit_; }
    bool parse();

    std::shared_ptr<const Built> built_;
    Input input_;
    Options options_;
    // Repair and a choice among readings go back and forth in the text, so they need all of it.
    const bool waits_for_end_ = options_.repair || options_.choose;

    Run run_{*built_, input_, options_};
    Tokenizer tokenizer_{run_, built_->matcher};
    // It outlives the parser's values, whose destructors may look at the text.
    Inflow inflow_{run_, tokenizer_, [this](TextNeeds& needs) { stack_needs_.add_to(needs); }};
    Parsing parsing_{*built_, run_, tokenizer_};
    StackNeeds stack_needs_{parsing_.driver()};
    bool has_input_ended_ = false;
    bool is_past_limit_ = false;
    bool is_running_ = false;
};

}  // namespace plyx::detail
