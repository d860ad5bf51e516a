#include "filter.hpp"

#include <algorithm>
#include <compare>
#include <map>
#include <variant>
#include <vector>

namespace {

using Value = std::variant<double, std::string>;
using Literal = plyx::Located<Value>;
using Relation = bool (*)(std::partial_ordering);

struct Field {
    std::string name;
    Value (*of)(const Product&) = nullptr;
};

Field find_field(const std::string& name, plyx::Control& control) {
    if (name == "name") return {name, [](const Product& p) -> Value { return p.name; }};
    if (name == "price") return {name, [](const Product& p) -> Value { return p.price; }};
    if (name == "stock") return {name, [](const Product& p) -> Value { return p.stock; }};
    control.fail("there is no field '" + name + "'; try name, price or stock");
    return {};
}

Relation find_relation(std::string_view sign) {
    static const std::map<std::string_view, Relation> relations = {
        {"<", [](std::partial_ordering order) { return std::is_lt(order); }},
        {"<=", [](std::partial_ordering order) { return std::is_lteq(order); }},
        {">", [](std::partial_ordering order) { return std::is_gt(order); }},
        {">=", [](std::partial_ordering order) { return std::is_gteq(order); }},
        {"==", [](std::partial_ordering order) { return std::is_eq(order); }},
        {"!=", [](std::partial_ordering order) { return std::is_neq(order); }},
    };
    return relations.at(sign);
}

// Holds for a product whose field is in the relation to any of the literals.
Filter compare(const Field& field, Relation relation, const std::vector<Literal>& literals,
               plyx::Control& control) {
    const bool is_number = std::holds_alternative<double>(field.of({}));
    for (const Literal& literal : literals) {
        if (std::holds_alternative<double>(literal.value) == is_number) continue;
        control.fail(literal.span, field.name + (is_number ? " is a number" : " is a string"));
    }
    return [=](const Product& product) {
        return std::ranges::any_of(literals, [&](const Literal& literal) {
            return relation(field.of(product) <=> literal.value);
        });
    };
}

}  // namespace

plyx::Spec filter_spec() {
    plyx::Spec g;
    g.ignore(" \t\r\n");
    g.token<double>("NUMBER", R"(-?[0-9]+(?:\.[0-9]+)?)");
    g.token("STRING", R"("[^"\n]*")");
    g.token("NAME", R"([^\W\d]\w*)");
    g.token("RELATION", "[<>]=?|[=!]=");
    g.display("NUMBER", "a number");
    g.display("STRING", "a string");
    g.display("NAME", "a field");
    g.display("RELATION", "a comparison");

    g.rule("filter : all+ % 'or'", [](std::vector<Filter> parts) -> Filter {
        return [parts = std::move(parts)](const Product& product) {
            return std::ranges::any_of(parts, [&](const Filter& part) { return part(product); });
        };
    });
    g.rule("all : test+ % 'and'", [](std::vector<Filter> parts) -> Filter {
        return [parts = std::move(parts)](const Product& product) {
            return std::ranges::all_of(parts, [&](const Filter& part) { return part(product); });
        };
    });
    g.rule("test : '(' filter ')'");
    g.rule("test : 'not' test", [](Filter test) -> Filter { return std::not_fn(std::move(test)); });
    g.rule("test : field RELATION literal",
           [](const Field& field, std::string_view sign, Literal literal, plyx::Control& control) {
               return compare(field, find_relation(sign), {std::move(literal)}, control);
           });
    g.rule("test : field 'in' '[' literal* % ',' ']'",
           [](const Field& field, const std::vector<Literal>& literals, plyx::Control& control) {
               return compare(field, find_relation("=="), literals, control);
           });
    g.rule("field : NAME", find_field);
    g.rule("literal : NUMBER", [](double number) -> Value { return number; });
    g.rule("literal : STRING", [](std::string_view quoted) -> Value {
        return std::string(quoted.substr(1, quoted.size() - 2));
    });
    return g;
}
