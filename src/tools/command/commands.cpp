#include "tools/command/commands.hpp"

#include <iostream>

#include "api/front.hpp"
#include "api/spec_data.hpp"
#include "frontend/resolve/definition.hpp"
#include "frontend/syntax/grammar_file.hpp"

namespace plyx::command {

Source read_input(const std::string& path, bool is_verbatim) {
    if (is_verbatim) {
        return path == "-" ? Source::read(std::cin, "<stdin>", verbatim)
                           : Source::read(path, verbatim);
    }
    return path == "-" ? Source::read(std::cin, "<stdin>") : Source::read(path);
}

Source Arguments::read_grammar() const {
    Source source = read_input(grammar);
    if (detail::notation_of(source) != detail::Notation::flex) return source;
    return {source.name() + " (converted)", converted(source, std::nullopt)};
}

Spec Arguments::load() const {
    if (own_spec == nullptr) return load(read_grammar());
    Spec spec = *own_spec;
    if (algorithm) spec.algorithm(*algorithm);
    if (!start.empty()) {
        detail::SpecData::of(spec).add({.kind = detail::Registration::Kind::directive,
                                        .text = detail::Place::of_string(start, "--start", 1),
                                        .word = "start"});
    }
    return spec;
}

Spec Arguments::load(const Source& source) const {
    Spec spec = grammar == "-" ? Spec::load(source) : detail::load_file(source);
    if (algorithm) spec.algorithm(*algorithm);
    if (!start.empty())
        detail::loaded_definition(spec).starts = {
            {start, detail::Place::of_string(start, "--start", 1)}};
    return spec;
}

Spec Arguments::load_with_lexer() const {
    Spec spec = load();
    const detail::Definition definition = detail::definition_of(spec);
    if (!definition.has_lexer) {
        detail::throw_grammar_error(
            definition.place, "no-lexer",
            "a Bison file has no lexer: `plyx convert` it, and add token rules");
    }
    return spec;
}

void print_diagnostics(const std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic diagnostic : diagnostics) {
        if (diagnostic.code == "limit") {
            for (const std::string& name : limit_names()) {
                if (diagnostic.message.find(name) != std::string::npos)
                    diagnostic.notes.push_back("`--limit " + name + "=N` raises the limit");
            }
        }
        std::cerr << diagnostic;
    }
}

}  // namespace plyx::command
