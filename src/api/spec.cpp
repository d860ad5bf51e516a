// Each member adds an entry to the log. Nothing is read until `build`.
#include "plyx/spec.hpp"

#include <algorithm>
#include <memory>
#include <string>
#include <utility>

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

namespace plyx {
namespace {

using namespace detail;
using EntryKind = Registration::Kind;

Place place_at(std::string_view text, Here here) {
    return Place::of_string(std::string(text), here.file_name(), here.line());
}

template <class Erased>
std::shared_ptr<const Registered<Erased>> adopt(const Erased& erased, const Place& place) {
    if (erased.object == nullptr) return nullptr;
    std::unique_ptr<const void, void (*)(const void*)> guard(erased.object, erased.destroy);
    auto registered = std::make_shared<Registered<Erased>>(erased, place);
    static_cast<void>(guard.release());
    return registered;
}

Registration directive_entry(std::string_view name, std::string_view arguments, Here here) {
    return {
        .kind = EntryKind::directive, .text = place_at(arguments, here), .word = std::string(name)};
}

void refuse_tree_options(const BuildOptions& options, Here here) {
    if (!options.trivia && !options.raw_tree) return;
    Diagnostics diagnostics;
    Diagnostic& error =
        diagnostics.error(place_at("", here), "option",
                          compose("`{}` is an option of build_tree, and this builds no tree",
                                  options.trivia ? "trivia" : "raw_tree"));
    if (options.trivia)
        error.notes.emplace_back("an action can take plyx::Comments with no option");
    diagnostics.throw_errors();
}

}  // namespace

Spec::Spec(Here here) : data_(std::make_unique<SpecData>()) {
    data_->add({EntryKind::spec, place_at("", here)});
}

Spec::Spec(const Spec& other) : data_(std::make_unique<SpecData>(*other.data_)) {}
Spec::Spec(Spec&&) noexcept = default;
Spec& Spec::operator=(Spec&&) noexcept = default;
Spec::~Spec() = default;

Spec& Spec::operator=(const Spec& other) {
    return *this = Spec(other);
}

void Spec::add_directive(std::string_view name, std::string_view arguments, Here here) {
    data_->add(directive_entry(name, arguments, here));
}

TokenHandle Spec::add_token(std::string_view name, std::string_view pattern, Conversion conversion,
                            const ErasedCallback& callable, Here here) {
    const Place place = place_at(name, here);
    const EntryId entry = data_->add({EntryKind::token, place, place_at(pattern, here)},
                                     {conversion, adopt(callable, place)});
    return {*data_, entry.index};
}

void Spec::add_callback(std::string_view name, Conversion conversion,
                        const ErasedCallback& callable, Here here) {
    const Place place = place_at(name, here);
    data_->add({EntryKind::callback, place}, {conversion, adopt(callable, place)});
}

TokenHandle Spec::ignore(std::string_view characters, Here here) {
    return token("ignore", characters, here);
}

void Spec::add_tokens(std::string_view names, Conversion conversion, Here here) {
    data_->add(directive_entry("tokens", names, here), {conversion});
}

void Spec::literals(std::string_view characters, Here here) {
    data_->add({EntryKind::literals, place_at(characters, here)});
}

void Spec::state(std::string_view name, StateKind kind, Here here) {
    data_->add({.kind = EntryKind::state,
                .text = place_at(name, here),
                .number = static_cast<std::size_t>(kind)});
}

void Spec::display(std::string_view symbol, std::string_view name, Here here) {
    add_directive("display", compose("{} {}", symbol, python_repr(name)), here);
}

void Spec::add_error_handler(std::string_view states, const ErasedCallback& callable, Here here) {
    const Place place = place_at(states, here);
    data_->add({EntryKind::error_handler, place}, {.callback = adopt(callable, place)});
}

void Spec::add_eof_handler(std::string_view states, const ErasedCallback& callable, Here here) {
    const Place place = place_at(states, here);
    data_->add({EntryKind::eof_handler, place}, {.callback = adopt(callable, place)});
}

void Spec::add_rule(std::string_view docstring, const ErasedAction& action, Here here) {
    const Place place = place_at(docstring, here);
    data_->add({EntryKind::rule, place}, {.action = adopt(action, place)});
}

void Spec::add_action(std::string_view docstring, const ErasedAction& action, Here here) {
    const Place place = place_at(docstring, here);
    data_->add({EntryKind::action, place}, {.action = adopt(action, place)});
}

void Spec::add_rule_type(std::string_view nonterminals, const ValueType* type, Here here) {
    data_->add({EntryKind::rule_type, place_at(nonterminals, here)}, {.conversion = {type}});
}

void Spec::add_invention(std::string_view terminal, const ErasedAction& make, Here here) {
    data_->inventions.push_back(adopt(make, place_at(terminal, here)));
}

void Spec::include(const Spec& part, Here here) {
    const SpecData added = *part.data_;  // which may be this one
    data_->add(
        {.kind = EntryKind::include, .text = place_at("", here), .number = added.log.size()});
    for (const EntryId id : added.log.ids()) data_->add(added.log[id], added.code[id]);
    data_->inventions.insert(data_->inventions.end(), added.inventions.begin(),
                             added.inventions.end());
}

void Spec::match(Match mode, Here here) {
    constexpr const char* names[] = {"ply", "ordered", "longest"};
    add_directive("match", names[static_cast<int>(mode)], here);
}

void Spec::algorithm(Algorithm algorithm, Here here) {
    constexpr const char* names[] = {"lalr", "ielr", "glr"};
    add_directive("algorithm", names[static_cast<int>(algorithm)], here);
}

void Spec::expect(std::size_t conflicts, Here here) {
    data_->add({.kind = EntryKind::expect, .text = place_at("", here), .number = conflicts});
}

std::shared_ptr<const CompiledGrammar> Spec::build_typed(const ValueType* result,
                                                         const BuildOptions& options,
                                                         Here here) const {
    refuse_tree_options(options, here);
    // Comments are found among the text that the lexer drops, which costs time to record.
    BuildOptions chosen = options;
    chosen.trivia = data_->takes_comments();
    return detail::build(*data_, {Goal::Kind::values, result, place_at("", here)}, chosen);
}

Parser<Tree> Spec::build_tree(const BuildOptions& options) const {
    return Parser<Tree>(detail::build(*data_, {Goal::Kind::tree}, options));
}

Lexer Spec::build_lexer(const BuildOptions& options, Here here) const {
    refuse_tree_options(options, here);
    return detail::Access::make<Lexer>(detail::build(*data_, {Goal::Kind::lexer}, options));
}

}  // namespace plyx
