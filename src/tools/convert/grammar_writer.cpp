#include "tools/convert/grammar_writer.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/writing/layout.hpp"
#include "support/text/compose.hpp"
#include "support/text/escape.hpp"

namespace plyx::detail::conversion {
namespace {

class GrammarWriter {
public:
    GrammarWriter(const BisonFile& file, Terminals& terminals, bool has_scanner,
                  Diagnostics& warnings)
        : bison_(file.definition),
          terminals_(terminals),
          names_(terminals.names),
          has_scanner_(has_scanner),
          warnings_(warnings),
          comments_(file.comments) {
        for (const PrecedenceLine& line : bison_.precedence) {
            for (const SymbolName& symbol : line.symbols) ranked_.insert(symbol.spelling());
        }
    }

    std::string text() && {
        std::string text = paragraph(comments_above_tokens());
        text += paragraph(tokens());
        text += paragraph(display_names());
        text += paragraph(precedence());
        text += paragraph(settings());
        for (const Alternative& rule : bison_.alternatives) write_rule(rule);
        return text + rules_ + paragraph(comments_.rest());
    }

private:
    bool uses_end() const { return terminals_.used.contains(end_spelling); }

    std::string comments_above_tokens() {
        if (bison_.declared_tokens.empty()) return "";
        const Place* end = &bison_.declared_tokens.back().place;
        for (const PrecedenceLine& line : bison_.precedence) {
            if (!line.symbols.empty() && line.symbols[0].place.span.begin < end->span.begin)
                end = &line.symbols[0].place;
        }
        if (bison_.alternatives.front().place.span.begin < end->span.begin)
            end = &bison_.alternatives.front().place;
        return comments_.before(end->text());
    }

    // With a scanner, a token that neither half uses is left out.
    bool is_written(const std::string& terminal) const {
        if (terminal == end_spelling) return uses_end();
        return !has_scanner_ || terminals_.used.contains(terminal) ||
               terminals_.made.contains(terminal) || ranked_.contains(terminal);
    }

    // Declares the terminals that no token rule makes.
    std::string tokens() {
        std::vector<std::string> words;
        std::set<std::string> listed = terminals_.made;
        const auto list = [&](const std::string& terminal) {
            const bool is_needed =
                has_scanner_ ? terminals_.used.contains(terminal) : is_written(terminal);
            if (is_needed && !names_.is_quoted(terminal) && listed.insert(terminal).second)
                words.push_back(names_.of(terminal));
        };
        for (const SymbolName& token : bison_.declared_tokens) list(token.spelling());
        list(end_spelling);
        return filled(words, "%tokens ", "%tokens ");
    }

    std::string display_names() {
        std::string lines;
        for (const auto& [symbol, alias] : bison_.display_names) {
            const std::string terminal = symbol.spelling();
            if (!is_written(terminal) || names_.is_quoted(terminal)) continue;
            const auto text = terminals_.texts.find(terminal);
            const bool is_text = text != terminals_.texts.end() && text->second == alias;
            lines += compose("%display {} {}\n", names_.of(terminal),
                             python_repr(is_text ? python_repr(alias) : alias));
        }
        return lines;
    }

    std::string precedence() {
        constexpr const char* directives[] = {"%left", "%right", "%nonassoc", "%precedence"};
        std::string lines;
        for (const auto& [associativity, symbols] : bison_.precedence) {
            std::string line;
            for (const SymbolName& symbol : symbols) {
                if (is_written(symbol.spelling())) {
                    line += ' ' + names_.of(symbol);
                } else {
                    warnings_.warning(symbol.place, "end-token",
                                      "the end of the input loses its precedence");
                }
            }
            if (line.empty()) continue;
            lines += comments_.before(symbols.back().place.text());
            lines +=
                comments_.with_trailing(directives[static_cast<int>(associativity)] + line + '\n',
                                        symbols.back().place.text());
        }
        return lines;
    }

    std::string settings() {
        std::vector<std::string> starts;
        for (const Word& start : bison_.starts) starts.push_back(names_.of(start.text));
        // Without `%start`, the empty rule for a mid-rule action could come first, and be the
        // start.
        if (starts.empty()) starts.push_back(names_.of(bison_.alternatives.front().lhs.text));
        if (has_scanner_ && uses_end()) {
            for (std::string& start : starts) start = write_start_that_may_end(start);
        }
        std::string lines = filled(starts, "%start ", "%start ");
        if (bison_.algorithm == Algorithm::ielr) lines += "%algorithm ielr\n";
        if (bison_.algorithm == Algorithm::glr) lines += "%algorithm glr\n";
        if (bison_.expect) lines += compose("%expect {}\n", bison_.expect->shift_reduce);
        if (bison_.bison.glr_on_ielr) {
            warnings_.warning(bison_.place, "algorithm",
                              "in a .plyx file GLR runs on LALR's tables, not on IELR's");
        }
        return lines;
    }

    // The lexer inserts the end token whether or not a rule is there to take it.
    std::string write_start_that_may_end(const std::string& start) {
        std::string whole = names_.unused(start + "_to_end");
        rules_ += compose("\n{} : {} [{}]\n", whole, start, names_.of(end_spelling));
        return whole;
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
        if (rule.priority != 0) body += compose(" %priority {}", rule.priority);
        const std::string_view text = rule.place.text();
        const std::string above = comments_.before(text.substr(text.size()));
        write_alternative(lhs, body, above, text);
    }

    std::string used(const SymbolName& symbol) {
        if (symbol.spelling() == end_spelling && !has_scanner_ &&
            !std::exchange(warned_of_end_, true)) {
            warnings_.warning(symbol.place, "end-token",
                              compose("a rule cannot name the end of the input, so this becomes "
                                      "the terminal {}: `%eof -> insert({})` makes it",
                                      names_.of(symbol), names_.of(symbol)));
        }
        return names_.of(symbol);
    }

    // Bison numbers the empty rule for a mid-rule action just before the rule that has the action.
    // That order is kept, since it can settle a reduce/reduce conflict.
    std::string write_marker(const std::string& lhs) {
        std::string marker = names_.marker_in(lhs);
        write_alternative(marker, " %empty");
        return marker;
    }

    void write_alternative(const std::string& lhs, const std::string& body,
                           const std::string& above = "", std::string_view written = {}) {
        const bool continues = std::exchange(last_lhs_, lhs) == lhs;
        std::string line =
            (continues ? std::string(lhs.size(), ' ') + " |" : lhs + " :") + body + '\n';
        if (written.data() != nullptr) line = comments_.with_trailing(std::move(line), written);
        rules_ += continues ? above + line : paragraph(above + line);
    }

    std::string precedence_modifier(const Alternative& rule) {
        if (rule.precedence && ranked_.contains(rule.precedence->spelling()))
            return " %prec " + names_.of(*rule.precedence);
        const bool is_unranked = rule.precedence || !bison_.uses_last_terminal;
        if (!is_unranked || !last_terminal_is_ranked(rule)) return "";
        if (ranked_.contains("error")) {
            warnings_.error(rule.place, "precedence",
                            "only `%prec error` can say that this rule has no precedence, but "
                            "`error` has one");
        }
        return " %prec error";
    }

    bool last_terminal_is_ranked(const Alternative& rule) const {
        const auto last =
            std::find_if(rule.items.rbegin(), rule.items.rend(), [&](const Item& item) {
                const std::string symbol = item.symbol.spelling();
                return terminals_.used.contains(symbol) || symbol == "error";
            });
        return last != rule.items.rend() && ranked_.contains(last->symbol.spelling());
    }

    const Definition& bison_;
    const Terminals& terminals_;
    PlyxNames& names_;
    bool has_scanner_;
    Diagnostics& warnings_;
    CommentQueue comments_;
    std::set<std::string> ranked_;  // the terminals that have a precedence
    std::string rules_;
    std::string last_lhs_;
    bool warned_of_end_ = false;
};

}  // namespace

std::string write_grammar(const BisonFile& bison, Terminals& terminals, bool has_scanner,
                          Diagnostics& warnings) {
    return GrammarWriter(bison, terminals, has_scanner, warnings).text();
}

}  // namespace plyx::detail::conversion
