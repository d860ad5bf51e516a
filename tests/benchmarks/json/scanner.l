%option noyywrap nounput noinput never-interactive 8bit batch
%%
[ \t\r\n]+ ;
\"([^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*\" return T_STRING;
-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE][-+]?[0-9]+)? return T_NUMBER;
"true" return T_TRUE;
"false" return T_FALSE;
"null" return T_NULL;
"{" return T_LBRACE;
"}" return T_RBRACE;
"[" return T_LBRACKET;
"]" return T_RBRACKET;
":" return T_COLON;
"," return T_COMMA;
. abort();
