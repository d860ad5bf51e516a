#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "api/compiled_grammar.hpp"
#include "api/spec_data.hpp"
#include "common/paths.hpp"
#include "compiler/counterexamples/second_token.hpp"
#include "compiler/counterexamples/unifying.hpp"
#include "plyx/plyx.hpp"

namespace {

using namespace plyx;
using Cause = Explanation::Cause;
using Symbols = std::vector<std::string>;

Parser<Tree> parser_of(const std::string& text) {
    return Spec::load(Source("g.plyx", text)).build_tree({.cache = false});
}

std::optional<Parser<Tree>> valid_parser_of(const std::string& text) {
    try {
        return parser_of(text);
    } catch (const GrammarError&) {
        return std::nullopt;
    }
}

std::string sentence(const Derivation& derivation) {
    std::string text;
    for (const std::string& leaf : derivation.leaves()) text += (text.empty() ? "" : " ") + leaf;
    return text;
}

// Checks derivations by the public lists of rules and states alone.
class Replay {
public:
    explicit Replay(const ParserBase& parser) : rules_(parser.rules()), states_(parser.states()) {
        const auto is_nullable = [&](const std::string& name) { return nullable_.contains(name); };
        for (std::size_t known = 1; known != nullable_.size();) {
            known = nullable_.size();
            for (const RuleInfo& rule : rules_) {
                if (std::ranges::all_of(rule.rhs, is_nullable)) nullable_.insert(rule.lhs);
            }
        }
    }

    void check(const Explanation& one) const {
        const auto& [first, second] = one.derivations;
        INFO(sentence(first), " / ", sentence(second));
        const bool shifts = one.conflict.kind == Conflict::Kind::shift_reduce;
        check_tree(first, one.conflict,
                   shifts ? std::nullopt : std::optional(one.conflict.rules[0]));
        check_tree(second, one.conflict, one.conflict.rules[shifts ? 0 : 1]);
        if (one.ambiguous) {
            CHECK(first.leaves() == second.leaves());
            CHECK(first.nodes[0].symbol == second.nodes[0].symbol);
            CHECK(rules_used(first) != rules_used(second));
            CHECK(leads_to(prefix(first), one.conflict.state));
        } else {
            CHECK(
                (first.nodes[0].symbol == "$accept" || first.nodes[0].symbol == rules_[0].rhs[0]));
        }
    }

    static Symbols prefix(const Derivation& derivation) {
        Symbols leaves = derivation.leaves();
        leaves.erase(std::ranges::find(leaves, "•"), leaves.end());
        return leaves;
    }

private:
    void check_tree(const Derivation& derivation, const Conflict& conflict,
                    std::optional<std::size_t> reduction) const {
        const auto& nodes = derivation.nodes;
        std::size_t marks = 0;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            REQUIRE((nodes[i].depth == 0) == (i == 0));
            Symbols children;
            for (std::size_t j = i + 1; j < nodes.size() && nodes[j].depth > nodes[i].depth; ++j) {
                if (nodes[j].depth == nodes[i].depth + 1) children.push_back(nodes[j].symbol);
            }
            if (const auto mark = std::ranges::find(children, "•"); mark != children.end()) {
                ++marks;
                REQUIRE((mark + 1 == children.end()) == reduction.has_value());
                CHECK((reduction ? nodes[i].rule == reduction : mark[1] == conflict.token));
                children.erase(mark);
            }
            if (nodes[i].is_empty) CHECK(nullable_.contains(nodes[i].symbol));
            CHECK(children == (nodes[i].rule ? rules_[*nodes[i].rule].rhs : Symbols{}));
            if (nodes[i].rule) CHECK(nodes[i].symbol == rules_[*nodes[i].rule].lhs);
        }
        REQUIRE(marks == 1);
        CHECK(derivation.leaves().at(prefix(derivation).size() + 1) == conflict.token);
    }

    // With the leaves, this determines the tree.
    static std::vector<std::optional<std::size_t>> rules_used(const Derivation& derivation) {
        std::vector<std::optional<std::size_t>> used;
        for (const Derivation::Node& node : derivation.nodes) {
            if (node.symbol != "•") used.push_back(node.rule);
        }
        return used;
    }

    // From any state.
    bool leads_to(Symbols symbols, std::size_t goal) const {
        using Kind = StateInfo::Move::Kind;
        std::set<std::size_t> targets{goal};
        for (; !symbols.empty(); symbols.pop_back()) {
            std::set<std::size_t> sources;
            for (std::size_t state = 0; state < states_.size(); ++state) {
                for (const auto& [kind, symbol, target] : states_[state].moves) {
                    if ((kind == Kind::shift || kind == Kind::go_to) && symbol == symbols.back() &&
                        targets.contains(target))
                        sources.insert(state);
                }
            }
            targets = sources;
        }
        return !targets.empty();
    }

    std::vector<RuleInfo> rules_;
    std::vector<StateInfo> states_;
    std::set<std::string> nullable_;
};

std::vector<Explanation> replayed(const ParserBase& parser, const ExampleOptions& options = {}) {
    std::vector<Explanation> all = explain_conflicts(parser, options);
    const std::vector<Conflict> conflicts = parser.conflicts();
    REQUIRE(all.size() == conflicts.size());
    const Replay replay(parser);
    for (std::size_t i = 0; i < all.size(); ++i) {
        CHECK(all[i].conflict.rules == conflicts[i].rules);
        replay.check(all[i]);
    }
    return all;
}

Explanation only_conflict(const std::string& text, const ExampleOptions& options = {}) {
    const std::vector<Explanation> all = replayed(parser_of(text), options);
    REQUIRE(all.size() == 1);
    return all[0];
}

std::string random_grammar(std::mt19937& random) {
    const Symbols symbols{"a", "b", "c", "d", "'x'", "'y'", "'z'"};
    const Symbols heads{"",
                        "",
                        "%left 'x'\n%nonassoc 'y'\n",
                        "%algorithm ielr\n",
                        "%algorithm ielr\n%right 'y'\n%left 'z'\n",
                        "%algorithm glr\n"};
    std::string text = heads[random() % heads.size()];
    for (std::size_t lhs = 0; lhs < 4; ++lhs) {
        for (std::size_t rules = 1 + random() % 3; rules-- > 0; text += '\n') {
            text += symbols[lhs] + " :";
            for (std::size_t size = random() % 4; size-- > 0;)
                text += ' ' + symbols[random() % symbols.size()];
        }
    }
    return text;
}

}  // namespace

TEST_CASE("an operator with no precedence has the shortest ambiguous sentence") {
    const Explanation one = only_conflict("e : e '+' e | 'n'");
    CHECK(one.cause == Cause::missing_precedence);
    CHECK(sentence(one.derivations[0]) == "e '+' e • '+' e");
}

TEST_CASE("a dangling else is known, also where the else is an option") {
    for (const char* text :
         {"s : 'if' s | 'if' s 'else' s | 'x'", "s : 'if' s ('else' s)? | 'x'"}) {
        const Explanation one = only_conflict(text);
        CHECK(one.cause == Cause::dangling_else);
        CHECK(sentence(one.derivations[1]) == "'if' 'if' s • 'else' s");
    }
}

TEST_CASE("a grammar that needs two tokens gets two sentences with one prefix") {
    const Explanation one = only_conflict("s : a 'x' 'y' | b 'x' 'z'  a : 'n'  b : 'n'");
    CHECK(one.cause == Cause::lookahead);
    CHECK(sentence(one.derivations[0]) == "'n' • 'x' 'y'");
    CHECK(sentence(one.derivations[1]) == "'n' • 'x' 'z'");
}

TEST_CASE("the need for a later token is proved, also in endless contexts") {
    CHECK(only_conflict("s : a 'x' 'x' 'y' | b 'x' 'x' 'z'  a : 'n'  b : 'n'").cause ==
          Cause::lookahead);
    CHECK(only_conflict("s : e '.' 'x'  e : '-' e | 'n' | 'n' '.' 'y'").cause == Cause::lookahead);
}

TEST_CASE("a conflict that only LALR has gets two prefixes") {
    const auto all =
        replayed(parser_of("s : 'p' a 'x' | 'p' b 'y' | 'q' a 'y' | 'q' b 'x'  a : 'n'  b : 'n'"));
    REQUIRE(all.size() == 2);
    CHECK(all[0].cause == Cause::only_in_lalr);
    CHECK(sentence(all[0].derivations[0]) == "'p' 'n' • 'x'");
    CHECK(sentence(all[0].derivations[1]) == "'q' 'n' • 'x'");
}

TEST_CASE("two empty rules conflict at the end of the input") {
    const Explanation one = only_conflict("s : a | b  a : %empty | 'x'  b : %empty | 'y'");
    CHECK(one.cause == Cause::two_empty_rules);
    CHECK(one.ambiguous);
    CHECK(sentence(one.derivations[0]) == "• $end");
}

TEST_CASE("an ambiguity is found where no nonterminal is common to both derivations") {
    const Explanation one = only_conflict(
        "s : a 'x' p | b 'x' q  a : 'n'  b : 'n'  p : 'i' 'j' 'k'  q : 'i' r  r : 'j' 'k'");
    CHECK(one.cause == Cause::ambiguity);
    CHECK(sentence(one.derivations[0]) == "'n' • 'x' 'i' 'j' 'k'");
}

TEST_CASE("a search that runs out of steps still gives two sentences") {
    const char* palindromes = "s : 'x' s 'x' | %empty";
    for (const std::size_t steps : {0, 20'000}) {
        const auto all = replayed(parser_of(palindromes), {.max_steps = steps});
        REQUIRE(!all.empty());
        CHECK(all[0].cause == Cause::unknown);
        CHECK(!all[0].ambiguous);
    }
}

TEST_CASE("conflicts that come from one earlier symbol name its two rules, and share an example") {
    const auto parser = parser_of(R"(statement : block | value ';' | label ':' statement
block : '{' statement* '}'
value : object | 'n' | number | '(' value ')'
object : '{' [key ':' value] '}'
label : 'n' | '0'
number : '1'
key : 'n' | '0')");
    const auto all = replayed(parser, {.max_steps = 0});
    const std::string shown = conflict_examples(parser, {.max_steps = 0});
    INFO(shown);
    CHECK(std::ranges::count(all, Cause::rival_rules, &Explanation::cause) >= 2);
    const std::size_t cause = shown.find("cause: '{' can belong to `block` (");
    REQUIRE(cause != std::string::npos);
    CHECK(shown.find(") or to `object` (", cause) != std::string::npos);
    CHECK(shown.find("cause: '{'", cause + 1) == std::string::npos);
    CHECK(shown.find("cause: the same as above", cause) != std::string::npos);
}

TEST_CASE("an empty symbol with a huge derivation is not spelled out") {
    std::string text = "s : a e0 'x' 'y' | 'n' 'x' 'z'  a : 'n'  e60 : %empty\n";
    for (int i = 0; i < 60; ++i) text += fmt::format("e{0} : e{1} e{1}\n", i, i + 1);
    CHECK(only_conflict(text, {.max_steps = 10'000}).derivations[1].nodes.size() < 20);
}

TEST_CASE("a derivation can be thousands of rules deep") {
    std::string text = "s : u0 'x' 'y' | 'n' 'x' 'z'  u3000 : 'n'\n";
    for (int i = 0; i < 3000; ++i) text += fmt::format("u{} : u{}\n", i, i + 1);
    const std::string shown = conflict_examples(parser_of(text));
    CHECK(shown.find("[3001] └─ u3000 : 'n' •") != std::string::npos);
}

TEST_CASE("a grammar written in C++ gets its cure in C++") {
    Spec g;
    g.rule("e : e '+' e | 'n'");
    const auto notes = g.build_tree({.cache = false}).warnings().at(0).notes;
    CHECK(notes.back() == R"(cure: add `left("'+'")`)");
}

TEST_CASE("every example of a random grammar replays") {
    std::mt19937 random(7);
    std::map<Cause, std::size_t> seen;
    for (int round = 0; round < 400; ++round) {
        const std::string text = random_grammar(random);
        INFO(text);
        const auto parser = valid_parser_of(text);
        if (!parser) continue;
        for (const Explanation& one : replayed(*parser, {.max_steps = 5'000})) {
            ++seen[one.cause];
            const bool is_exact =
                text[0] != '%' && one.conflict.kind == Conflict::Kind::shift_reduce;
            if (is_exact)
                CHECK(Replay::prefix(one.derivations[0]) == Replay::prefix(one.derivations[1]));
        }
    }
    CHECK(seen[Cause::ambiguity] > 100);
    CHECK(seen[Cause::lookahead] > 10);
    CHECK(seen[Cause::unknown] > 0);
    CHECK(seen[Cause::rival_rules] > 10);
}

TEST_CASE("a second token never decides a conflict that the search finds ambiguous") {
    std::mt19937 random(8);
    std::size_t decided = 0;
    for (int round = 0; round < 400; ++round) {
        const std::string text = random_grammar(random);
        INFO(text);
        const auto parser = valid_parser_of(text);
        if (!parser) continue;
        const detail::ParserTables& tables = detail::CompiledGrammar::of(*parser)->tables.parser;
        const detail::SearchGraph graph(detail::CompiledGrammar::of(*parser)->grammar(), tables);
        detail::ExampleStacks stacks(graph);
        for (const detail::TableConflict& conflict : tables.conflicts) {
            detail::ConflictSite site{
                conflict.state, conflict.terminal, {{{}, conflict.reductions.back()}}};
            if (!conflict.shift) site.reductions[0] = conflict.reductions[0];
            if (!detail::SecondToken(graph).decides(site)) continue;
            ++decided;
            CHECK(!find_ambiguity(graph, stacks, site, 10'000).traces);
        }
    }
    CHECK(decided > 10);
}

TEST_CASE("every conflict of the real grammars has an example that replays" *
          doctest::skip(!test::has_shared_data())) {
    const auto count_ambiguous = [](const char* name, Algorithm algorithm) {
        Spec spec = Spec::load(test::shared_path("grammars") / name);
        spec.algorithm(algorithm);
        const auto all = replayed(detail::Access::make<ParserBase>(detail::build(
            detail::SpecData::of(spec), {detail::Goal::Kind::tables}, {.cache = false})));
        return std::ranges::count_if(all, &Explanation::ambiguous);
    };
    CHECK(count_ambiguous("lua.y", Algorithm::lalr) == 3);
    CHECK(count_ambiguous("cmake_java.y", Algorithm::lalr) == 4);
    CHECK(count_ambiguous("awk.y", Algorithm::lalr) == 127);
    CHECK(count_ambiguous("awk.y", Algorithm::ielr) >= 127);
}
