%option noyywrap nounput noinput never-interactive 8bit batch
%%
[ \t\r\n]+ ;
[0-9]+ return T_NUMBER;
"+" return T_PLUS;
"-" return T_MINUS;
"*" return T_TIMES;
"/" return T_DIVIDE;
"(" return T_OPEN;
")" return T_CLOSE;
";" return T_END;
. abort();
