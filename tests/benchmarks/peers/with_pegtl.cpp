// PEGTL: `with_pegtl LANGUAGE TASK INPUT`.
#include <array>
#include <tao/pegtl.hpp>

#include "../harness.hpp"

namespace {

using namespace tao::pegtl;

// The sums are made in the same order as by the other parsers, so that they round alike.
template <class T>
struct Stack {
    std::array<T, 256> values;
    T* top = values.data();
};

// clang-format off
template <class Rule, int Constant> struct Push : Rule {};
template <class Rule> struct PushSize : Rule {};
template <class Rule> struct PushNumber : Rule {};
template <char Operation, class... Rule> struct Apply : seq<Rule...> {};
template <class Rule> struct Act : nothing<Rule> {};

template <class Rule, int Constant> struct Act<Push<Rule, Constant>> {
    template <class T> static void apply0(Stack<T>& stack) { *++stack.top = Constant; }
};
template <class Rule> struct Act<PushSize<Rule>> {
    template <class In, class T> static void apply(const In& in, Stack<T>& stack) { *++stack.top = static_cast<T>(in.size()); }
};
template <class Rule> struct Act<PushNumber<Rule>> {
    template <class In, class T> static void apply(const In& in, Stack<T>& stack) { *++stack.top = bench::number<T>(in.string_view()); }
};
template <char Operation, class... Rule> struct Act<Apply<Operation, Rule...>> {
    template <class T> static void apply0(Stack<T>& stack) {
        const T b = *stack.top--;
        T& a = *stack.top;
        a = Operation == '+' ? a + b : Operation == '-' ? a - b : Operation == '*' ? a * b : b == 0 ? 0 : a / b;
    }
};
template <class... Rule> using Add = Apply<'+', Rule...>;

struct Blank : star<one<' ', '\n', '\t', '\r'>> {};
template <char Character, class Skip = Blank> using Mark = seq<one<Character>, Skip>;

namespace json {
struct Value;
struct Escape : seq<one<'\\'>, sor<one<'"', '\\', '/', 'b', 'f', 'n', 'r', 't'>, seq<one<'u'>, rep<4, xdigit>>>> {};
using String = PushSize<seq<one<'"'>, until<one<'"'>, sor<Escape, not_range<'\0', '\x1f'>>>>>;
struct Number : seq<opt<one<'-'>>, sor<one<'0'>, plus<digit>>, opt<one<'.'>, plus<digit>>, opt<one<'e', 'E'>, opt<one<'-', '+'>>, plus<digit>>> {};
using Member = Add<String, Blank, Mark<':'>, Value>;
template <char Open, class Item, char Close> using Container = seq<Mark<Open>,
    sor<Push<one<Close>, 2>, Add<Item, star<Mark<','>, Add<Item>>, Push<one<Close>, 2>>>>;
struct Value : seq<sor<String, PushNumber<Number>, Container<'{', Member, '}'>, Container<'[', Value, ']'>,
    Push<sor<TAO_PEGTL_STRING("true"), TAO_PEGTL_STRING("false"), TAO_PEGTL_STRING("null")>, 1>>, Blank> {};
struct Whole : seq<Blank, Value, eof> {};
}  // namespace json

namespace expr {
struct Sum;
struct Factor : sor<seq<PushNumber<plus<digit>>, Blank>, seq<Mark<'('>, Sum, Mark<')'>>> {};
struct Product : seq<Factor, star<sor<Apply<'*', Mark<'*'>, Factor>, Apply<'/', Mark<'/'>, Factor>>>> {};
struct Sum : seq<Product, star<sor<Add<Mark<'+'>, Product>, Apply<'-', Mark<'-'>, Product>>>> {};
struct Whole : seq<Blank, Sum, Mark<';'>, star<Add<Sum, Mark<';'>>>, eof> {};
}  // namespace expr

namespace php {
struct Skip : star<sor<one<' ', '\n', '\t', '\r'>, seq<two<'/'>, until<eolf>>, seq<string<'/', '*'>, until<string<'*', '/'>>>>> {};
struct Sum;
using Variable = PushSize<seq<one<'$'>, identifier>>;
using Text = PushSize<plus<sor<not_one<'$', '"', '\\'>, seq<one<'\\'>, any>>>>;
struct Arguments : seq<Sum, star<Add<Mark<',', Skip>, Sum>>> {};
struct Call : seq<PushSize<identifier>, Skip, Mark<'(', Skip>, opt<Add<Arguments>>, one<')'>> {};
struct Term : seq<sor<Variable, PushSize<plus<digit>>, seq<Push<one<'"'>, 0>, star<Add<sor<Text, Variable>>>, one<'"'>>,
    seq<Mark<'(', Skip>, Sum, one<')'>>, Call>, Skip> {};
struct Product : seq<Term, star<Add<Add<Push<one<'*', '/'>, 1>, Skip, Term>>>> {};
struct Sum : seq<Product, star<Add<Add<Push<one<'+', '-'>, 1>, Skip, Product>>>> {};
struct Line : sor<Add<Variable, Skip, Mark<'=', Skip>, Sum>,
    Add<Push<seq<istring<'e', 'c', 'h', 'o'>, not_at<identifier_other>>, 1>, Skip, Arguments>, seq<Call, Skip>> {};
struct Whole : seq<Push<TAO_PEGTL_STRING("<?php"), 1>, Skip, star<Add<Line, Mark<';', Skip>>>, eof> {};
}  // namespace php
// clang-format on

template <class Grammar, class T>
int measure(std::string_view task, const std::string& text) {
    return bench::measure_parsing(task, [&] {
        Stack<T> stack;
        memory_input<tracking_mode::lazy, eol::lf_crlf, const char*> input(text, "");
        return parse<Grammar, Act>(input, stack) ? *stack.top : 0;
    });
}

}  // namespace

int main(int /*argc*/, char** argv) {
    const std::string_view language = argv[1];
    const std::string text = bench::read_file(argv[3]);
    if (language == "json") return measure<json::Whole, double>(argv[2], text);
    return (language == "php" ? measure<php::Whole, std::uint64_t>
                              : measure<expr::Whole, std::uint64_t>)(argv[2], text);
}
