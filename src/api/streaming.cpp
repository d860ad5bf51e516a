#include "api/streaming.hpp"

#include <utility>

#include "runtime/types/type_name.hpp"
#include "runtime/values/inlined_calls.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

void refuse_returned_views(const CompiledGrammar& compiled) {
    const Grammar& grammar = compiled.grammar();
    const RuleSemantics& semantics = compiled.program->semantics;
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
        if (!points_into_text(type)) return;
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
        if (points_into_text(type)) refuse(compiled.place, "the parser returns", type);
    }
}

}  // namespace

Streaming::Streaming(std::shared_ptr<const CompiledGrammar> compiled, std::string name,
                     Options options)
    : compiled_(std::move(compiled)),
      input_(Source(std::move(name), "")),
      options_(std::move(options)) {
    refuse_returned_views(*compiled_);
    if (waits_for_end_ || compiled_->needs_whole_text()) feeder_.keep_all();
}

bool Streaming::write(std::string_view bytes) {
    feeder_.offer(bytes);
    return parse();
}

void Streaming::write_all(std::istream& in, bool is_verbatim) {
    feeder_.read_from(in, is_verbatim);
    parse();
}

// Parses as far as the bytes that have arrived allow.
bool Streaming::parse() {
    is_running_ = true;
    try {
        if (has_input_ended_) feeder_.close();
        while (is_open() && feeder_.feed()) {
            if (!waits_for_end_) parsing_.resume();
        }
        if (is_open() && !context_.is_open()) parsing_.resume();
    } catch (const PastLimit&) {
        is_past_limit_ = true;
    } catch (...) {
        is_running_ = false;
        throw;
    }
    is_running_ = false;
    if (!is_open()) feeder_.finish_excerpts();
    return is_open();
}

void Streaming::finish(ResultBase& result) {
    feeder_.offer({});
    has_input_ended_ = true;
    if (is_open()) parse();
    if (parsing_.has_failed() && context_.diagnostics().empty()) {
        const std::size_t offset = parsing_.driver().token().end;
        context_.report({offset, offset}, "user", "an exception ended the parse here");
    }
    parsing_.deliver(result);
}

}  // namespace plyx::detail
