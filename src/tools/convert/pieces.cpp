#include "tools/convert/pieces.hpp"

#include <map>
#include <set>
#include <utility>

#include "support/text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

// Lists the references in a tree, each after those that it needs itself.
void add_references(const flex::Expression& tree, std::set<std::string>& seen,
                    std::vector<const flex::Expression*>& references) {
    const bool is_reference = tree.kind == flex::Expression::Kind::reference;
    if (is_reference && !seen.insert(tree.name).second) return;
    for (const flex::Tree& part : tree.parts) add_references(*part, seen, references);
    if (is_reference) references.push_back(&tree);
}

std::set<std::string> used_pieces(const LexerPlan& plan) {
    std::set<std::string> used;
    std::vector<const flex::Expression*> references;
    for (const PlannedRule& rule : plan.rules) {
        if (rule.form != PlannedRule::Form::rule || rule.rest) continue;
        for (const flex::Tree& tree : {rule.source.pattern->body, rule.source.pattern->context}) {
            if (tree) add_references(*tree, used, references);
        }
    }
    return used;
}

}  // namespace

PatternWriter pattern_writer_for(const flex::Scanner& scanner) {
    std::map<std::string, std::string> names;
    std::set<std::string> taken;
    for (const flex::NamedPattern& definition : scanner.definitions) {
        const std::string name(definition.name);
        names[name] = take_unused((name.starts_with("t_") ? "_" : "") + spellable(name), taken);
    }
    return {scanner.options.ignores_case, std::move(names)};
}

std::string assignment(const std::string& name, const Terms& terms,
                       const std::vector<std::string>& tail) {
    std::vector<std::string> words;
    for (const std::string& term : terms) words.push_back(words.empty() ? term : "+ " + term);
    words.insert(words.end(), tail.begin(), tail.end());
    return filled(words, name + " = ", "    ");
}

std::string write_pieces(const flex::Scanner& scanner, const LexerPlan& plan,
                         const PatternWriter& patterns, CommentQueue& comments) {
    const std::set<std::string> used = used_pieces(plan);
    std::set<std::string> written;
    std::string lines;
    for (const auto& [name, text, tree] : scanner.definitions) {
        lines += comments.before(name);
        if (follows_empty_line(name, scanner.file)) lines += '\n';
        if (!used.contains(std::string(name))) {
            lines += as_comment(compose("{} {}", name, text), "Not needed as a piece: ");
            continue;
        }
        // In flex, a definition may use one that stands below it.
        const flex::Expression whole{
            .kind = flex::Expression::Kind::reference, .parts = {tree}, .name = std::string(name)};
        std::vector<const flex::Expression*> needed;
        add_references(whole, written, needed);
        for (const flex::Expression* piece : needed)
            lines += assignment(patterns.piece_name(piece->name), patterns.piece(piece->parts[0]));
    }
    return lines;
}

}  // namespace plyx::detail::conversion
