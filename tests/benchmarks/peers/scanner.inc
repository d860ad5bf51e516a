// One interface to the generated scanners, which are included so that they can be inlined.
#ifdef RE2C

struct Scanner {
    void start(std::string& text) { cursor = reinterpret_cast<const unsigned char*>(text.c_str()); }
    int next();
    std::string_view text() const { return {reinterpret_cast<const char*>(begin), std::size_t(cursor - begin)}; }

    const unsigned char *begin, *cursor, *marker;
    bool in_string = false;
};
#define YYCTYPE unsigned char
#define YYCURSOR cursor
#define YYMARKER marker
#include SCANNER

#elif defined(REENTRANT)

#include SCANNER
struct Scanner {
    Scanner() { yylex_init(&flex); }
    void start(std::string& text) {
        yypop_buffer_state(flex);
        yy_scan_buffer(text.data(), text.size() + 2, flex);
    }
    int next() { return yylex(flex); }
    std::string_view text() const { return {yyget_text(flex), std::size_t(yyget_leng(flex))}; }

    yyscan_t flex;
};

#else

#include SCANNER
struct Scanner {
    void start(std::string& text) {
        yypop_buffer_state();
        yy_scan_buffer(text.data(), text.size() + 2);
    }
    int next() { return yylex(); }
    std::string_view text() const { return {yytext, std::size_t(yyleng)}; }
};

#endif
