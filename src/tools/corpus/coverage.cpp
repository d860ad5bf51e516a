#include "tools/corpus/coverage.hpp"

#include <map>
#include <set>

#include "api/compiled_grammar.hpp"
#include "plyx/detail/derived_parser.hpp"

namespace plyx::detail {
namespace {

// An alternative of a template has rules in each instance, and that of an inline rule in each use.
std::map<AlternativeId, const Rule*> rules_by_alternative(const Grammar& grammar) {
    std::map<AlternativeId, const Rule*> all;
    for (const Rule& rule :
         grammar.before_inlining.empty() ? grammar.rules : grammar.before_inlining) {
        if (rule.alternative) all.emplace(*rule.alternative, &rule);
    }
    return all;
}

}  // namespace

// Builds a raw tree, in which every reduction has an action, and notes each on its way there.
// Unlike a trace, that also sees the reductions of GLR's readings.
struct Coverage::Counter : CompiledGrammar {
    explicit Counter(const CompiledGrammar& model)
        : CompiledGrammar(model, model.language),
          tree(TreeBuilder::bind(grammar(), TreeKind::raw)) {
        RuleSemantics noting = tree;
        for (Call& call : noting.calls) {
            if (call.invoke != nullptr) call.invoke = note;
        }
        tree_kind = TreeKind::raw;
        bind_actions(std::move(noting));
    }

    static void note(const Call& call, Slot* first, const char* text, Frame& frame) {
        const auto& self = static_cast<const Counter&>(Driver::of(frame).context().vocabulary());
        const Grammar& grammar = self.grammar();
        self.reached.insert(call.rule->alternative);
        for (const InlinedStep& step : call.rule->steps)
            self.reached.insert(grammar.before_inlining[RuleId(step.rule)].alternative);
        const RuleId id(static_cast<std::size_t>(call.rule - grammar.rules.data()));
        self.tree.calls[id].invoke(call, first, text, frame);
    }

    RuleSemantics tree;
    mutable std::set<std::optional<AlternativeId>> reached;
};

Coverage::Coverage(const ParserBase& parser)
    : counter_(std::make_shared<Counter>(*CompiledGrammar::of(parser))) {}

void Coverage::add(const Source& input, const Options& options) {
    DerivedParser(counter_).parse(input, options);
}

std::vector<const Rule*> Coverage::missed() const {
    std::vector<const Rule*> rules;
    for (const auto& [alternative, rule] : rules_by_alternative(counter_->grammar())) {
        if (!counter_->reached.contains(alternative)) rules.push_back(rule);
    }
    return rules;
}

std::size_t Coverage::alternative_count() const {
    return rules_by_alternative(counter_->grammar()).size();
}

}  // namespace plyx::detail
