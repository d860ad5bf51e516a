#include "plyx/spec.hpp"

#include <algorithm>

#include "api/built.hpp"
#include "api/spec_data.hpp"
#include "notation/notation.hpp"
#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/file.hpp"

namespace plyx {
namespace {

using namespace detail;

Place place_at(std::string_view text, Here here) {
    return Place::of_string(std::string(text), here.file_name(), here.line());
}

Word word_at(std::string_view text, Here here) {
    return {std::string(text), place_at(text, here)};
}

void add_directive(SpecData& spec, std::string_view name, std::string_view arguments, Here here) {
    read_directive(name, place_at(arguments, here), spec.definition, spec.problems);
}

template <class Erased>
std::shared_ptr<const Registered<Erased>> adopt(const Erased& erased, std::string_view text,
                                                Here here) {
    if (erased.object == nullptr) return nullptr;
    std::unique_ptr<const void, void (*)(const void*)> guard(erased.object, erased.destroy);
    auto registered = std::make_shared<Registered<Erased>>(erased, place_at(text, here));
    static_cast<void>(guard.release());
    return registered;
}

bool same_symbol(const SymbolName& a, const SymbolName& b) {
    return a.text == b.text && a.quoted == b.quoted;
}

bool same_sequence(const Sequence& left, const Sequence& right) {
    return std::ranges::equal(left, right, [](const Item& a, const Item& b) {
        return a.kind == b.kind && same_symbol(a.symbol, b.symbol) &&
               std::ranges::equal(a.choices, b.choices, same_sequence) &&
               same_sequence(a.operand, b.operand) && same_sequence(a.separator, b.separator);
    });
}

void attach_action(SpecData& spec, const Alternative& restated,
                   const std::shared_ptr<const Action>& action) {
    const auto& alternatives = spec.definition.alternatives;
    const auto found = std::ranges::find_if(alternatives, [&](const Alternative& alternative) {
        return alternative.lhs.text == restated.lhs.text &&
               same_sequence(alternative.items, restated.items);
    });
    if (found == alternatives.end()) {
        Diagnostic& error = spec.problems.error(
            restated.place, "no-such-rule",
            compose("'{}' has no such alternative to give an action to", restated.lhs.text));
        for (const Alternative& other : alternatives) {
            if (other.lhs.text != restated.lhs.text) continue;
            error.notes.push_back(
                compose("{}: it has `{}`", other.place.file_and_line(), other.place.text()));
        }
        return;
    }
    auto& slot =
        spec.actions[AlternativeId(static_cast<std::size_t>(found - alternatives.begin()))];
    if (slot != nullptr) {
        spec.problems.error(
            restated.place, "two-actions",
            "this alternative has an action already, from " + slot->place.file_and_line());
    }
    slot = action;
}

}  // namespace

Spec::Spec(Here here) : data_(std::make_unique<SpecData>()) {
    data_->definition.place = place_at("", here);
}

Spec::Spec(const Spec& other) : data_(std::make_unique<SpecData>(*other.data_)) {}
Spec::Spec(Spec&&) noexcept = default;
Spec& Spec::operator=(Spec&&) noexcept = default;
Spec::~Spec() = default;

Spec& Spec::operator=(const Spec& other) {
    return *this = Spec(other);
}

Spec Spec::load(const std::string& path) {
    return load(Source::read(path));
}

Spec Spec::load(const Source& source) {
    Spec spec;
    SpecData& data = *spec.data_;
    const bool is_bison = is_bison_file(source.name());
    data.definition = (is_bison ? read_bison_file : read_plyx_file)(source, data.problems);
    data.problems.throw_errors();
    data.tokens.resize(data.definition.tokens.size());
    data.actions.resize(data.definition.alternatives.size());
    return spec;
}

TokenHandle Spec::add_token(std::string_view name, std::string_view pattern, Conversion conversion,
                            const ErasedCallback& callback, Here here) {
    data_->tokens.push_back({conversion, adopt(callback, name, here)});
    data_->definition.tokens.push_back({.name = word_at(name, here),
                                        .pattern = place_at(pattern, here),
                                        .has_callback = callback.object != nullptr});
    return {*data_, data_->tokens.size() - 1};
}

TokenHandle Spec::ignore(std::string_view characters, Here here) {
    return token("ignore", characters, here);
}

void Spec::add_tokens(std::string_view names, Conversion conversion, Here here) {
    const std::vector<SymbolName>& declared = data_->definition.declared_tokens;
    const std::size_t first_new = declared.size();
    add_directive(*data_, "tokens", names, here);
    if (conversion.type == nullptr) return;
    for (std::size_t i = first_new; i < declared.size(); ++i) {
        data_->declared_types.push_back({declared[i], conversion});
    }
}

void Spec::literals(std::string_view characters, Here here) {
    data_->definition.literals.push_back(word_at(characters, here));
}

void Spec::state(std::string_view name, StateKind kind, Here here) {
    for (Word& word : read_names(place_at(name, here), data_->problems)) {
        data_->definition.states.push_back({std::move(word), kind});
    }
}

void Spec::display(std::string_view terminal, std::string_view name, Here here) {
    add_directive(*data_, "display", compose("{} {}", terminal, python_repr(name)), here);
}

void Spec::add_error_handler(std::string_view states, const ErasedCallback& callback, Here here) {
    const Place& place = data_->error_handlers.emplace_back(adopt(callback, states, here))->place;
    data_->definition.error_handlers.push_back({read_names(place, data_->problems), place});
}

void Spec::add_eof_handler(std::string_view states, const ErasedCallback& callback, Here here) {
    const Place& place = data_->eof_handlers.emplace_back(adopt(callback, states, here))->place;
    data_->definition.eof_handlers.push_back({read_names(place, data_->problems), place});
}

void Spec::add_rule(std::string_view docstring, const ErasedAction& action, Here here) {
    const auto registered = adopt(action, docstring, here);
    for (Alternative& alternative : read_docstring(place_at(docstring, here), data_->problems)) {
        data_->definition.alternatives.add(std::move(alternative));
        data_->actions.add(registered);
    }
}

void Spec::add_action(std::string_view docstring, const ErasedAction& action, Here here) {
    const auto registered = adopt(action, docstring, here);
    for (const Alternative& restated : read_docstring(registered->place, data_->problems)) {
        attach_action(*data_, restated, registered);
    }
}

void Spec::flags(std::string_view names, Here here) {
    add_directive(*data_, "flags", names, here);
}

void Spec::match(Match mode) {
    data_->definition.match = mode;
}

void Spec::indent(std::string_view terminals, Here here) {
    add_directive(*data_, "indent", terminals, here);
}

void Spec::left(std::string_view terminals, Here here) {
    add_directive(*data_, "left", terminals, here);
}

void Spec::right(std::string_view terminals, Here here) {
    add_directive(*data_, "right", terminals, here);
}

void Spec::nonassoc(std::string_view terminals, Here here) {
    add_directive(*data_, "nonassoc", terminals, here);
}

void Spec::precedence(std::string_view terminals, Here here) {
    add_directive(*data_, "precedence", terminals, here);
}

void Spec::start(std::string_view nonterminals, Here here) {
    data_->definition.starts.clear();
    add_directive(*data_, "start", nonterminals, here);
}

void Spec::keep(std::string_view nonterminals, Here here) {
    add_directive(*data_, "keep", nonterminals, here);
}

void Spec::expect(std::size_t conflicts, Here here) {
    data_->definition.expect = {conflicts, place_at("", here)};
}

void Spec::algorithm(Algorithm algorithm) {
    data_->definition.algorithm = algorithm;
}

void Spec::compat(std::string_view tool, Here here) {
    add_directive(*data_, "compat", tool, here);
}

std::shared_ptr<const Built> Spec::build_typed(const ValueType* result, const BuildOptions& options,
                                               Here here) const {
    return detail::build(*data_, {Goal::Kind::values, result, place_at("", here)}, options);
}

Parser<Tree> Spec::build_tree(const BuildOptions& options) const {
    return Parser<Tree>(detail::build(*data_, {Goal::Kind::tree}, options));
}

Lexer Spec::build_lexer(const BuildOptions& options) const {
    return Lexer(detail::build(*data_, {Goal::Kind::lexer}, options));
}

}  // namespace plyx
