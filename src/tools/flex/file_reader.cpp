#include "tools/flex/file_reader.hpp"

#include "support/text/compose.hpp"
#include "support/text/wording.hpp"
#include "tools/flex/file_syntax.hpp"

namespace plyx::detail::flex {

void FileReader::add_comment(std::string_view comment) {
    scanner_.comments.push_back(place_of(comment, scanner_.file));
}

void FileReader::add_code(std::string_view code) {
    (is_among_rules_ ? scanner_.entry_code : scanner_.code).push_back(code);
}

void FileReader::declare_condition(std::string_view name) {
    if (!condition_indexes_.emplace(name, scanner_.conditions.size()).second)
        throw Unreadable{name, compose("the start condition '{}' is declared twice", name)};
    scanner_.conditions.push_back({name, are_exclusive_});
}

void FileReader::name_definition(std::string_view name) {
    if (!definition_indexes_.emplace(name, scanner_.definitions.size()).second)
        throw Unreadable{name, compose("'{}' is defined twice", name)};
    scanner_.definitions.push_back({name, {}});
}

void FileReader::set_definition(std::string_view text) {
    scanner_.definitions.back().text = text.substr(0, text.find_last_not_of(" \t") + 1);
}

void FileReader::close_rules(std::string_view /*mark*/) {
    if (!scopes_.empty()) throw Unreadable{scopes_.back().brace, "this scope is never closed"};
    is_among_rules_ = false;
    // After the last `|` comes the action of flex's default rule, and that returns nothing.
    if (!scanner_.rules.empty()) scanner_.rules.back().shares_next_action = false;
}

void FileReader::add_condition(std::string_view name_or_star) {
    const auto found = condition_indexes_.find(name_or_star);
    if (found != condition_indexes_.end()) {
        named_.insert(found->second);
    } else if (name_or_star == "*") {
        for (const auto& [name, index] : condition_indexes_) named_.insert(index);
    } else {
        std::vector<std::string_view> known;
        for (const Condition& condition : scanner_.conditions) known.push_back(condition.name);
        const auto meant = near_miss(name_or_star, known);
        throw Unreadable{name_or_star, compose("there is no start condition '{}': {}", name_or_star,
                                               meant ? compose("did you mean '{}'?", *meant)
                                                     : "declare it with %x or %s")};
    }
}

Conditions FileReader::take_conditions() {
    Conditions conditions = std::exchange(named_, {});
    if (!scopes_.empty())
        conditions.insert(scopes_.back().conditions.begin(), scopes_.back().conditions.end());
    return conditions;
}

void FileReader::open_scope(std::string_view brace) {
    Conditions conditions = take_conditions();
    scopes_.push_back({brace, std::move(conditions)});
}

bool FileReader::close_scope(std::string_view /*brace*/) {
    if (scopes_.empty()) return false;
    scopes_.pop_back();
    return true;
}

void FileReader::add_rule(std::string_view pattern) {
    Conditions conditions = take_conditions();
    if (conditions.empty()) {
        for (const auto& [name, index] : condition_indexes_) {
            if (!scanner_.conditions[index].is_exclusive) conditions.insert(index);
        }
    }
    scanner_.rules.push_back(
        {std::move(conditions), close_pattern(pattern.substr(pattern.size())), pattern});
}

void FileReader::add_eof_rule(std::string_view mark) {
    Conditions conditions = take_conditions();
    if (conditions.empty()) {
        for (const auto& [name, index] : condition_indexes_) {
            if (!with_eof_rule_.contains(index)) conditions.insert(index);
        }
    }
    for (const std::size_t index : conditions) {
        if (with_eof_rule_.insert(index).second) continue;
        throw Unreadable{mark, compose("the start condition '{}' has an <<EOF>> rule already",
                                       scanner_.conditions[index].name)};
    }
    scanner_.rules.push_back({std::move(conditions), std::nullopt, mark});
}

// The file is not checked for UTF-8, since its comments and code may be in any encoding.
Scanner read_flex_file(const Source& source, bool ignores_case, Diagnostics& diagnostics) {
    const Place file = Place::of_file(source);
    FileReader reader(file, ignores_case);
    peg::read<syntax::File>(file, reader, "notation", diagnostics);
    return std::move(reader).finish();
}

}  // namespace plyx::detail::flex
