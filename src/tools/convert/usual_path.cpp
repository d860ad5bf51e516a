#include "tools/convert/usual_path.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "support/text/compose.hpp"
#include "support/text/escape.hpp"
#include "support/text/wording.hpp"
#include "tools/flex/c_idioms.hpp"

namespace plyx::detail::conversion {
namespace {

using flex::Path;
using ReturnKind = flex::Returned::Kind;

bool is_ascii_text(const std::string& text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte > 0 && byte < 0x80; });
}

// Translates `return yytext[0]`. Returns false if the pattern's texts are too many to list.
bool choose_by_first_byte(PlannedRule& rule, Terminals& terminals) {
    if (!rule.source.pattern) return false;
    const flex::Tree& body = rule.source.pattern->body;
    if (const std::string first = flex::bytes_of(body->first);
        first.size() == 1 && is_ascii_text(first)) {
        rule.terminal = quoted_spelling(first);
        return true;
    }
    const auto texts = flex::texts_of(body);
    if (!texts) return false;
    rule.terminal = terminals.other_character();
    // In a rule for nearly any byte, the bytes that no grammar would name stay one terminal.
    const bool is_wide = body->first.count() > body->first.size() / 2;
    for (const std::string& text : *texts) {
        if (text.empty()) continue;
        const std::string terminal = quoted_spelling(text.substr(0, 1));
        const bool is_visible =
            (text[0] >= ' ' && text[0] <= '~') || (text[0] >= '\t' && text[0] <= '\r');
        const bool is_wanted =
            !is_wide || (terminals.has_grammar() ? terminals.known.contains(terminal) : is_visible);
        if (is_wanted && is_ascii_text(text)) rule.keywords[text] = terminal;
        if (!is_ascii_text(text) && terminals.known.contains(terminal)) return false;
    }
    return true;
}

class PathChooser {
public:
    PathChooser(PlannedRule& rule, const flex::Scanner& scanner, Terminals& terminals)
        : rule_(rule), action_(rule.action), scanner_(scanner), terminals_(terminals) {}

    void run() {
        std::vector<Path> usual;
        std::vector<Path> exits;
        for (const Path& path : action_.paths) (is_rare_exit(path) ? exits : usual).push_back(path);
        const bool has_untranslated_code =
            !action_.other_code.empty() || !action_.obstacles.empty();
        if (has_untranslated_code || action_.paths.size() > 1)
            rule_.translation = PlannedRule::Translation::tokens;
        if (usual.empty()) return follow_exits(exits);
        if (!follow(usual)) return;
        if (rule_.drops_match() && rule_.source.pattern && !check_dropping(exits)) return;
        for (const Path& exit : exits)
            note_once("on a rare path it " + describe(exit) + ", which the new rule never does");
    }

private:
    // The terminal that a path returns, if the path names one that exists.
    std::optional<std::string> terminal_of(const Path& path) const {
        const auto& [kind, text] = path.returned;
        if (kind == ReturnKind::name) return terminals_.named_in_c(text);
        if (kind == ReturnKind::character) return quoted_spelling(text);
        if (kind == ReturnKind::end_of_input) return end_spelling;
        return std::nullopt;
    }

    bool is_error(const Path& path) const {
        const bool makes_no_token =
            path.returned.kind == ReturnKind::nothing || terminal_of(path) == end_spelling;
        return path.error || path.returned.text == "YYerror" ||
               (path.writes_to_stderr && makes_no_token &&
                (is_catch_all() || is_for_stray_characters() || !rule_.source.pattern));
    }

    bool is_rare_exit(const Path& path) const {
        if (is_error(path)) return true;
        const std::optional<std::string> terminal = terminal_of(path);
        if (!terminal || action_.paths.size() == 1) return false;
        if (terminal == end_spelling) return rule_.source.pattern.has_value();
        if (terminals_.has_grammar() && !terminals_.used.contains(*terminal)) return true;
        // flex runs an `<<EOF>>` action again after each token. Unless the action changes
        // something, it would return this token for ever, so the token must be one that stops the
        // parser.
        return !rule_.source.pattern && path.moves.empty() && !changes_anything();
    }

    bool changes_anything() const {
        const flex::CSpan code = action_.other_code;
        for (std::size_t i = 0; i < code.size(); ++i) {
            const bool is_call =
                flex::is_c_name(code[i]) && i + 1 < code.size() && code[i + 1] == "(";
            if (is_call || flex::is_assigned_at(code, i)) return true;
        }
        return !action_.assigned.empty();
    }

    // Whether this is a rule such as `.`, for the bytes that start no token.
    bool is_catch_all() const {
        const std::optional<flex::Pattern>& pattern = rule_.source.pattern;
        return pattern && rule_.source.conditions.contains(0) &&
               pattern->body->alone.count() > pattern->body->alone.size() / 2;
    }

    // A rule such as `"?"` or `[@$]`, outside a comment or a string, that does not start one
    // either.
    bool is_for_stray_characters() const {
        const std::optional<flex::Pattern>& pattern = rule_.source.pattern;
        if (!pattern || !rule_.source.conditions.contains(0) || !rule_.moves.empty()) return false;
        const auto is_visible_character = [](const std::string& text) {
            return text.size() == 1 && text[0] > ' ';
        };
        const auto texts = flex::texts_of(pattern->body);
        return texts && std::ranges::all_of(*texts, is_visible_character);
    }

    bool do_the_same(const Path& a, const Path& b) const {
        // At the end of the input, an action that returns nothing ends it too.
        const auto result = [&](const Path& path) {
            const bool ends = !rule_.source.pattern && path.returned.kind == ReturnKind::nothing &&
                              path.moves.empty();
            return ends ? end_spelling : terminal_of(path);
        };
        const bool have_one_result =
            a.returned == b.returned || (result(a) && result(a) == result(b));
        return have_one_result && a.moves == b.moves && a.calls_yymore == b.calls_yymore;
    }

    bool is_obstructed(const Path& path) const {
        // The rule that opens a second input fails, so at the end there is none to go back to.
        return path.obstacle &&
               (rule_.source.pattern || path.obstacle->kind != flex::Obstacle::Kind::buffer);
    }

    // Makes the rule do what all of these paths do. If it cannot, it gives up and returns false.
    bool follow(std::span<const Path> paths) {
        const Path& path = paths.front();
        if (std::ranges::any_of(paths, [&](const Path& each) { return is_obstructed(each); }))
            return give_up("");
        if (!std::ranges::all_of(paths,
                                 [&](const Path& each) { return do_the_same(each, path); })) {
            std::vector<std::string> choices;
            for (const Path& each : paths) {
                if (std::ranges::count(choices, describe(each)) == 0)
                    choices.push_back(describe(each));
            }
            return give_up(
                compose("it {}, as a condition decides: write a rule for each case, or "
                        "decide in a callback",
                        choices.size() > 1 ? join_words(choices, "or") : "switches states"));
        }
        rule_.moves = path.moves;
        rule_.has_more = path.calls_yymore;
        if (path.returned.kind == ReturnKind::nothing) return true;
        if (path.calls_yymore)
            return give_up("a match cannot be a token and also start the next one");
        if (path.returned.kind == ReturnKind::first_byte && choose_by_first_byte(rule_, terminals_))
            return true;

        const std::optional<std::string> terminal = terminal_of(path);
        if (terminal == end_spelling && rule_.source.pattern)
            return give_up("a token cannot end the input: let the grammar end with it");
        if (!terminal && path.returned.kind == ReturnKind::name)
            return give_up(compose("the grammar has no token {}", printable(path.returned.text)));
        if (!terminal)
            return give_up(compose("it {}: let a callback call `t.type(...)`", describe(path)));
        if (terminal == end_spelling) rule_.moves.clear();
        if (terminal != end_spelling) rule_.terminal = terminal;
        return true;
    }

    // Every path is an exit, so each match is an error. The rule keeps its token and its moves if
    // they are certain, so that the scanner goes on as flex's does.
    void follow_exits(std::span<const Path> exits) {
        if (!std::ranges::any_of(exits, [&](const Path& path) { return is_error(path); })) {
            follow(exits);
            return;
        }
        const Path& first = exits.front();
        if (std::ranges::all_of(exits,
                                [&](const Path& path) { return do_the_same(path, first); })) {
            rule_.moves = first.moves;
            const std::optional<std::string> terminal = terminal_of(first);
            if (terminal != end_spelling && rule_.source.pattern &&
                first.returned.text != "YYerror")
                rule_.terminal = terminal;
        }
        const auto has_that_message = [&](const Path& path) { return path.error == first.error; };
        std::string message = first.error.value_or("");
        if (first.writes_to_stderr && message.empty())
            message = flex::message_in(action_.other_code);
        const bool is_known = !message.empty() && std::ranges::all_of(exits, has_that_message);
        rule_.failure = is_known ? message
                                 : compose("the scanner reports an error here ({})",
                                           file_and_line_of(rule_.source.text, scanner_));
        if (!is_known) rule_.translation = PlannedRule::Translation::tokens;
    }

    // A rule that drops its match by mistake loses text in silence, so it must be beyond doubt.
    bool check_dropping(std::span<const Path> exits) {
        if (!action_.outside_macros.empty()) {
            return give_up(compose("{} is not defined in this file, and may return a token",
                                   action_.outside_macros.front()));
        }
        const flex::CSpan code = action_.other_code;
        for (std::size_t i = 1; i < code.size(); ++i) {
            if (!flex::is_c_name(code[i]) || !flex::is_any_of(code[i - 1], {"(", ",", "="}))
                continue;
            const bool is_token =
                terminals_.has_grammar()
                    ? terminals_.used.contains(
                          terminals_.named_in_c(std::string(code[i])).value_or(""))
                    : code[i - 1] == "(" && flex::is_in_capitals(code[i]) &&
                          code[i] != "YY_START" && action_.calls_function;
            if (is_token) return give_up(compose("it may pass {} on without a `return`", code[i]));
        }
        if (action_.tests_text && !exits.empty())
            return give_up("some of its matches are errors: write a rule for those");
        if (action_.calls_function && (is_catch_all() || is_for_stray_characters()))
            return give_up("what it calls may report the character as an error");
        if (action_.sets_value) rule_.translation = PlannedRule::Translation::tokens;
        return true;
    }

    std::string describe(const Path& path) const {
        if (is_error(path)) return "reports an error";
        if (terminal_of(path) == end_spelling) return "ends the input";
        const auto& [kind, text] = path.returned;
        if (kind == ReturnKind::nothing) return "returns nothing";
        if (kind == ReturnKind::first_byte) return "returns its first character";
        if (kind == ReturnKind::unknown) return "returns what it computes";
        if (kind == ReturnKind::variable) return "returns the variable " + printable(text);
        return "returns " + (kind == ReturnKind::name ? printable(text) : python_repr(text));
    }

    void note_once(std::string note) {
        if (std::ranges::count(rule_.notes, note) == 0) rule_.notes.push_back(std::move(note));
    }

    bool give_up(std::string reason) {
        rule_.give_up(scanner_, std::move(reason));
        return false;
    }

    PlannedRule& rule_;
    const flex::Action& action_;
    const flex::Scanner& scanner_;
    Terminals& terminals_;
};

}  // namespace

void follow_usual_path(PlannedRule& rule, const flex::Scanner& scanner, Terminals& terminals) {
    PathChooser(rule, scanner, terminals).run();
}

}  // namespace plyx::detail::conversion
