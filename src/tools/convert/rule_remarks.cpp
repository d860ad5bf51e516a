#include "tools/convert/rule_remarks.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "frontend/writing/layout.hpp"
#include "support/text/compose.hpp"

namespace plyx::detail::conversion {
namespace {

std::string_view without_braces(std::string_view code) {
    const std::size_t first = code.find_first_not_of(" \t\n");
    const std::size_t last = code.find_last_not_of(" \t\n");
    if (first == last || code[first] != '{' || code[last] != '}') return code;
    return code.substr(first + 1, last - first - 1);
}

// Cuts off a last `return NAME;`, since the new rule says that itself.
std::string_view before_plain_return(std::string_view code) {
    const flex::CText text = flex::read_c(code);
    const auto word = std::ranges::find(text.tokens, "return");
    if (text.tokens.end() - word != 3 ||
        (!text.comments.empty() && text.comments.back().data() > word->data()))
        return code;
    return code.substr(0, static_cast<std::size_t>(word->data() - code.data()));
}

std::string remark_of(const PlannedRule& rule) {
    if (!rule.is_translated()) return as_comment(without_braces(rule.source.action), "    ");
    if (rule.action.sets_value)
        return as_comment(before_plain_return(without_braces(rule.source.action)));
    std::string lines;
    for (const std::string_view comment : rule.action.comments) lines += from_c_comment(comment);
    return lines;
}

bool stands_after(const std::string& remark, const PlannedRule& rule) {
    return rule.is_translated() && rule.source.pattern && rule.form == PlannedRule::Form::rule &&
           std::ranges::count(remark, '\n') == 1;
}

}  // namespace

std::string remark_above(const PlannedRule& rule, const flex::Scanner& scanner) {
    const std::string remark = remark_of(rule);
    if (rule.is_translated()) return stands_after(remark, rule) ? "" : remark;
    return compose("# Not translated ({}):{}\n{}", file_and_line_of(rule.source.text, scanner),
                   rule.source.pattern ? "" : " <<EOF>>", remark);
}

std::string with_remark_after(std::string lines, const PlannedRule& rule) {
    const std::string remark = remark_of(rule);
    return stands_after(remark, rule) ? with_comment(std::move(lines), remark) : lines;
}

std::vector<std::string> stems_for(const PlannedRule& rule) {
    if (rule.translation == PlannedRule::Translation::none) return {"untranslated"};
    if (rule.failure) return {"invalid"};
    std::vector<std::string> stems;
    const flex::Expression* core = rule.source.pattern->body.get();
    if (core->kind == flex::Expression::Kind::repeat) core = core->parts[0].get();
    if (core->kind == flex::Expression::Kind::reference) stems.push_back(spellable(core->name));
    if (const auto literal = literal_of(rule.source.pattern->body);
        literal && std::isalpha(static_cast<unsigned char>(literal->text[0])) != 0) {
        stems.push_back(spellable(literal->text));
    }
    const flex::ByteSet& first = core->first;
    const std::vector<flex::Move>& moves = rule.moves;
    if (!moves.empty()) {
        const bool leaves =
            moves.back().kind == flex::Move::Kind::pop || moves.back().condition == 0;
        stems.emplace_back(leaves ? "close" : "open");
    } else if (first == flex::single_byte('\n')) {
        stems.emplace_back("newline");
    } else if ((first & ~flex::byte_range('\t', '\r') & ~flex::single_byte(' ')).none()) {
        stems.emplace_back("space");
    } else {
        stems.emplace_back(rule.terminal ? "symbol" : "text");
    }
    return stems;
}

}  // namespace plyx::detail::conversion
