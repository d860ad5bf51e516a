// Inputs that could make a parse quadratic, or its memory grow: `workloads NAME SIZE`. It prints
// the most bytes that were on the heap at once while it ran, beyond the parser and the input.
#include <algorithm>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <new>
#include <plyx/plyx.hpp>
#include <sstream>
#include <stdexcept>

namespace {

using plyx::Skip;
using plyx::Spec;

constexpr std::size_t header = alignof(std::max_align_t);
std::size_t heap_bytes = 0;
std::size_t most_heap_bytes = 0;

std::string repeated(std::string_view piece, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i) text += piece;
    return text;
}

Spec spec_of(std::string text) {
    return Spec::load(plyx::Source("workload.plyx", std::move(text)));
}

// A workload that goes wrong early would be linear for no good reason.
void require(bool holds) {
    if (!holds) throw std::logic_error("the workload did not run as it was meant to");
}

template <class Work>
std::size_t measured(Work work) {
    const std::size_t before = most_heap_bytes = heap_bytes;
    work();
    return most_heap_bytes - before;
}

std::size_t parse(const Spec& g, const std::string& text, std::size_t errors) {
    const auto parser = g.build();
    return measured([&] {
        require(parser.try_parse(text, {.max_errors = SIZE_MAX}).diagnostics().size() == errors);
    });
}

std::size_t switch_from_actions(std::size_t size) {
    Spec g = spec_of(R"(%state link exclusive
t_ignore = ' '
t_ignore_COMMENT = '//.*'
t_WORD = '[a-z]+'
t_link_URL = '[^ ]+' -> begin(INITIAL)
s : (WORD | at URL)*
at : '@')");
    g.action("at : '@'", [](plyx::Control control) { control.begin("link"); });
    return parse(g, repeated("see @//host/x ", size), 0);
}

std::size_t lines_within_a_line(std::size_t size) {
    return parse(spec_of(R"(%indent NEWLINE INDENT DEDENT
t_ignore = ' '
t_SEMI = ';' -> type(NEWLINE)
t_NL = '\n' -> type(NEWLINE)
s : ('a' NEWLINE | INDENT s DEDENT)*)"),
                 repeated("a      ;", size), 0);
}

std::size_t group_of_a_short_match(std::size_t size) {
    Spec g;
    g.token("A", "(a)(?:a*b)?", [](plyx::Lexeme& t) { require(t.group(1) == "a"); });
    g.rule("s : A*");
    return parse(g, std::string(size, 'a'), 0);
}

std::size_t expected_in_a_right_list(std::size_t size) {
    const auto parser = spec_of("s : none 'a' s | none 'a'\nnone : %empty").build();
    const std::string text(size, 'a');
    return measured([&] {
        auto parse = parser.start(text);
        for (std::size_t i = 0; i < size; ++i) {
            parse.feed("a", {i, i + 1});
            require(parse.expected().size() == 2);
        }
    });
}

std::size_t errors_in_a_right_list(std::size_t size) {
    return parse(spec_of("s : item s | %empty\nitem : 'a' ';' | error ';'"),
                 repeated("a;a;;", size), size);
}

template <class Parser>
std::size_t repair(const Parser& parser, const std::string& text) {
    return measured(
        [&] { require(parser.try_parse(text, {.max_errors = 1, .repair = true}).has_value()); });
}

std::size_t many_repairs(std::size_t size) {
    return repair(spec_of("s : item s | %empty\nitem : 'a' 'b' ';'").build_tree(),
                  repeated("ab;a;", size));
}

// Each `end` would reduce the whole list, and only then turn out to be a name.
std::size_t keywords_in_a_right_list(std::size_t size) {
    const Spec g = spec_of(R"(%contextual
t_ignore = ' '
t_NAME = '[a-z]+'
top : list 'end' '.' | '(' list ')'
list : NAME | NAME list)");
    return repair(g.build_tree(), "( " + repeated("end ", size) + ")");
}

std::size_t reported_repairs_in_a_right_list(std::size_t size) {
    const auto parser = spec_of("s : item s | %empty\nitem : 'a' 'b' ';'").build_tree();
    const std::string text = repeated("ab;a;", size);
    const plyx::Options options{.max_errors = size, .repair = true, .max_repair_steps = 200};
    return measured([&] { require(parser.try_parse(text, options).diagnostics().size() == size); });
}

std::size_t many_open_strings(std::size_t size) {
    const Spec g = spec_of(R"(%state text exclusive
t_ignore = '\n'
t_OPEN = '"' -> push(text)
t_text_CLOSE = '"' -> pop
t_text_TEXT = r'[^"\n]+'
s : (OPEN TEXT CLOSE)+ % ',')");
    return repair(g.build(), repeated("\"a,\n", size));
}

std::size_t many_states_open_on_a_line(std::size_t size) {
    const Spec g = spec_of(R"(%state inner exclusive
t_ignore = '\n'
t_ANY_OPEN = '<' -> push(inner)
t_inner_CLOSE = '>' -> pop
s : [OPEN s CLOSE])");
    const auto parser = g.build();
    const std::string text = repeated("<", size) + "\n";
    const plyx::Options options{.max_errors = 2 * size, .repair = true};
    return measured([&] { require(parser.try_parse(text, options).has_value()); });
}

std::size_t failures_deep_down(std::size_t size) {
    Spec g = spec_of("s : '(' s ')' | items\nitems : items item | %empty\nitem : 'a' | 'b'");
    g.action("item : 'b'", [](plyx::Control control) { control.fail("no"); });
    return repair(g.build(), repeated("(", size) + repeated("ab", size) + repeated(")", size));
}

std::size_t repairs_in_deep_states(std::size_t size) {
    const Spec g = spec_of(R"(%state inner inclusive
t_OPEN = '<' -> push(inner)
t_inner_CLOSE = '>' -> pop
s : OPEN s CLOSE | ('a' 'b' ';')*)");
    return repair(g.build(),
                  repeated("<", 50 * size) + repeated("ab;ab;a;", size) + repeated(">", 50 * size));
}

std::size_t counted_strings(std::size_t size) {
    Spec g;
    g.token("STRING", "#", [](plyx::Lexeme& t) { t.resize(1000); });
    g.rule("s : STRING*");
    const auto parser = g.build();
    std::istringstream in(std::string(size, '#'));
    return measured([&] { require(parser.try_parse_stream(in, "in", {.max_kept_text = 0}).ok()); });
}

std::size_t forks_and_errors(std::size_t size) {
    const auto parser =
        spec_of("%algorithm glr\ns : (e ';' | error ';')*\ne : e '+' e | 'a'").build_tree();
    const std::string text = repeated("a+a+a;a+a+a+;", size / 10);
    return measured([&] { require(parser.try_parse(text, {.max_errors = SIZE_MAX}).has_value()); });
}

std::size_t many_walks_that_fail(std::size_t size) {
    return parse(spec_of("t_HASH = '(?:[0-9a-f]{8})+;'\nt_DIGIT = '[0-9a-f]'\ns : (HASH | DIGIT)*"),
                 std::string(size, 'a'), 0);
}

std::size_t unclosed_string(std::size_t size) {
    return parse(spec_of("t_TEXT = '\"[^\"]*\"'\nt_A = 'a+'\ns : (TEXT | A)*"),
                 '"' + std::string(size, 'a'), 1);
}

// Each scope hides `x` again, and uses a name from the outermost scope.
std::size_t names_in_deep_scopes(std::size_t size) {
    const auto parser = spec_of(R"(
        t_NAME = '[a-z]'
        block : '{' (let | use | block)* '}'
        let : '+' NAME
        use : NAME
        %scope block
        %declare variable let.name
        %refer variable use.name)")
                            .build_tree();
    const std::string text =
        "{+y" + repeated("+x", size) + repeated("{+xxy", size) + repeated("x}", size + 1);
    return measured([&] { require(plyx::Names(parser, text).at(2)->uses().size() == size); });
}

}  // namespace

void* operator new(std::size_t size) {
    void* block = std::malloc(header + size);
    if (block == nullptr) throw std::bad_alloc();
    *static_cast<std::size_t*>(block) = size;
    most_heap_bytes = std::max(most_heap_bytes, heap_bytes += size);
    return static_cast<char*>(block) + header;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    void* block = static_cast<char*>(memory) - header;
    heap_bytes -= *static_cast<std::size_t*>(block);
    std::free(block);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}

int main(int /*argc*/, char** argv) {
    const std::map<std::string, std::function<std::size_t(std::size_t)>> workloads{
        {"switch_from_actions", switch_from_actions},
        {"lines_within_a_line", lines_within_a_line},
        {"group_of_a_short_match", group_of_a_short_match},
        {"expected_in_a_right_list", expected_in_a_right_list},
        {"errors_in_a_right_list", errors_in_a_right_list},
        {"many_repairs", many_repairs},
        {"keywords_in_a_right_list", keywords_in_a_right_list},
        {"reported_repairs_in_a_right_list", reported_repairs_in_a_right_list},
        {"many_open_strings", many_open_strings},
        {"many_states_open_on_a_line", many_states_open_on_a_line},
        {"failures_deep_down", failures_deep_down},
        {"repairs_in_deep_states", repairs_in_deep_states},
        {"counted_strings", counted_strings},
        {"forks_and_errors", forks_and_errors},
        {"many_walks_that_fail", many_walks_that_fail},
        {"names_in_deep_scopes", names_in_deep_scopes},
        {"unclosed_string", unclosed_string}};
    std::cout << workloads.at(argv[1])(std::stoul(argv[2])) << '\n';
}
