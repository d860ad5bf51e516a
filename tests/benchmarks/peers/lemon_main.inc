// A Lemon parser with an re2c scanner.
#include "../harness.hpp"

#define Parse_ENGINEALWAYSONSTACK
#define YYNOERRORRECOVERY
#include PARSER
#include "scanner.inc"

int main(int, char** argv) {
    std::string input = bench::read_file(argv[2]);
    return bench::measure_parsing(argv[1], [&] {
        Sum result = 0;
        Scanner scanner;
        scanner.start(input);
        yyParser parser;
        ParseInit(&parser, &result);
        for (int kind = 1; kind != 0;) {
            kind = scanner.next();
            Parse(&parser, kind, TOKEN_VALUE(kind, scanner.text()));
        }
        return result;
    });
}
