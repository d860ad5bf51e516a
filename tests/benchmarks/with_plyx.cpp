// plyx, through its public API: `with_plyx GRAMMAR TASK built|generated INPUT`.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <plyx/plyx.hpp>
#include <set>
#include <thread>

#include "harness.hpp"
#include "specs.hpp"

namespace {

using Sum = std::uint64_t;
using plyx::Skip;
using std::string_view;

void add_json_actions(plyx::Spec& g) {
    g.tokens<double>("NUMBER");
    g.action("value : STRING", [](string_view text) { return static_cast<double>(text.size()); });
    g.action("value : TRUE | FALSE | NULL", [](Skip) { return 1.0; });
    g.action("value : '{' '}' | '[' ']'", [] { return 2.0; });
    g.action("value : '{' members '}' | '[' values ']'", [](double inside) { return inside + 2; });
    g.action("members : members ',' member  values : values ',' value",
             [](double a, double b) { return a + b; });
    g.action("member : STRING ':' value", [](string_view name, double value) {
        return static_cast<double>(name.size()) + value;
    });
}

void add_expression_actions(plyx::Spec& g) {
    g.tokens<Sum>("NUMBER");
    g.action("lines : lines e ';'", [](Sum a, Sum b) { return a + b; });
    g.action("e : e '+' e", [](Sum a, Sum b) { return a + b; });
    g.action("e : e '-' e", [](Sum a, Sum b) { return a - b; });
    g.action("e : e '*' e", [](Sum a, Sum b) { return a * b; });
    g.action("e : e '/' e", [](Sum a, Sum b) { return b == 0 ? 0 : a / b; });
}

void add_php_actions(plyx::Spec& g) {
    const auto size = [](string_view text) { return Sum{text.size()}; };
    g.action("body :  str :", [] { return Sum{0}; });
    g.action("php : START body  line : ECHO args", [](Skip, Sum inside) { return inside + 1; });
    g.action("body : body line ';'  args : args ',' expr", [](Sum a, Sum b) { return a + b; });
    g.action("expr : expr PLUSMINUS fact  fact : fact DIVMUL term",
             [](Sum a, Skip, Sum b) { return a + b + 1; });
    g.action("line : VAR '=' expr  func : FUNC '(' args ')'",
             [](string_view name, Sum b) { return name.size() + b; });
    g.action("func : FUNC '(' ')'  term : VAR | NUM", size);
    g.action("term : QUOTE str QUOTE", [](Skip, Sum inside, Skip) { return inside; });
    g.action("str : str STR | str VAR", [](Sum a, string_view text) { return a + text.size(); });
}

template <std::size_t... Symbol>
void add_sum(plyx::Spec& g, const std::string& rule, std::index_sequence<Symbol...>) {
    g.action(rule, [](decltype(Sum{Symbol})... values) { return (Sum{1} + ... + values); });
}

// For any grammar in plain rules whose named terminals each have a rule of their own. Such a rule
// gives the token's size, one of a single nonterminal passes it on, and any other adds 1 to its
// own.
void add_summing_actions(plyx::Spec& g) {
    std::set<std::string> terminals;
    const auto parser = g.build_tree();
    for (const plyx::SymbolInfo& symbol : parser.symbols()) {
        if (symbol.is_terminal) terminals.insert(symbol.name);
    }
    for (const plyx::RuleInfo& rule : parser.rules()) {
        const auto values = static_cast<std::size_t>(std::ranges::count_if(
            rule.rhs, [&](const std::string& name) { return !terminals.contains(name); }));
        if (rule.lhs == "$accept" || (rule.rhs.size() == 1 && values == 1)) continue;
        if (rule.rhs.size() == 1 && !rule.rhs[0].starts_with('\'')) {
            g.action(rule.text, [](string_view text) { return Sum{text.size()}; });
            continue;
        }
        [&]<std::size_t... Count>(std::index_sequence<Count...>) {
            ((values == Count ? add_sum(g, rule.text, std::make_index_sequence<Count>()) : void()),
             ...);
        }(std::make_index_sequence<12>());
    }
}

int tokenize(const plyx::Lexer& lexer, const plyx::Source& input) {
    constexpr std::size_t first_id = 2;
    return bench::measure([&] {
        Sum sum = 0;
        for (const plyx::Token& token : lexer.try_tokenize(input))
            sum = bench::token_sum(sum, token.id() - first_id, token.text().size());
        return sum;
    });
}

int build_tree(const plyx::Parser<plyx::Tree>& parser, const plyx::Source& input) {
    return bench::measure([&] { return parser.parse(input); },
                          [](const plyx::Tree& tree) {
                              Sum hash = 0;
                              tree.walk([&](plyx::Tree::Node node) {
                                  hash = bench::tree_hash(
                                      hash, node.is_token() ? node.span().size() : node.size());
                              });
                              return hash;
                          });
}

// It reads standard input, prints its errors, and exits as `plyx parse` does.
template <class T>
int parse_pipe(const plyx::Parser<T>& parser) {
    const plyx::Result<T> result = parser.try_parse_stream(std::cin, "<stdin>");
    for (const plyx::Diagnostic& error : result.diagnostics()) std::cerr << error;
    return result.ok() ? 0 : 1;
}

template <class T>
int parse(const plyx::Parser<T>& parser, string_view task, const plyx::Source& input) {
    const string_view text = input.text();
    if (task == "pipe") return parse_pipe(parser);
    if (task == "stream") {
        return bench::measure([&] {
            std::ifstream file(input.name(), std::ios::binary);
            return parser.parse_stream(file, input.name());
        });
    }
    if (task == "repair")
        return bench::measure([&] { return parser.parse(text, {.repair = true}); });
    if (task != "threads") return bench::measure_parsing(task, [&] { return parser.parse(text); });
    return bench::measure([&] {
        const std::jthread other([&] { parser.parse(text); });
        return parser.parse(text);
    });
}

const plyx::Tables& tables_of(string_view grammar) {
    if (grammar.ends_with("json.plyx")) return json_tables();
    if (grammar.ends_with("languages/lua.plyx")) return example_lua_tables();
    if (grammar.ends_with("lua.plyx")) return lua_tables();
    if (grammar.ends_with("sql.plyx")) return sql_tables();
    return grammar.ends_with("php.plyx") ? php_tables() : expr_tables();
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const string_view grammar = argv[1];
    const string_view task = argv[2];
    const bool is_generated = string_view(argv[3]) == "generated";
    const plyx::BuildOptions options{.tables = is_generated ? &tables_of(grammar) : nullptr};
    const plyx::Source input(argv[4], bench::read_file(argv[4]));
    plyx::Spec g = load_spec(grammar);
    if (task == "glr") g.algorithm(plyx::Algorithm::glr);
    if (task == "contextual") g.contextual();
    if (task == "tokenize") return tokenize(g.build_lexer(options), input);
    if (task == "tree" || task == "glr") return build_tree(g.build_tree(options), input);
    if (grammar.ends_with("json.plyx")) {
        add_json_actions(g);
        return parse(g.build<double>(options), task, input);
    }
    (grammar.ends_with("php.plyx")    ? add_php_actions
     : grammar.ends_with("expr.plyx") ? add_expression_actions
                                      : add_summing_actions)(g);
    return parse(g.build<Sum>(options), task, input);
}
