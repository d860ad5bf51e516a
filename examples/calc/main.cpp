// calc [FILE...]
//
// A calculator with variables. Each line is an expression, whose value is printed, or an
// assignment. With no file it reads standard input a line at a time.
#include <unistd.h>

#include <iomanip>
#include <map>
#include <optional>
#include <sstream>

#include "common/inputs.hpp"

namespace {

using Variables = std::map<std::string, double>;

// What a line asks for. It is done only if the whole line is good.
struct Line {
    std::string assigned;
    std::optional<double> value;
};

plyx::Parser<Line> make_calculator() {
    plyx::Spec g;
    g.token<double>("NUMBER", R"((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)");
    g.token("NAME", R"([^\W\d]\w*)");
    g.ignore(" \t\r");
    g.display("NUMBER", "a number");
    g.display("NAME", "a name");
    g.left("'+' '-'");
    g.left("'*' '/'");
    g.right("UMINUS");

    g.rule("line : expr?", [](std::optional<double> value) { return Line{"", value}; });
    g.rule("line : NAME '=' expr", [](const std::string& name, double value) {
        return Line{name, value};
    });
    g.rule("expr : expr '+' expr", [](double a, double b) { return a + b; });
    g.rule("expr : expr '-' expr", [](double a, double b) { return a - b; });
    g.rule("expr : expr '*' expr", [](double a, double b) { return a * b; });
    g.rule("expr : expr '/' expr", [](double a, plyx::Located<double> b, plyx::Control& control) {
        if (b.value == 0) control.fail(b.span, "division by zero");
        return a / b.value;
    });
    g.rule("expr : '-' expr %prec UMINUS", [](double a) { return -a; });
    g.rule("expr : '(' expr ')' | NUMBER");
    g.rule("expr : NAME", [](const std::string& name, plyx::Context<const Variables> variables,
                             plyx::Control& control) {
        if (variables->contains(name)) return variables->at(name);
        control.fail("'" + name + "' has no value");
        return 0.0;
    });
    return g.build<Line>();
}

class Session {
public:
    // Goes on after a bad line. Returns whether all were good.
    bool read(std::istream& lines, const std::string& name, bool prompts) {
        bool all_good = true;
        std::string line;
        for (std::size_t number = 1;
             (std::cout << (prompts ? "> " : ""), std::getline(lines, line)); ++number) {
            std::istringstream one_line(line);
            all_good = answer(plyx::Source::read(one_line, name), number) && all_good;
        }
        return all_good;
    }

private:
    bool answer(const plyx::Source& line, std::size_t number) {
        const plyx::Result<Line> result = calculator_.try_parse(line, {.env = &variables_});
        for (plyx::Diagnostic diagnostic : result.diagnostics()) {
            diagnostic.line = number;
            std::cerr << diagnostic;
        }
        if (!result.ok()) return false;
        const auto& [assigned, value] = result.value();
        if (!assigned.empty()) {
            variables_[assigned] = *value;
        } else if (value) {
            std::cout << std::setprecision(15) << *value << '\n';
        }
        return true;
    }

    plyx::Parser<Line> calculator_ = make_calculator();
    Variables variables_;
};

}  // namespace

int main(int argc, char** argv) {
    Session session;
    if (argc == 1) return session.read(std::cin, "<stdin>", isatty(STDIN_FILENO) != 0) ? 0 : 1;
    bool all_good = true;
    const int status =
        example::for_each_input({argv + 1, argv + argc}, [&](const plyx::Source& source) {
            std::istringstream lines{std::string(source.text())};
            all_good = session.read(lines, source.name(), false) && all_good;
        });
    return std::max(status, all_good ? 0 : 1);
}
