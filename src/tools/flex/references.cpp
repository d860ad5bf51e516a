// `{NAME}` in a pattern. flex pastes the definition there, and mostly puts it in parentheses.
#include <algorithm>

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"
#include "tools/flex/pattern_syntax.hpp"

namespace plyx::detail::flex {
namespace {

constexpr std::size_t max_bytes_read_in_place = std::size_t{1} << 18;

[[noreturn]] void refuse_undefined(std::string_view name, const Scanner& scanner) {
    std::vector<std::string_view> known;
    for (const NamedPattern& definition : scanner.definitions) known.push_back(definition.name);
    const auto meant = near_miss(name, known);
    throw Unreadable{name, compose("'{}' is used but never defined{}", name,
                                   meant ? compose(": did you mean '{}'?", *meant) : "")};
}

// Whether the text is one class, string or group, which needs no parentheses.
bool is_one_atom(std::string_view text) {
    std::size_t depth = 0;
    char closer = '\0';  // of the class or the string that is open
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char byte = text[i];
        if (byte == '\\') {
            ++i;
        } else if (closer != '\0') {
            if (byte == closer) closer = '\0';
        } else if (byte == '[' || byte == '"') {
            closer = byte == '[' ? ']' : '"';
        } else if (byte == '(' || byte == ')') {
            depth = byte == '(' ? depth + 1 : depth - 1;
        }
        if (depth == 0 && closer == '\0') return i + 1 == text.size();
    }
    return false;
}

}  // namespace

char PatternReader::byte_after(std::string_view text) const {
    const std::string_view whole = uses_.empty() ? scanner_.file.text() : uses_.back().text;
    if (text.data() + text.size() != whole.data() + whole.size())
        return *(text.data() + text.size());
    return uses_.empty() ? '\n' : uses_.back().next;
}

void PatternReader::read_in_place(const Use& use) {
    if (std::ranges::count(uses_, use.name, &Use::name) != 0)
        throw Unreadable{use.name, compose("'{}' is defined by means of itself", use.name)};
    bytes_read_in_place_ += use.text.size();
    if (uses_.size() > max_nesting || bytes_read_in_place_ > max_bytes_read_in_place)
        throw Unreadable{use.name, "with its definitions, this pattern is too large"};
    uses_.push_back(use);
    auto input = peg::input_of(use.text);
    peg::parse<syntax::DefinedText, peg::CallReader, peg::ThrowUnreadable>(input, *this);
    uses_.pop_back();
}

Tree PatternReader::read_as_group(const Use& use) {
    push_group(use.name, groups_.back().flags);
    const std::size_t depth = groups_.size();
    read_in_place({use.name, use.text, ')'});
    if (groups_.size() > depth)
        throw Unreadable{groups_.back().opening, "this '(' is never closed"};
    return pop_group(use.text.substr(use.text.size()));
}

bool PatternReader::loses_its_group(const Use& use) const {
    const bool ends_context = pattern_.body && !skips_blanks({}) &&
                              (use.next == ' ' || use.next == '\t' || use.next == '\n');
    return scanner_.options.lex_compat || ends_context;
}

void PatternReader::add_reference(std::string_view reference) {
    const std::string_view name = reference.substr(1, reference.size() - 2);
    const auto found = definition_indexes_.find(name);
    if (found == definition_indexes_.end()) refuse_undefined(name, scanner_);
    NamedPattern& definition = scanner_.definitions[found->second];
    const Use use{name, definition.text, byte_after(reference)};

    const bool is_bare = loses_its_group(use);
    const bool is_repeated = std::string_view("*+?{").find(use.next) != std::string_view::npos;
    const bool may_mingle = is_repeated || use.text.find_first_of("|/{") != std::string_view::npos;
    if (use.text.starts_with('^') || use.text.ends_with('$') ||
        (is_bare && may_mingle && !is_one_atom(use.text))) {
        return read_in_place(use);
    }
    // Under other flags the text means something else, which the name cannot stand for.
    if (groups_.back().flags != groups_.front().flags) return add(read_as_group(use), reference);
    if (!definition.tree) definition.tree = read_as_group(use);
    add(make_tree({.kind = Expression::Kind::reference,
                   .parts = {definition.tree},
                   .name = std::string(name)}),
        reference);
}

}  // namespace plyx::detail::flex
