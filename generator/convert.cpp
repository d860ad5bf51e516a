// `plyx convert`: a Bison grammar, written as a `.plyx` file.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <set>

#include "commands.hpp"
#include "grammar/resolve.hpp"
#include "notation/bison_file.hpp"
#include "notation/grammar_file.hpp"
#include "plyx_names.hpp"
#include "text/escape.hpp"

namespace plyx::command {
namespace {

using namespace detail;

constexpr std::size_t line_width = 100;

// Takes a grammar that resolves without errors, and warns of what changes.
class PlyxWriter {
public:
    PlyxWriter(const Definition& bison, Diagnostics& diagnostics)
        : bison_(bison), diagnostics_(diagnostics), names_(bison) {
        for (const Alternative& rule : bison.alternatives) nonterminals_.insert(rule.lhs.text);
        for (const PrecedenceLine& line : bison.precedence) {
            for (const SymbolName& symbol : line.symbols) ranked_.insert(symbol.spelling());
        }
    }

    std::string text() && {
        // The rules come first, since they show whether the end token needs a name.
        for (const Alternative& rule : bison_.alternatives) write_rule(rule);
        const std::string body = tokens() + display_names() + precedence() + settings() + rules_;
        return heading() + body;
    }

private:
    static std::string paragraph(const std::string& lines) {
        return lines.empty() ? lines : '\n' + lines;
    }

    std::string heading() const {
        const std::string file = std::filesystem::path(bison_.place.file()).filename().string();
        std::string text = fmt::format(
            "# Converted by plyx from {}, without its code. The terminals need token rules.\n",
            printable(file));
        for (const auto& [old_name, name] : names_.renamed())
            text += fmt::format("# {} is renamed {}.\n", printable(old_name), name);
        return text;
    }

    std::string tokens() {
        std::vector<std::string> lines;
        std::set<std::string> listed;
        const auto list = [&](const std::string& name) {
            if (!listed.insert(name).second) return;
            if (lines.empty() || lines.back().size() + name.size() >= line_width)
                lines.emplace_back("%tokens");
            lines.back() += ' ' + name;
        };
        for (const SymbolName& token : bison_.declared_tokens) list(names_.of(token));
        if (rules_use_end_) list(names_.of("$end"));
        return lines.empty() ? "" : fmt::format("\n{}\n", fmt::join(lines, "\n"));
    }

    std::string display_names() {
        std::string lines;
        for (const auto& [terminal, alias] : bison_.display_names) {
            if (is_written(terminal))
                lines += fmt::format("%display {} {}\n", names_.of(terminal), python_repr(alias));
        }
        return paragraph(lines);
    }

    std::string precedence() {
        constexpr const char* directives[] = {"%left", "%right", "%nonassoc", "%precedence"};
        std::string lines;
        for (const auto& [associativity, symbols] : bison_.precedence) {
            std::string line;
            for (const SymbolName& symbol : symbols) {
                if (is_written(symbol)) {
                    line += ' ' + names_.of(symbol);
                } else {
                    diagnostics_.warning(symbol.place, "end-token",
                                         "the end of the input loses its precedence");
                }
            }
            if (!line.empty()) lines += directives[static_cast<int>(associativity)] + line + '\n';
        }
        return paragraph(lines);
    }

    std::string settings() {
        std::string lines = "%start";
        for (const Word& start : bison_.starts) lines += ' ' + names_.of(start.text);
        // Else a marker that stands before the first rule would be the start.
        if (bison_.starts.empty()) lines += ' ' + names_.of(bison_.alternatives.front().lhs.text);
        lines += '\n';
        if (bison_.algorithm == Algorithm::ielr) lines += "%algorithm ielr\n";
        if (bison_.algorithm == Algorithm::glr) lines += "%algorithm glr\n";
        if (bison_.expect) lines += fmt::format("%expect {}\n", bison_.expect->shift_reduce);
        return paragraph(lines);
    }

    bool is_written(const SymbolName& terminal) const {
        return rules_use_end_ || terminal.spelling() != "$end";
    }

    void write_rule(const Alternative& rule) {
        const std::string lhs = names_.of(rule.lhs.text);
        std::string body;
        for (const Item& item : rule.items) {
            body += ' ';
            body += item.kind == Item::Kind::symbol ? used(item.symbol) : write_marker(lhs);
        }
        if (body.empty()) body = " %empty";
        body += precedence_modifier(rule);
        if (rule.priority != 0) body += fmt::format(" %priority {}", rule.priority);
        write_alternative(lhs, body);
    }

    std::string used(const SymbolName& symbol) {
        if (symbol.spelling() == "$end" && !std::exchange(rules_use_end_, true)) {
            diagnostics_.warning(symbol.place, "end-token",
                                 fmt::format("a rule cannot name the end of the input, so this "
                                             "becomes the terminal {}: make it in `on_eof`",
                                             names_.of(symbol)));
        }
        return names_.of(symbol);
    }

    // Bison numbers a marker's rule just before its own, which can settle a reduce/reduce conflict.
    std::string write_marker(const std::string& lhs) {
        std::string marker = names_.marker_in(lhs);
        write_alternative(marker, " %empty");
        return marker;
    }

    void write_alternative(const std::string& lhs, const std::string& body) {
        const bool continues = std::exchange(last_lhs_, lhs) == lhs;
        rules_ += continues ? std::string(lhs.size(), ' ') + " |" : '\n' + lhs + " :";
        rules_ += body + '\n';
    }

    std::string precedence_modifier(const Alternative& rule) {
        if (rule.precedence && ranked_.contains(rule.precedence->spelling()))
            return " %prec " + names_.of(*rule.precedence);
        const bool is_unranked = rule.precedence || !bison_.uses_last_terminal;
        if (!is_unranked || !last_terminal_is_ranked(rule)) return "";
        if (ranked_.contains("error")) {
            diagnostics_.error(rule.place, "precedence",
                               "only `%prec error` can say that this rule has no precedence, but "
                               "`error` has one");
        }
        return " %prec error";
    }

    bool last_terminal_is_ranked(const Alternative& rule) const {
        const auto last =
            std::find_if(rule.items.rbegin(), rule.items.rend(), [&](const Item& item) {
                return item.kind == Item::Kind::symbol &&
                       !nonterminals_.contains(item.symbol.spelling());
            });
        return last != rule.items.rend() && ranked_.contains(last->symbol.spelling());
    }

    const Definition& bison_;
    Diagnostics& diagnostics_;
    PlyxNames names_;
    std::set<std::string> nonterminals_;
    std::set<std::string> ranked_;  // the terminals that have a precedence
    std::string rules_;
    std::string last_lhs_;
    bool rules_use_end_ = false;
};

}  // namespace

int convert(const Arguments& arguments) {
    Diagnostics problems;
    const Source source = Source::read(arguments.grammar);
    const Definition bison = read_bison_file(source, problems).definition;
    throw_reading_errors(source, Notation::bison, problems);
    print_diagnostics(problems.all());
    if (bison.alternatives.empty()) throw_grammar_error(bison.place, "empty", "there are no rules");
    resolve(bison, {}, problems);
    problems.throw_errors();

    Diagnostics changes;
    const std::string text = PlyxWriter(bison, changes).text();
    changes.throw_errors();
    print_diagnostics(changes.all());
    std::cout << text;
    return success;
}

}  // namespace plyx::command
