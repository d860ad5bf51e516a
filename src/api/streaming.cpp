#include "api/streaming.hpp"

#include <utility>

#include "text/compose.hpp"
#include "types/type_name.hpp"
#include "values/inlined_calls.hpp"

namespace plyx::detail {
namespace {

void refuse_returned_views(const Built& built) {
    const Grammar& grammar = built.grammar();
    const RuleSemantics& semantics = built.program->semantics;
    const auto refuse = [&](const Place& place, const std::string& subject, const ValueType* type) {
        throw_grammar_error(place, "stream",
                            compose("{} {}, which would outlive the text of a stream: make a "
                                    "std::string of it",
                                    subject, type_name(type)));
    };
    const auto check = [&](const Call& call) {
        if (call.action == nullptr) return;
        const Rule& rule = *call.rule;
        const ValueType* type = semantics.layout.types[grammar.number(rule.lhs)];
        if (!holds_view(type)) return;
        refuse(rule.place, compose("the action of `{}` returns", written_rule(grammar, rule)),
               type);
    };
    for (const Call& call : semantics.calls) {
        if (call.invoke != reduce_inlined) {
            check(call);
            continue;
        }
        for (const InlinedCall& step : steps_of(call)) check(step.call);
    }
    for (const NonterminalId start : grammar.starts) {
        const ValueType* type = semantics.layout.types[grammar.number(start)];
        if (holds_view(type)) refuse(built.place, "the parser returns", type);
    }
}

}  // namespace

Streaming::Streaming(std::shared_ptr<const Built> built, std::string name, Options options)
    : built_(std::move(built)), input_(Source(std::move(name), "")), options_(std::move(options)) {
    refuse_returned_views(*built_);
    if (waits_for_end_ || built_->needs_whole_text()) inflow_.keep_all();
}

bool Streaming::write(std::string_view bytes) {
    inflow_.offer(bytes);
    return parse();
}

void Streaming::write_all(std::istream& in) {
    inflow_.read_from(in);
    parse();
}

// As far as the bytes at hand allow.
bool Streaming::parse() {
    is_running_ = true;
    try {
        if (has_input_ended_) inflow_.close();
        while (is_open() && inflow_.feed()) {
            if (!waits_for_end_) parsing_.resume();
        }
        if (is_open() && !run_.is_open()) parsing_.resume();
    } catch (const PastLimit&) {
        is_past_limit_ = true;
    } catch (...) {
        is_running_ = false;
        throw;
    }
    is_running_ = false;
    if (!is_open()) inflow_.finish_excerpts();
    return is_open();
}

void Streaming::finish(ResultBase& result) {
    inflow_.offer({});
    has_input_ended_ = true;
    if (is_open()) parse();
    if (parsing_.has_failed() && run_.diagnostics().empty()) {
        const std::size_t offset = parsing_.driver().token().end;
        run_.report({offset, offset}, "user", "an exception ended the parse here");
    }
    parsing_.deliver(result);
}

}  // namespace plyx::detail
