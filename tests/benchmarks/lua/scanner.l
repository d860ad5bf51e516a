%option noyywrap nounput noinput never-interactive 8bit batch
%x LONG
%{
static char* long_begin;
static int long_size;
static bool is_comment;
%}
%%
[ \t\r\n\f\v]+ ;
@QUOTED@
("--")?\[=*\[ { long_begin = yytext; is_comment = *yytext == '-'; long_size = yyleng - 2 * is_comment; BEGIN LONG; }
<LONG>[^\]]+|\] ;
<LONG>\]=*\] {
    if (yyleng != long_size) { yyless(yyleng - 1); break; }
    BEGIN INITIAL;
    if (is_comment) break;
    yyleng += yytext - long_begin;
    yytext = long_begin;
    return T_STRING;
}
"--"([^\[\n].*|\[=*([^\[=\n].*)?)? ;
[A-Za-z_][A-Za-z_0-9]* return T_NAME;
\.?[0-9]([eEpP][-+]|[0-9a-zA-Z.])* return T_NUMBER;
\"(\\z[[:space:]]*|\\(.|\n)|[^"\\\n])*\"|'(\\z[[:space:]]*|\\(.|\n)|[^'\\\n])*' return T_STRING;
. abort();
