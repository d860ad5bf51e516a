// The seeded languages whose parsers are generated when the tests are built.
#pragma once

#include <plyx/plyx.hpp>
#include <random>
#include <span>
#include <string>
#include <vector>

namespace generated_test {

// The value of each symbol. It counts its instances, so that a test sees one that is leaked or is
// destroyed twice.
struct Value {
    static inline long alive = 0;

    Value(std::string shown = {}) : text(std::move(shown)) { ++alive; }
    Value(const Value& other) : Value(other.text) {}
    Value& operator=(const Value&) = default;
    ~Value() { --alive; }

    std::string text;
};

// Each action and each callback adds a line.
inline std::string events;

struct Language {
    enum class Kind {
        statements,  // overlapping tokens, lexer states, callbacks, EBNF, labels and error rules
        random_rules,
        contextual,
        lua,
    };

    Kind kind;
    plyx::Spec spec;
    bool has_actions = false;  // They are in `spec`, and give a Value.
    bool is_for_typed_tree = false;
};

const std::vector<Language>& languages();
// The Spec of the one language that is generated with a typed tree.
plyx::Spec typed_tree_spec();
// Returns the tables of all the languages, in their order. The writer's output defines it.
std::span<const plyx::Tables* const> generated_tables();

// Returns a text of about this size, with a mistake now and then.
std::string random_text(const Language& language, std::mt19937& random, std::size_t size);

}  // namespace generated_test
