#include "frontend/warnings/fixit_wording.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/file.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail {
namespace {

class FixItWriter {
public:
    FixItWriter(const Grammar& grammar, const ConflictGroup& group)
        : grammar_(grammar), group_(group), fixit_(*group.fixit) {
        const Place& place = grammar.rules[group.reduced].place;
        is_cpp_ = place.document && place.document->line != 0;
        is_bison_ = !is_cpp_ && is_bison_file(place.file());
    }

    std::string text() && {
        if (fixit_.uses_ielr) {
            steps_.emplace_back(is_cpp_     ? "add `algorithm(plyx::Algorithm::ielr)`"
                                : is_bison_ ? "add `%define lr.type ielr`"
                                            : "add `%algorithm ielr`");
        }
        write_inlined();
        write_made_optional();
        write_declared();
        write_regrouped();
        write_marks();
        write_expect();
        std::string text;
        for (const std::string& step : steps_)
            text.append(text.empty() ? "" : ", and ").append(step);
        // Under a shared `%prec`, the operators' own lines would not count.
        if (group_.pattern == ConflictPattern::missing_precedence && !fixit_.has_new_name() &&
            fixit_.declared.size() + (fixit_.declared.empty() ? 0 : level_count()) > 1) {
            text += "; to bind tighter, an operator goes on a later line";
        }
        return text;
    }

private:
    void write_inlined() {
        if (fixit_.inlined.empty()) return;
        steps_.push_back(
            is_bison_
                ? compose("replace each use of {} by its alternatives", cited(fixit_.inlined))
                : "add " + directive(is_cpp_ ? "inline_rules" : "inline", names(fixit_.inlined)));
    }

    void write_made_optional() {
        if (fixit_.made_optional.empty()) return;
        const bool is_one = fixit_.made_optional.size() == 1;
        steps_.push_back(compose("drop the empty {} of {}, and write each use {}",
                                 is_one ? "rule" : "rules", cited(fixit_.made_optional),
                                 is_bison_ ? "with and without it" : "with a `?`"));
    }

    void write_declared() {
        std::vector<std::string> symbols;
        for (const TerminalId id : fixit_.declared) symbols.push_back(spelling(id));
        std::string lines;
        if (fixit_.has_new_name() && fixit_.associativity == Associativity::none) {
            lines = directive(kind(), {new_name()}) + (symbols.empty() ? "" : " and then ");
        } else if (fixit_.has_new_name()) {
            symbols.push_back(new_name());
        }
        if (!symbols.empty()) lines += directive(kind(), symbols);
        if (!lines.empty()) steps_.push_back("add " + lines + position());
    }

    void write_regrouped() {
        for (const TerminalId id : fixit_.regrouped) {
            const char* sign = is_cpp_ ? "" : "%";
            steps_.push_back(compose("change the `{}precedence` of {} to `{}{}`", sign,
                                     spelling(id), sign, kind()));
        }
    }

    void write_marks() {
        std::map<std::string, std::vector<std::string>> rules;
        for (const auto& [rule, terminal] : fixit_.marks) {
            rules[terminal ? spelling(*terminal) : new_name()].push_back(
                '`' + written_rule(grammar_, grammar_.rules[rule]) + '`');
        }
        for (const auto& [name, marked] : rules)
            steps_.push_back(compose("end {} with `%prec {}`", join_words(marked, "and"), name));
    }

    void write_expect() {
        if (const auto& expected = grammar_.bison.expect_rr;
            expected && expected->count > fixit_.reduce_reduce_left) {
            steps_.push_back(
                compose("change the count to `%expect-rr {}`", fixit_.reduce_reduce_left));
        }
        if (!grammar_.expect || grammar_.expect->shift_reduce == fixit_.shift_reduce_left) return;
        steps_.push_back(compose(
            is_cpp_ ? "change the count to `expect({})`" : "change the count to `%expect {}`",
            fixit_.shift_reduce_left));
    }

    std::uint32_t level_count() const {
        std::uint32_t count = 0;
        for (const Terminal& terminal : grammar_.terminals)
            count = std::max(count, terminal.precedence.level);
        return count;
    }

    std::string position() const {
        if (level_count() == 0) return "";
        if (fixit_.levels_below == 0) return " before all other precedences";
        for (const TerminalId id : grammar_.terminals.ids()) {
            if (grammar_.terminals[id].precedence.level != fixit_.levels_below) continue;
            if (fixit_.levels_below < level_count())
                return " just after the precedence of " + spelling(id);
        }
        return " after all other precedences";
    }

    std::string_view kind() const {
        constexpr std::array kinds{"left", "right", "nonassoc", "precedence"};
        return kinds[static_cast<std::size_t>(fixit_.associativity)];
    }

    std::string directive(std::string_view name, const std::vector<std::string>& symbols) const {
        std::string list;
        for (const std::string& symbol : symbols)
            list.append(list.empty() ? "" : " ").append(symbol);
        return is_cpp_ ? compose("`{}({})`", name, json_string(list))
                       : compose("`%{} {}`", name, list);
    }

    std::vector<std::string> names(const std::vector<NonterminalId>& symbols) const {
        std::vector<std::string> all;
        for (const NonterminalId symbol : symbols) {
            const std::string name(rule_name_of(grammar_.name(symbol)));
            if (std::ranges::count(all, name) == 0) all.push_back(name);
        }
        return all;
    }

    std::string cited(const std::vector<NonterminalId>& symbols) const {
        std::vector<std::string> all = names(symbols);
        for (std::string& name : all) name = compose("`{}`", name);
        return join_words(all, "and");
    }

    std::string spelling(TerminalId id) const {
        const Terminal& terminal = grammar_.terminals[id];
        if (!terminal.quoted) return terminal.name;
        // To Bison, the kind of quotes matters.
        if (is_bison_) return std::string(terminal.place.text());
        return python_repr(terminal.name.substr(1, terminal.name.size() - 2));
    }

    // A terminal's name that the grammar does not have yet.
    std::string new_name() const {
        const std::string idea = group_.pattern == ConflictPattern::dangling_else
                                     ? "NO_" + grammar_.name(*group_.terminals.begin())
                                     : grammar_.name(grammar_.rules[group_.reduced].lhs) + "_PAIR";
        std::string name;
        for (const unsigned char byte : idea) {
            if (std::isalnum(byte) != 0 || byte == '_')
                name += static_cast<char>(std::toupper(byte));
        }
        if (name.ends_with('_')) name += "MORE";
        const auto is_taken = [&](const auto& symbol) { return symbol.name == name; };
        while (std::ranges::any_of(grammar_.terminals, is_taken) ||
               std::ranges::any_of(grammar_.nonterminals, is_taken)) {
            name += '_';
        }
        return name;
    }

    const Grammar& grammar_;
    const ConflictGroup& group_;
    const FixIt& fixit_;
    bool is_cpp_;
    bool is_bison_;
    std::vector<std::string> steps_;
};

}  // namespace

std::string fixit_text(const Grammar& grammar, const ConflictGroup& group) {
    return FixItWriter(grammar, group).text();
}

}  // namespace plyx::detail
