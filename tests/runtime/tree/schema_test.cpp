// The types are true: on seeded grammars, every tree keeps the promises of its grammar's schema.
#include <algorithm>
#include <optional>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "api/compiled_grammar.hpp"
#include "common/language.hpp"
#include "runtime/tree/ast_schema.hpp"
#include "support/text/wording.hpp"

namespace plyx::test {
namespace {

using detail::AstAccessor;
using detail::AstSchema;
using detail::AstTypeId;

// Gives the tree that a generated Ast would hold, so that no grammar here needs a compiler.
class TypedParser : public ParserBase {
public:
    TypedParser(const Spec& spec, const BuildOptions& options)
        : ParserBase(detail::build(detail::SpecData::of(spec),
                                   {.kind = detail::Goal::Kind::ast, .deliver_ast = keep_tree},
                                   options)) {}

    struct Outcome : detail::ResultBase {
        std::optional<Tree> tree;
    };

    Outcome parse(const std::string& input, const Options& options) const {
        Outcome outcome;
        parse_into(outcome, input, options);
        return outcome;
    }
    const detail::Grammar& grammar() const { return compiled_->grammar(); }
    const AstSchema& schema() const { return compiled_->ast->schema(); }

private:
    static void keep_tree(detail::ResultBase& result, Tree tree) {
        static_cast<Outcome&>(result).tree = std::move(tree);
    }
};

class GrammarMaker {
public:
    explicit GrammarMaker(unsigned seed) : random_(seed) {}

    std::string make(bool uses_glr) {
        std::string text = "t_ignore = ' '\nt_A = 'a'\nt_B = 'b'\n%inline one two\n";
        text += "top : line+\nline : s ';' | error ';' | '#' s@x -> first\n";
        if (uses_glr) text += "%algorithm glr\n";
        for (const char* rule : {"s", "p", "q", "r"}) {
            text += std::string(rule) + " : " +
                    (rule[0] == 's' ? "'<' " + items(3, 0) : one_of({"A", "B", "'0'"}));
            for (std::size_t count = below(4); count > 0; --count)
                text += " | " + alternative(rule);
            text += '\n';
        }
        symbols_ = {"A", "B", "p", "r", "X", "X"};
        text += "pair<X> : '(' " + items(2, 1) + " X ')' | X '!'\n";
        symbols_ = {"A", "B", "q", "r"};
        text += "one : " + items(2, 1) + " | q | '1' " + items(1, 1) + '\n';
        return text + "two : '2' one | r\n";
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    std::string one_of(const std::vector<std::string>& choices) {
        return choices[below(choices.size())];
    }
    std::string label() { return one_of({"", "", "", "@x", "@y", "@a"}); }
    std::string sign() { return std::string("'") + "cdefghijk"[below(9)] + '\''; }

    std::string alternative(std::string_view rule) {
        if (below(4) == 0)
            return rule == "s" || rule == "p" ? one_of({"q", "r", "two", "q@x"}) : "pair<B>";
        if (below(6) == 0) return "error " + sign();
        std::string text = sign() + ' ';
        text += items(4, 0);
        return text + one_of({"", "", " -> first", " -> second"});
    }

    std::string items(std::size_t most, int depth) {
        std::string text;
        for (std::size_t count = 1 + below(most); count > 0; --count) {
            text += item(depth);
            text += label() + ' ';
        }
        return text;
    }

    std::string item(int depth) {
        std::string atom = below(4) == 0 ? sign() : one_of(symbols_);
        if (depth < 2 && below(4) == 0) {
            atom = '(' + items(2, depth + 1);
            if (below(2) == 0) atom += "| " + items(2, depth + 1);
            atom += ')';
        }
        return atom + one_of({"", "", "", "?", "?", "*", "+", "+ % ','", "* % A"});
    }

    std::mt19937 random_;
    std::vector<std::string> symbols_ = {"A", "B",   "A",   "p",       "q",
                                         "r", "one", "two", "pair<A>", "pair<(q B@y)>"};
};

// The tokens of a random derivation; none if it grows too long. An `error` in it is left out.
std::optional<std::vector<std::string>> sentence_of(const detail::Grammar& grammar,
                                                    std::mt19937& random) {
    std::vector<std::string> tokens;
    std::vector<detail::SymbolId> waiting{grammar.starts[0]};
    for (int steps = 0; !waiting.empty(); ++steps) {
        const detail::SymbolId symbol = waiting.back();
        waiting.pop_back();
        if (steps > 120) return std::nullopt;
        if (symbol == detail::SymbolId(detail::error_terminal)) continue;
        if (symbol.is_terminal()) {
            const std::string& name = grammar.name(symbol);
            tokens.push_back(name.size() == 1 ? detail::in_lower_case(name) : name.substr(1, 1));
            continue;
        }
        const std::vector<detail::RuleId>& rules = grammar.nonterminals[symbol.nonterminal()].rules;
        const detail::Rule* rule = &grammar.rules[rules[random() % rules.size()]];
        // Later steps take the shorter of two rules, so that most derivations end.
        const detail::Rule& other = grammar.rules[rules[random() % rules.size()]];
        if (steps > 15 && other.rhs.size() < rule->rhs.size()) rule = &other;
        waiting.insert(waiting.end(), rule->rhs.rbegin(), rule->rhs.rend());
    }
    return tokens;
}

std::string text_of(const std::vector<std::string>& tokens) {
    std::string text;
    for (const std::string& token : tokens) text += token + ' ';
    return text;
}

// What is wrong with the children of `node`; empty if nothing is.
std::string broken_promise(const AstSchema& schema, const Tree::Node& node) {
    const auto type_of = [](const Tree::Node& some) {
        return AstTypeId(detail::class_number(some));
    };
    if (node.is_token() || node.is_error())
        return type_of(node) == detail::token_type ? "" : "a token has a class";
    if (node.is_ambiguous()) return "an ambiguous node";
    if (type_of(node) == detail::token_type) return "a node has no class";
    std::size_t reached = 0;
    for (const auto& [label, count, types] : schema.types[type_of(node)].accessors) {
        const std::string& name = schema.labels[label - 1];
        const Range<Tree::Node> children = node.fields(name);
        if (children.empty() && count == AstAccessor::Count::one) return name + " is missing";
        if (children.size() > 1 && count != AstAccessor::Count::many) return name + " is repeated";
        std::size_t index = 0;
        for (const Tree::Node child : children) {
            if (!schema.classes_of(types).contains(type_of(child)))
                return name + " has another type";
            if (child != children[index++]) return name + " differs by index";
        }
        reached += children.size();
    }
    const auto needs_accessor = [](const Tree::Node& child) {
        return !child.label().empty() || !child.symbol().starts_with('\'');
    };
    return std::cmp_equal(std::ranges::count_if(node.children(), needs_accessor), reached)
               ? ""
               : "a child has no accessor";
}

void check_promises(const AstSchema& schema, const Tree& tree) {
    CHECK(schema.classes_of(schema.roots).contains(AstTypeId(detail::class_number(tree.root()))));
    std::string broken;
    tree.walk([&](const Tree::Node& node) { broken += broken_promise(schema, node); });
    CHECK(broken == "");
}

// Each token with its label, where one without a label goes by its own name.
std::string labelled_tokens(const Tree& tree) {
    std::string text;
    tree.walk([&](const Tree::Node& node) {
        if (!node.is_token()) return;
        const bool has_default = node.label().empty() && !node.symbol().starts_with('\'');
        text += has_default ? detail::in_lower_case(node.symbol()) : std::string(node.label());
        text.append("=").append(node.text()).append(" ");
    });
    return text;
}

TEST_CASE(
    "every accessor gives what its type promises, on correct, repaired, recovered and GLR input") {
    int grammars = 0;
    int correct = 0;
    int repaired = 0;
    int recovered = 0;
    int ambiguous = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
        const bool uses_glr = seed % 3 == 0;
        const std::string file = GrammarMaker(seed).make(uses_glr);
        CAPTURE(file);
        const Spec spec = spec_of(file);
        // A low limit folds options into helper rules.
        BuildOptions options{.cache = false,
                             .limits = {.lr_states = 600, .expansions = seed % 2 == 0 ? 16U : 64U}};
        std::optional<TypedParser> parser;
        if (!errors_of([&] { parser.emplace(spec, options); }).empty()) continue;
        ++grammars;
        options.raw_tree = true;
        const std::optional<Parser<Tree>> raw =
            uses_glr ? std::nullopt : std::optional(spec.build_tree(options));

        std::mt19937 random(seed);
        for (int attempt = 0; attempt < 12; ++attempt) {
            auto tokens = sentence_of(parser->grammar(), random);
            if (!tokens || tokens->empty()) continue;
            const std::string input = text_of(*tokens);
            CAPTURE(input);
            auto outcome = parser->parse(input, {});
            if (!outcome.diagnostics.empty() && outcome.diagnostics[0].code == "ambiguous") {
                ++ambiguous;
                CHECK(!outcome.tree);
                outcome = parser->parse(
                    input, {.choose = [](const Tree::Node& node) { return node.size() - 1; }});
                for (const Diagnostic& error : outcome.diagnostics)
                    CHECK(error.code != "ambiguous");
            }
            if (outcome.tree) check_promises(parser->schema(), *outcome.tree);
            if (outcome.diagnostics.empty()) {
                ++correct;
                if (raw)
                    CHECK(labelled_tokens(*outcome.tree) == labelled_tokens(raw->parse(input)));
            }

            const std::size_t place = random() % tokens->size();
            (*tokens)[place] = attempt % 2 == 0 ? "" : (*tokens)[random() % tokens->size()] + " a";
            const std::string mutant = text_of(*tokens);
            CAPTURE(mutant);
            for (const bool repairs : {false, true}) {
                outcome = parser->parse(mutant, {.repair = repairs, .max_repair_steps = 2'000});
                if (!outcome.tree) continue;
                check_promises(parser->schema(), *outcome.tree);
                if (!outcome.diagnostics.empty()) ++(repairs ? repaired : recovered);
            }
        }
    }
    CHECK(grammars >= 25);
    CHECK(correct >= 100);
    CHECK(repaired >= 80);
    CHECK(recovered >= 5);
    CHECK(ambiguous >= 5);
}

// "name", "name?" and "name*" for the accessors of the first rule's class.
std::string accessors_of(const std::string& rules, std::size_t expansions = 1'024) {
    const TypedParser parser(spec_of("t_A = 'a'\nt_B = 'b'\n" + rules),
                             {.limits = {.expansions = expansions}});
    const AstSchema& schema = parser.schema();
    std::string text;
    for (const auto& [label, count, types] : schema.types[*schema.roots.begin()].accessors) {
        text += schema.labels[label - 1];
        text += count == AstAccessor::Count::one    ? " "
                : count == AstAccessor::Count::many ? "* "
                                                    : "? ";
    }
    return text;
}

TEST_CASE("an accessor promises as much as the grammar allows") {
    CHECK(accessors_of("s : A B | '-' A") == "a b? ");
    CHECK(accessors_of("s : A A@x B B") == "a x b* ");
    CHECK(accessors_of("s : (A | '-' B)@x ('+' | '*')@sign") == "x sign ");
    CHECK(accessors_of("s : A+ % B@x") == "x* b* ");
    CHECK(accessors_of("%inline i\ns : i '.' i@last\ni : A@x | B@x") == "x last ");
    const std::string options = "s : '1'?@c '2'?@d '3'?@e '4'?@f (A | B)@g '5'?@h '6'?@c";
    CHECK(accessors_of(options) == "c* d? e? f? g h? ");
    CHECK(accessors_of(options, 4) == accessors_of(options));
}

}  // namespace
}  // namespace plyx::test
