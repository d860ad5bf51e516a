// A Bison parser with a flex or re2c scanner. With TREE it builds a tree in place of a sum.
#include "../harness.hpp"
#include "tree.hpp"

#include <utility>

#ifdef TREE
#define EITHER(sum, tree) (tree)
#define YYSTYPE Node*
#else
#define EITHER(sum, tree) (sum)
#define YYSTYPE Sum
#endif

struct Scanner;
template <class Value>
static int next_token(Value* value, Scanner& scanner);
template <class Value>
static void yyerror(Scanner&, Value&, const char*) { std::abort(); }
#define yylex next_token
#include PARSER
#undef yylex
#include "scanner.inc"

static const char* input_start;

template <class Value>
static int next_token(Value* value, Scanner& scanner) {
    const int kind = scanner.next();
    const std::string_view text = scanner.text();
    [[maybe_unused]] const auto begin = static_cast<std::uint32_t>(text.data() - input_start);
    *value = EITHER(TOKEN_VALUE(kind, text), arena.add({std::uint32_t(kind), begin, std::uint32_t(begin + text.size())}));
    return kind;
}

int main(int, char** argv) {
    const std::string_view task = argv[1];
    std::string input = bench::read_file(argv[2]);
    input_start = input.data();
    Scanner scanner;
    if (task == "tokenize") {
        constexpr int first_kind = 3;
        return bench::measure([&] {
            std::uint64_t sum = 0;
            scanner.start(input);
            while (const int kind = scanner.next()) sum = bench::token_sum(sum, kind - first_kind, scanner.text().size());
            return sum;
        });
    }
    const auto parse = [&] {
        YYSTYPE result{};
        scanner.start(input);
        yyparse(scanner, result);
        return result;
    };
#ifdef TREE
    return bench::measure([&] { return std::pair(parse(), std::exchange(arena, {})); }, [](const auto& made) { return hash_of(made.first); });
#else
    return bench::measure_parsing(task, parse);
#endif
}
