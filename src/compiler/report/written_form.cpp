#include "compiler/report/written_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "frontend/resolve/item_notation.hpp"

namespace plyx::detail {
namespace {

template <class Range, class Write>
std::string joined(const Range& parts, std::string_view between, Write write) {
    std::vector<std::string> texts;
    texts.reserve(parts.size());
    for (const auto& part : parts) texts.push_back(write(part));
    return fmt::to_string(fmt::join(texts, between));
}

std::string written_sequence(const Sequence& items) {
    return items.empty() ? "%empty" : joined(items, " ", written_item);
}

std::string before_label(const Item& item) {
    if (item.kind == Item::Kind::mid_rule_action) return "{...}";
    if (item.kind == Item::Kind::guard) return "";
    if (item.kind == Item::Kind::same_line) return "%sameline";
    if (item.kind == Item::Kind::restriction) return '!' + written_item(item.operand[0]);
    if (item.kind == Item::Kind::insertion) {
        return fmt::format(
            "%insert({}{})", written_item(item.operand[0]),
            item.separator.empty() ? "" : " before " + written_item(item.separator[0]));
    }
    if (item.kind == Item::Kind::group)
        return '(' + joined(item.choices, " | ", written_sequence) + ')';
    if (item.kind == Item::Kind::symbol) {
        return written_symbol(item.symbol) +
               (item.arguments.empty() ? ""
                                       : '<' + joined(item.arguments, ", ", written_item) + '>');
    }
    const Item& operand = item.operand[0];
    if (operand.kind == Item::Kind::group && operand.label.empty() &&
        item.place.text().starts_with(item.kind == Item::Kind::option ? '[' : '{') &&
        operand.place.span.end == item.place.span.end) {
        const std::string inside = joined(operand.choices, " | ", written_sequence);
        return item.kind == Item::Kind::option ? '[' + inside + ']' : '{' + inside + '}';
    }
    const auto inner = [](const Item& part) {
        return part.operand.empty() ? written_item(part) : '(' + written_item(part) + ')';
    };
    const char mark = item.kind == Item::Kind::option ? '?'
                      : item.kind == Item::Kind::star ? '*'
                                                      : '+';
    return inner(operand) + mark +
           (item.separator.empty() ? "" : " % " + inner(item.separator[0])) +
           (item.is_lazy ? " %lazy" : "");
}

class Settings {
public:
    void add(bool is_set, std::string line) {
        if (is_set) lines.push_back(std::move(line));
    }
    void add(std::string_view directive, const std::vector<Word>& words) {
        add(!words.empty(), fmt::format("{} {}", directive, joined(words, " ", text_of)));
    }
    void add(std::string_view directive, const std::vector<SymbolName>& symbols) {
        add(!symbols.empty(),
            fmt::format("{} {}", directive, joined(symbols, " ", written_symbol)));
    }
    static std::string text_of(const Word& word) { return word.text; }

    std::vector<std::string> lines;
};

void add_lexer_settings(const Definition& definition, Settings& settings) {
    if (definition.flags) settings.add("%flags", *definition.flags);
    if (definition.match) {
        constexpr std::array names{"%match ply", "%match ordered", "%match longest"};
        settings.add(true, names[static_cast<std::size_t>(*definition.match)]);
    }
    for (const auto& [name, kind] : definition.states)
        settings.add(true, fmt::format("%state {} {}", name.text,
                                       kind == exclusive ? "exclusive" : "inclusive"));
    settings.add(definition.nocase_all, "%nocase");
    settings.add("%nocase", definition.nocase);
    settings.add(definition.contextual, "%contextual");
    settings.add("%reserved", definition.reserved);
    if (const auto& indent = definition.indent)
        settings.add("%indent", std::vector{indent->newline, indent->indent, indent->dedent});
    if (const auto& brackets = definition.brackets) {
        settings.add(brackets->terminals.empty(), "%brackets");
        settings.add("%brackets", brackets->terminals);
    }
    for (const EofDefinition& rule : definition.eof_rules) {
        std::string outcome = "allow";
        if (rule.inserted) outcome = fmt::format("insert({})", written_symbol(*rule.inserted));
        if (rule.failure) outcome = fmt::format("fail({})", in_quotes(*rule.failure));
        settings.add(true, fmt::format("%eof {} -> {}", joined(rule.states, " ", Settings::text_of),
                                       outcome));
    }
    for (const auto& [previous, kept] : definition.after_rules) {
        settings.add(true,
                     fmt::format("%after {} -> keep({})", joined(previous, " ", written_symbol),
                                 written_symbol(kept)));
    }
}

void add_parser_settings(const Definition& definition, Settings& settings) {
    settings.add("%start", definition.starts);
    if (definition.algorithm) {
        constexpr std::array names{"%algorithm lalr", "%algorithm ielr", "%algorithm glr"};
        settings.add(true, names[static_cast<std::size_t>(*definition.algorithm)]);
    }
    settings.add(definition.prefers_first.has_value(), "%prefer first");
    settings.add(definition.compat_ply, "%compat ply");
    if (definition.expect)
        settings.add(true, fmt::format("%expect {}", definition.expect->shift_reduce));
    settings.add("%extend", definition.extended);
    settings.add("%override", definition.overridden);
    settings.add("%inline", definition.inlined);
    settings.add("%keep", definition.kept);
    for (const auto& [symbol, text] : definition.display_names)
        settings.add(true, fmt::format("%display {} {}", written_symbol(symbol), in_quotes(text)));
}

}  // namespace

std::string written_symbol(const SymbolName& symbol) {
    return symbol.quoted ? in_quotes(symbol.text) : symbol.text;
}

std::string written_item(const Item& item) {
    if (item.label.empty() && item.flags.empty()) return before_label(item);
    const bool is_list = !item.separator.empty() && item.kind != Item::Kind::insertion;
    return fmt::format("{}{}{}{}", is_list ? '(' + before_label(item) + ')' : before_label(item),
                       notation_of_flags(item), item.label.empty() ? "" : "@", item.label);
}

std::string written_alternative(const Alternative& alternative) {
    std::string text = written_sequence(alternative.items);
    if (alternative.precedence) text += " %prec " + written_symbol(*alternative.precedence);
    if (alternative.priority != 0) text += fmt::format(" %priority {}", alternative.priority);
    if (alternative.node) text += " -> " + alternative.node->text;
    if (!alternative.failure.empty()) text += " -> fail(" + in_quotes(alternative.failure) + ')';
    return text;
}

std::vector<std::string> precedence_lines(const Definition& definition) {
    constexpr std::array directives{"%left", "%right", "%nonassoc", "%precedence"};
    Settings settings;
    for (const auto& [associativity, symbols] : definition.precedence)
        settings.add(directives[static_cast<std::size_t>(associativity)], symbols);
    return std::move(settings.lines);
}

std::vector<std::string> setting_lines(const Definition& definition) {
    Settings settings;
    add_lexer_settings(definition, settings);
    add_parser_settings(definition, settings);
    return std::move(settings.lines);
}

}  // namespace plyx::detail
