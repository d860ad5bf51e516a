#include "runtime/run.hpp"

#include "runtime/token_access.hpp"
#include "text/compose.hpp"
#include "text/excerpt.hpp"

namespace plyx::detail {

Run::Run(const Machine& machine, const Input& input, const Options& options, bool only_lexes)
    : machine_(machine), input_(input), options_(options), text_(input.text()) {
    if (text_.size() > max_text_size) {
        diagnostics_.push_back(text_too_long(input.name()));
        has_too_many_errors_ = true;
        text_ = text_.substr(0, 0);
    }
    if (only_lexes ? machine.env.is_for_lexer : machine.env.type != nullptr) bind_env();
}

Run::~Run() {
    token_value_.clear();
    if (owns_env_) machine_.env.type->destroy(env_);
}

void Run::bind_env() {
    const EnvUse& use = machine_.env;
    const EnvPointer& given = options_.env;
    const auto refuse = [&](const std::string& reason) {
        throw_grammar_error(
            use.place, "env",
            compose("this takes a Context<{}>, but {}", type_name(*use.type->id), reason));
    };
    if (given.address == nullptr) {
        if (use.type->create == nullptr) {
            refuse("Options::env is not set, and the type has no default constructor");
        }
        env_ = use.type->create();
        owns_env_ = true;
        return;
    }
    if (*given.type != *use.type->id) refuse("Options::env points at " + type_name(*given.type));
    if (given.is_const && use.changes) refuse("Options::env points at a const one");
    env_ = const_cast<void*>(given.address);
}

Token Run::token(TerminalId terminal, Span span) {
    return TokenAccess::make(machine_.names.by_number()[terminal.index], terminal.index,
                             text_.data(), span, lines_.near(span.begin));
}

Diagnostic* Run::report(Span span, std::string code, std::string message, Cause cause) {
    if (has_too_many_errors_) return nullptr;
    incomplete_ = cause == Cause::early_end && (diagnostics_.empty() || incomplete_);
    has_too_many_errors_ = diagnostics_.size() >= std::max<std::size_t>(options_.max_errors, 1);
    Diagnostic& added =
        diagnostics_.emplace_back(pointing_at(input_.name(), text_, span, position(span.begin)));
    if (has_too_many_errors_) {
        added.code = "limit";
        added.message =
            compose("more errors follow, past the limit max_errors of {}", diagnostics_.size() - 1);
        return nullptr;
    }
    added.code = std::move(code);
    added.message = std::move(message);
    return &added;
}

}  // namespace plyx::detail
