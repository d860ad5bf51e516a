#include "tools/lsp/document_names.hpp"

#include <algorithm>
#include <utility>

#include "api/compiled_grammar.hpp"
#include "support/text/compose.hpp"
#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

// The labels of a path such as `call.arguments.name` lead down through other classes. A use begins
// at the last label, so this returns the classes that have that one.
std::set<AstTypeId> classes_with_last_label(const AstSchema& schema, AstTypeId top,
                                            const std::vector<std::uint32_t>& labels) {
    std::set<AstTypeId> classes{top};
    for (std::size_t i = 0; i + 1 < labels.size(); ++i) {
        std::set<AstTypeId> children;
        for (const AstTypeId id : classes) {
            for (const AstAccessor& accessor : schema.types[id].accessors) {
                if (accessor.label == labels[i])
                    children.insert(accessor.types.begin(), accessor.types.end());
            }
        }
        classes = schema.classes_of(children);
    }
    return classes;
}

}  // namespace

DocumentNames::DocumentNames(const ParserBase& parser, Options options)
    : parser_(parser), options_(std::move(options)) {
    const CompiledGrammar& typed = *CompiledGrammar::of(parser)->for_names();
    const AstSchema& schema = typed.ast->schema();
    for (const AstTypeId top : schema.types.ids()) {
        for (const NameRule& rule : typed.name_rules->classes[top].names) {
            if (rule.role != NameDirective::Role::refer) continue;
            for (const AstTypeId id : classes_with_last_label(schema, top, rule.labels)) {
                const std::string label = compose("{}.{}", rule_name_of(schema.types[id].name),
                                                  schema.labels[rule.labels.back() - 1]);
                for (const std::uint32_t kind : rule.kinds)
                    kinds_by_label_[label].insert(typed.name_rules->kinds[kind]);
            }
        }
    }
}

const Names& DocumentNames::of(const Query& query) {
    if (resolved_ != query.text) {
        resolved_ = nullptr;
        names_.emplace(parser_, query.text->source(), query.repairing(options_));
        resolved_ = query.text;
    }
    return *names_;
}

std::optional<Names::Name> DocumentNames::definition_at(const Query& query, std::size_t offset) {
    const std::optional<Names::Name> name = of(query).at(offset);
    return name ? name->definition() : std::nullopt;
}

std::vector<Location> DocumentNames::definitions(const Query& query, std::size_t offset) {
    const std::optional<Names::Name> defined = definition_at(query, offset);
    if (!defined) return {};
    return {{query.text, defined->span()}};
}

std::vector<Location> DocumentNames::uses(const Query& query, std::size_t offset) {
    const std::optional<Names::Name> name = of(query).at(offset);
    if (!name) return {};
    std::vector<Names::Name> found = name->uses();
    // A name that the document does not define, such as a global, is found by its text.
    if (!name->definition()) {
        found = of(query).all();
        std::erase_if(found, [&](const Names::Name& other) {
            return other.text() != name->text() || other.kind() != name->kind() ||
                   other.definition();
        });
    }
    std::vector<Location> places;
    for (const Names::Name& use : found) places.push_back({query.text, use.span()});
    return places;
}

std::optional<Span> DocumentNames::renamable(const Query& query, std::size_t offset) {
    const std::optional<Names::Name> name = of(query).at(offset);
    return name && name->definition() ? std::optional(name->span()) : std::nullopt;
}

std::vector<Location> DocumentNames::rename(const Query& query, std::size_t offset,
                                            const std::string& text) {
    const std::optional<Names::Name> name = of(query).at(offset);
    if (!name) throw Failure(Failure::request_failed, "there is no name here");
    const auto [edits, refusal] = of(query).rename(*name, text, query.repairing(options_));
    if (refusal) {
        std::string reason = compose("line {}: {}", refusal->line, refusal->message);
        for (const Note& note : refusal->related)
            reason += compose(" (line {}: {})", note.line, note.message);
        throw Failure(Failure::request_failed, reason);
    }
    std::vector<Location> places;
    for (const Edit& edit : edits) places.push_back({query.text, edit.span});
    return places;
}

std::string DocumentNames::hover(const Query& query, std::size_t offset) {
    const std::optional<Names::Name> defined = definition_at(query, offset);
    if (!defined) return {};
    std::string text;
    for (const Comment& comment : defined->comments()) (text += comment.text()) += '\n';
    // The excerpt of a diagnostic is the line, cut around the name if it is long.
    const std::string line = query.text->source().error(defined->span(), "").excerpt;
    return text.append(line, std::min(line.find_first_not_of(" \t"), line.size()));
}

std::vector<CompletionItem> DocumentNames::complete(const Query& query,
                                                    const Completion& completion) {
    std::set<std::string_view> kinds;
    for (const std::string& label : completion.labels) {
        if (const auto found = kinds_by_label_.find(label); found != kinds_by_label_.end())
            kinds.insert(found->second.begin(), found->second.end());
    }
    if (kinds.empty()) return {};
    std::vector<CompletionItem> items;
    for (const Names::Name& name : of(query).visible(completion.span.end)) {
        // A repair may take the word that is being typed for a definition.
        if (!kinds.contains(name.kind()) || name.span().begin == completion.span.begin) continue;
        items.push_back({completion.span, std::string(name.text()), completion_kind_of(name.kind()),
                         std::string(name.kind())});
    }
    return items;
}

}  // namespace plyx::detail::lsp
