#include "plyx/names.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>
#include <string>

#include "api/compiled_grammar.hpp"
#include "plyx/detail/derived_parser.hpp"
#include "runtime/names/resolved_names.hpp"
#include "runtime/tree/comments.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx {
namespace detail {

struct NamesData {
    NamesData(std::shared_ptr<const CompiledGrammar> typed, const Input& input,
              const Options& options)
        : compiled(std::move(typed)) {
        DerivedParser::Outcome outcome = DerivedParser(compiled).parse(input, options);
        errors = std::move(outcome.diagnostics);
        if (!outcome.tree) return;
        root = std::move(*outcome.tree).root();
        resolution.emplace(tree(), *compiled->name_rules);
    }

    const TreeData& tree() const { return *NodeAccess::tree(root); }
    const FoundName& operator[](std::uint32_t index) const {
        return resolution->names[NameId(index)];
    }
    const FoundName& operator[](NameId id) const { return resolution->names[id]; }

    std::shared_ptr<const CompiledGrammar> compiled;
    std::vector<Diagnostic> errors;
    // These two are empty if the parse gave no tree.
    Tree::Node root;
    std::optional<ResolvedNames> resolution;
};

namespace {

Diagnostic about_name(const NamesData& data, const FoundName& name, const char* code,
                      std::string message) {
    Diagnostic diagnostic = data.tree().source.error(name.span(), std::move(message));
    diagnostic.code = code;
    return diagnostic;
}

bool is_allowed(const NamesData& data, const char* code, const FoundName& name) {
    const auto& allowed = data.compiled->language.names.allowed;
    const auto lists_kind = [&](std::uint32_t kind) {
        return allowed.contains({code, data.compiled->name_rules->kinds[kind]});
    };
    return allowed.contains({code, ""}) || std::ranges::any_of(name.rule->kinds, lists_kind) ||
           allowed.contains({code, std::string(name.text)});
}

// What a repair or a recovery has dropped is in no name, so a rename would miss a use there.
std::optional<Span> dropped_text_with(const NamesData& data, std::string_view text) {
    if (data.errors.empty()) return std::nullopt;
    const TreeData& tree = data.tree();
    std::vector<Span> dropped;
    for (const Diagnostic& error : data.errors) {
        for (const Edit& edit : error.edits) dropped.push_back(edit.span);
    }
    for (const NodeData& node : std::span(tree.nodes.get(), tree.node_count)) {
        if ((node.symbol & tree.name_mask) == error_terminal.index)
            dropped.push_back({node.begin, node.end});
    }
    for (const Span span : dropped) {
        if (tree.source.text(span).find(text) != std::string_view::npos) return span;
    }
    return std::nullopt;
}

std::string with_edits(std::string_view text, const std::vector<Edit>& edits) {
    std::string edited;
    std::size_t copied = 0;
    for (const Edit& edit : edits) {
        edited.append(text.substr(copied, edit.span.begin - copied)).append(edit.text);
        copied = edit.span.end;
    }
    return edited.append(text.substr(copied));
}

// Whether the text after a rename has the same names in the same roles. They then have the same
// ids, too.
bool has_same_names(const NamesData& before, const NamesData& after, NameId renamed,
                    std::string_view text) {
    if (!after.resolution || after.errors.size() != before.errors.size()) return false;
    const auto is_same = [&](const FoundName& old, const FoundName& now) {
        return old.rule == now.rule && (now.text == text || now.text == old.text);
    };
    return std::ranges::equal(before.resolution->names, after.resolution->names, is_same) &&
           after[renamed].text == text;
}

// Why the text after a rename does not mean what it did, with places in the text before it.
std::optional<Diagnostic> changed_meaning(const NamesData& before, const NamesData& after,
                                          NameId renamed, std::string_view text) {
    const Source& source = before.tree().source;
    const auto refuse = [&](NameId at, std::string message) {
        return about_name(before, before[at], "rename", std::move(message));
    };
    if (!has_same_names(before, after, renamed, text))
        return refuse(renamed, compose("{} cannot be a name here", python_repr(text)));
    for (const NameId id : before.resolution->written) {
        const std::optional<NameId> first = after[id].definition;
        if (before[id].is_use() || first == before[id].definition) continue;
        return refuse(renamed, compose("this scope defines {} already", python_repr(text)))
            .note(source, before[first == renamed ? id : *first].span(), "defined here");
    }
    for (const NameId use : before.resolution->written) {
        const std::optional<NameId> meant = after[use].definition;
        if (meant == before[use].definition) continue;
        if (meant == renamed) {
            return refuse(use,
                          compose("this {} would then mean the renamed one", python_repr(text)))
                .note(source, before[renamed].span(), "the name to rename");
        }
        Diagnostic refusal = refuse(
            use, compose("this {} would then lose its definition", python_repr(before[use].text)));
        if (meant) refusal.note(source, before[*meant].span(), "this one would hide it");
        return refusal;
    }
    return std::nullopt;
}

}  // namespace
}  // namespace detail

std::string_view Names::Name::text() const {
    return (*data_)[index_].text;
}

Span Names::Name::span() const {
    return (*data_)[index_].span();
}

Position Names::Name::position() const {
    return data_->tree().source.position(span().begin);
}

std::string_view Names::Name::kind() const {
    const detail::FoundName& name = (*data_)[index_];
    const detail::FoundName& meant = name.definition ? (*data_)[*name.definition] : name;
    return data_->compiled->name_rules->kinds[meant.rule->kinds[0]];
}

bool Names::Name::is_definition() const {
    return !(*data_)[index_].is_use();
}

std::optional<Names::Name> Names::Name::definition() const {
    const std::optional<detail::NameId> id = (*data_)[index_].definition;
    if (!id || (*data_)[*id].rule->implied) return std::nullopt;
    return Name(data_, id->index);
}

std::vector<Names::Name> Names::Name::uses() const {
    std::vector<Name> found;
    const std::optional<Name> defined = definition();
    if (!defined) return found;
    for (auto use = (*data_)[defined->index_].next_use; use; use = (*data_)[*use].next_use)
        found.push_back({data_, use->index});
    return found;
}

Tree::Node Names::Name::node() const {
    return detail::NodeAccess::beside(data_->root, *(*data_)[index_].node);
}

Comments Names::Name::comments() const {
    const detail::TreeData& tree = data_->tree();
    const std::string_view text = tree.source.text();
    const std::size_t begin = (*data_)[index_].node->begin;
    const std::size_t line = text.substr(0, begin).rfind('\n') + 1;
    const std::span<const Comment> above = detail::leading_comments(text, tree.comments, line);
    return detail::Access::make<Comments>(data_, above);
}

Names::Names(const ParserBase& parser, const Input& input, const Options& options)
    : data_(std::make_shared<detail::NamesData>(detail::CompiledGrammar::of(parser)->for_names(),
                                                input, options)) {}

std::vector<Diagnostic> Names::errors() const {
    return data_->errors;
}

std::vector<Diagnostic> Names::warnings() const {
    using detail::compose;
    using detail::python_repr;
    std::vector<Diagnostic> found;
    const detail::NamesData& data = *data_;
    if (!data.resolution) return found;
    for (const detail::NameId id : data.resolution->written) {
        const detail::FoundName& use = data[id];
        if (use.definition || detail::is_allowed(data, detail::unknown_name, use)) continue;
        std::vector<std::string> kinds;
        for (const std::uint32_t kind : use.rule->kinds)
            kinds.push_back(data.compiled->name_rules->kinds[kind]);
        found.push_back(detail::about_name(
            data, use, detail::unknown_name,
            compose("unknown {} {}", detail::join_words(kinds, "or"), python_repr(use.text))));
    }
    for (const auto [first, second] : data.resolution->duplicates) {
        const detail::FoundName& name = data[second];
        if (detail::is_allowed(data, detail::duplicate_name, name)) continue;
        const std::string& kind = data.compiled->name_rules->kinds[name.rule->kinds[0]];
        found.push_back(
            detail::about_name(data, name, detail::duplicate_name,
                               compose("{} {} is defined twice", kind, python_repr(name.text)))
                .note(data.tree().source, data[first].span(), "first defined here"));
    }
    for (Diagnostic& warning : found) warning.severity = Severity::warning;
    std::ranges::stable_sort(found, {}, [](const Diagnostic& one) { return one.span.begin; });
    return found;
}

std::vector<Names::Name> Names::all() const {
    std::vector<Name> found;
    if (!data_->resolution) return found;
    for (const detail::NameId id : data_->resolution->written) found.push_back({data_, id.index});
    return found;
}

std::optional<Names::Name> Names::at(std::size_t offset) const {
    const auto id = data_->resolution ? data_->resolution->at(offset) : std::nullopt;
    if (!id) return std::nullopt;
    return Name(data_, id->index);
}

std::vector<Names::Name> Names::visible(std::size_t offset) const {
    std::vector<Name> found;
    if (!data_->resolution) return found;
    for (const detail::NameId id : data_->resolution->visible(offset))
        found.push_back({data_, id.index});
    return found;
}

Names::Renaming Names::rename(const Name& name, std::string_view text,
                              const Options& options) const {
    if (name.data_ != data_) throw std::invalid_argument("plyx: this name is from other Names");
    const Source& source = data_->tree().source;
    const auto refuse = [&](Span span, std::string message) {
        Renaming refused{.refusal = source.error(span, std::move(message))};
        refused.refusal->code = "rename";
        return refused;
    };
    const std::string old = detail::python_repr(name.text());
    const std::optional<Name> defined = name.definition();
    if (!defined)
        return refuse(name.span(), detail::compose("{} is not defined in this file", old));
    if (const auto span = detail::dropped_text_with(*data_, name.text()))
        return refuse(*span,
                      detail::compose("this error may hide a use of {}: mend it first", old));

    // One word can define a name of each of several kinds, and several directives can reach one
    // use.
    std::vector<Edit> edits;
    const auto add_edit = [&](const Name& at) { edits.push_back({at.span(), std::string(text)}); };
    for (const Name& other : all()) {
        if (other.span() != defined->span() || !other.is_definition()) continue;
        add_edit(other);
        std::ranges::for_each(other.uses(), add_edit);
    }
    std::ranges::sort(edits, {}, [](const Edit& edit) { return edit.span.begin; });
    const auto is_same = [](const Edit& a, const Edit& b) { return a.span == b.span; };
    edits.erase(std::unique(edits.begin(), edits.end(), is_same), edits.end());
    const detail::NamesData after(
        data_->compiled, Source(source.name(), detail::with_edits(source.text(), edits)), options);
    if (auto refusal =
            detail::changed_meaning(*data_, after, detail::NameId(defined->index_), text))
        return {.refusal = std::move(refusal)};
    return {.edits = std::move(edits)};
}

}  // namespace plyx
