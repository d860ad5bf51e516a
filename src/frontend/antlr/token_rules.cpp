#include "frontend/antlr/token_rules.hpp"

#include <algorithm>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"

namespace plyx::detail::antlr {
namespace {

// In the name of a token rule, plyx would take these parts for states or for `ignore`.
bool is_misread_as_name(std::string_view terminal) {
    return terminal.starts_with("ANY_") || terminal.starts_with("INITIAL_") ||
           terminal.ends_with("_ignore") || terminal.find("_ignore_") != std::string_view::npos;
}

std::string assignment(std::string_view name, const std::vector<std::string>& words) {
    return conversion::filled(words, compose("{} = ", name), "    ");
}

}  // namespace

// A state's name is in lower case, so that it cannot be the start of a token's name.
TokenRuleWriter::TokenRuleWriter(const G4Grammar& grammar, Remarks& remarks)
    : grammar_(grammar), remarks_(remarks), patterns_(grammar), states_{{default_mode, "INITIAL"}} {
    std::set<std::string> taken{"ignore"};
    for (const File* file : grammar.files) {
        for (const std::string_view mode : file->modes) {
            if (states_.contains(mode)) continue;
            std::string state = in_lower_case(mode);
            while (!taken.insert(state).second) state += '2';
            states_[mode] = state;
        }
    }
}

std::string TokenRuleWriter::directives() const {
    std::string lines = compose("%flags {}\n%match longest\n", patterns_.flags());
    if (patterns_.ignores_case() && grammar_.lexer->kind == File::Kind::combined)
        lines += "%nocase\n";
    for (const auto& [mode, state] : states_) {
        if (mode != default_mode) lines += compose("%state {} exclusive\n", state);
    }
    return states_.size() > 1 ? lines + "%eof ANY -> allow\n" : lines;
}

std::string TokenRuleWriter::write(const Rule& rule) {
    conversion::CommentQueue& comments = remarks_.comments_of(rule);
    std::string lines = remarks_.before(rule);
    // A rule of several lines mostly becomes one, which needs no empty line to set it off.
    if (lines == "\n" && (rule.is_fragment || rule.text.find('\n') != std::string_view::npos))
        lines.clear();
    lines += comments.before(rule.text.substr(rule.text.size()));
    lines += remarks_.code_of(rule);

    if (patterns_.is_piece(rule))
        pieces_[&rule] = assignment(rule.name, patterns_.of_piece(rule).words());
    if (!rule.is_fragment) {
        if (std::exchange(mode_, rule.mode) != rule.mode) lines.insert(0, "\n");
        return lines + comments.with_trailing(token_rule(rule), rule.text);
    }
    if (!patterns_.is_piece(rule))
        return lines + compose("# {} recurs, so it is written out where it is used.\n", rule.name);
    pieces_[&rule] = lines + comments.with_trailing(pieces_[&rule], rule.text);
    return "";
}

std::string TokenRuleWriter::pieces() const {
    std::string lines;
    for (const Rule* rule : patterns_.piece_order()) lines += pieces_.at(rule);
    return lines;
}

std::string TokenRuleWriter::token_rule(const Rule& rule) {
    Outcome outcome{rule.name};
    for (const Command& command : rule.choices[0].commands) apply(command, outcome);
    const PatternWriter::Pattern pattern = patterns_.of_token(rule);

    std::string name(rule.name);
    if (is_misread_as_name(name)) {
        std::ranges::replace(name, '_', '-');
        name += "-0";
    }
    std::vector<std::string> actions;
    if (outcome.continues) {
        actions.emplace_back("more");
    } else if (outcome.skips || outcome.is_hidden) {
        actions.emplace_back("discard");
    } else {
        terminals_.insert(outcome.terminal);
        if (outcome.terminal != name) actions.push_back(compose("type({})", outcome.terminal));
    }
    actions.insert(actions.end(), outcome.state_changes.begin(), outcome.state_changes.end());

    std::vector<std::string> words = pattern.words();
    for (const std::string& action : actions) {
        if (&action != actions.data()) words.back() += ',';
        words.push_back(&action == actions.data() ? "-> " + action : action);
    }
    const std::string state = rule.mode == default_mode ? "" : states_.at(rule.mode) + '_';
    return todos_of(rule, outcome, pattern.can_be_empty) + assignment("t_" + state + name, words);
}

std::string TokenRuleWriter::todos_of(const Rule& rule, const Outcome& outcome, bool can_be_empty) {
    std::string lines;
    const auto add = [&](std::string_view problem) {
        lines += remarks_.todo(rule.name, compose("{} {}", rule.name, problem));
    };
    if (can_be_empty && !outcome.state_changes.empty())
        add("can change the mode without taking any text, and a token of plyx cannot");
    if (outcome.continues && outcome.is_hidden)
        add("sets the channel of a later token: give that one `discard`");
    if (outcome.terminal == "EOF") add("ends the input, and a token of plyx cannot");
    return lines;
}

void TokenRuleWriter::apply(const Command& command, Outcome& outcome) const {
    const auto [name, argument] = command;
    const bool is_plain = name == "skip" || name == "more" || name == "popMode";
    if (!is_plain && name != "type" && name != "channel" && name != "mode" && name != "pushMode")
        grammar_.refuse(name,
                        "the commands are skip, more, type, channel, mode, pushMode and popMode");
    if (is_plain != argument.empty())
        grammar_.refuse(name, compose("{} takes {} argument", name, is_plain ? "no" : "an"));

    if (name == "channel") {
        outcome.is_hidden = argument != "DEFAULT_TOKEN_CHANNEL" && argument != "0";
    } else if (name == "popMode") {
        outcome.state_changes.emplace_back("pop");
    } else if (name == "mode" || name == "pushMode") {
        const auto state = states_.find(argument == "0" ? default_mode : argument);
        if (state == states_.end()) grammar_.refuse(argument, "there is no mode of this name");
        outcome.state_changes.push_back(
            compose("{}({})", name == "mode" ? "begin" : "push", state->second));
    } else {
        outcome.skips = name == "skip";
        outcome.continues = name == "more";
        if (name != "type") return;
        if (!is_token_name(argument)) grammar_.refuse(argument, "expected the name of a token");
        outcome.terminal = argument;
    }
}

}  // namespace plyx::detail::antlr
