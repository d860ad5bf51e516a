%option noyywrap nounput noinput never-interactive 8bit batch
%x IN_STRING
%%
[ \t\r\n]+ ;
"/*"([^*]|"*"+[^*/])*"*"+"/"|"//".* ;
<*>"$"[a-zA-Z_][a-zA-Z0-9_]* return T_VAR;
(?i:echo) return T_ECHO;
[a-zA-Z_][a-zA-Z0-9_]* return T_FUNC;
[0-9]+ return T_NUM;
[-+] return T_PLUSMINUS;
[*/] return T_DIVMUL;
"<?php" return T_START;
"(" return T_OPEN;
")" return T_CLOSE;
";" return T_END;
"," return T_COMMA;
"=" return T_EQUAL;
\" { BEGIN(IN_STRING); return T_QUOTE; }
<IN_STRING>\" { BEGIN(INITIAL); return T_QUOTE; }
<IN_STRING>(\\.|[^$"\\])+ return T_STR;
<*>. abort();
