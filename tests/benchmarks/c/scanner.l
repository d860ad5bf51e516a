%option noyywrap nounput noinput never-interactive 8bit batch
%%
[ \t\r\n\f\v]+ ;
"/*"([^*]|"*"+[^*/])*"*"+"/"|"//".* ;
"auto"|"break"|"case"|"char"|"const"|"continue"|"default"|"do"|"double"|"else"|"enum"|"extern"|"float"|"for"|"goto"|"if"|"inline"|"int"|"long"|"register"|"restrict"|"return"|"short"|"signed"|"sizeof"|"static"|"struct"|"switch"|"typedef"|"union"|"unsigned"|"void"|"volatile"|"while" return T_KEYWORD;
[a-zA-Z_][a-zA-Z0-9_]* return T_NAME;
"."?[0-9]([eEpP][-+]|[0-9a-zA-Z_.])* return T_NUMBER;
\"([^"\\\n]|\\(.|\n))*\" return T_STRING;
'([^'\\\n]|\\(.|\n))+' return T_CHARACTER;
"..."|">>="|"<<="|"+="|"-="|"*="|"/="|"%="|"&="|"^="|"|="|">>"|"<<"|"++"|"--"|"->"|"&&"|"||"|"<="|">="|"=="|"!="|"##" return T_OPERATOR;
. return T_OTHER;
