#include <algorithm>
#include <numeric>

#include "support.hpp"

namespace plyx::test {
namespace {

const std::string lists =
    "t_N = '[0-9]+'\nt_W = '[a-z]+'\n"
    "s : commas<N> ';' commas<W>\n"
    "commas<X> : [X+ % ',' ','?]\n";

std::vector<std::string> nonterminals_of(const std::string& file) {
    std::vector<std::string> names;
    for (const RuleInfo& rule : spec_of(file).build_tree().rules())
        names.push_back(rule.text.substr(0, rule.text.find(" :")));
    return names;
}

TEST_CASE("each distinct use of a template is one nonterminal, whose nodes have its name") {
    CHECK(tree_of(lists, "1,2,;a,b") == "(s (commas 1 , 2 ,) ; (commas a , b))");
    const auto names = nonterminals_of("s : one<'a'> one<('a')> one<'b'>\none<X> : X");
    CHECK(std::ranges::count(names, "one<'a'>") == 1);
    CHECK(std::ranges::count(names, "one<'b'>") == 1);
}

TEST_CASE("an argument is a symbol, a group or an instance") {
    const std::string file =
        "pair<A, B> : A B\nround<X> : '(' X ')'\n"
        "s : pair<round<round<'>'>>, ('a' | 'b' 'c')+>\nlater<X> : X";
    CHECK(tree_of(file, "((>))abc") == "(pair (round ( (round ( > )) )) a b c)");
    CHECK(places_of(warnings_of(file)) == "4:1 unreachable");
}

TEST_CASE("a template may use itself, and its parameters hide other names") {
    CHECK(tree_of("s : swap<'a', 'b'>\nswap<s, t> : s '(' swap<t, s> ')' | s", "a(b(a))") ==
          "(swap a ( (swap b ( a )) ))");
}

TEST_CASE("%keep, %inline and %prec reach every instance") {
    CHECK(tree_of(lists + "%keep commas", "1;a") == "(s (commas 1) ; (commas a))");
    CHECK(tree_of(lists + "%inline commas", "1,2;a") == "(s 1 , 2 ; a)");
    const std::string file =
        "%left '+'\n%left TIGHT\n%inline prefixed\n"
        "e : e '+' e | prefixed<'-', TIGHT> | 'a'\nprefixed<Op, P> : Op e %prec P";
    CHECK(tree_of(file, "-a+a") == "(e (e - a) + a)");
}

TEST_CASE("an action on an instance goes before that on its template") {
    const auto total = [](const char* instance) {
        Spec g = spec_of(lists);
        g.tokens<int>("N");
        g.action("commas<X> : [X+ % ',' ','?]", [](Skip, Span all) { return int(all.size()); });
        g.action(instance, [](std::optional<std::vector<int>> numbers) {
            return numbers ? std::reduce(numbers->begin(), numbers->end()) : 0;
        });
        g.action("s : commas<N> ';' commas<W>", [](int sum, int size) { return 100 * sum + size; });
        return g.build<int>().parse("3,4;abc,d");
    };
    CHECK(total("commas<N> : [N+ % ',' ','?]") == 705);
    CHECK(total("commas<N> : [X+ % ',' ','?]") == 705);
    check_says(errors_of([&] { total("commas<Y> : [Y+ % ',' ','?]"); }),
               "no rule uses `commas<Y>`");
}

TEST_CASE("an action on a template must fit each instance") {
    Spec g;
    g.token<int>("N", "[0-9]+");
    g.token("W", "[a-z]+");
    g.rule("s : round<N> round<W>");
    g.rule("round<X> : '(' X ')'", [](int n) { return n; });
    check_says(errors_of([&] { g.build(); }), "the action of `round<W> : '(' X ')'` takes");
}

TEST_CASE("a wrong template has its place and its cure") {
    const auto check = [](const std::string& file, const char* place, const char* cure) {
        CAPTURE(file);
        const auto errors = refusal_of(file);
        CHECK(places_of(errors) == place);
        check_says(errors, cure);
    };
    check("s : t<'a', 'b'>\nt<X> : X", "1:5 template", "write it like `t<X>`");
    check("s : t\nt<X> : X", "1:5 template", "takes 1 argument, not 0");
    check("s : comas<'a'>\ncommas<X> : X", "1:5 template", "did you mean 'commas'?");
    check("s : t<'a'>\nt<X> : X<'b'>", "2:8 template", "pass a whole instance");
    check("s : t<'a'>\nt<X> : X | t<(X X)>", "2:12 template", "never ends");
    check("s : t<'a'>\nt<X> : X | u<X>\nu<Y> : t<u<Y>>", "3:8 template", "never ends");
    check("s : t<'a'>\nt<X> : X\nt<X, Y> : Y", "3:1 template", "another name");
    check("s : t<'a', 'b'>\nt<X, X> : X | 'c'", "2:6 template", "a name of its own");
    check("s : t<'a' 'b'>\nt<X> : X", "1:11 notation", "needs parentheses");
    check("s : t<nothing>\nt<X> : X", "1:7 undefined", "'nothing'");
    check("%start t\ns : t<'a'>\nt<X> : X", "1:8 start", "a rule that uses it");
    check("t<X> : X", "1:1 no-rules", "add a rule");
}

TEST_CASE("an expansion that ends, but doubles at each step, is refused") {
    for (const char* body : {"t{}<(X X)>", "t{0}<(X 'a')> t{0}<(X 'b')>"}) {
        std::string file = "s : t0<'a'>\nt40<X> : X\n";
        for (int i = 0; i < 40; ++i) {
            std::string use = body;
            for (std::size_t at = 0; (at = use.find('{')) != std::string::npos;)
                use.replace(at, use.find('}') + 1 - at, std::to_string(i + 1));
            file += 't' + std::to_string(i) + "<X> : " + use + '\n';
        }
        check_says(refusal_of(file), "past the limit");
    }
}

}  // namespace
}  // namespace plyx::test
