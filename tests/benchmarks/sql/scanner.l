%option noyywrap nounput noinput never-interactive 8bit batch case-insensitive
letter [0-9a-z_$\x80-\xff]
%%
[ \t\r\n\f]+ ;
@QUOTED@
"--".*|"/*"([^*]|\*+[^*/])*\*+"/" ;
x'([0-9a-f]{2})*' return T_BLOB;
[a-z_\x80-\xff]{letter}*|\"([^"]|\"\")*\"|`([^`]|``)*`|\[[^\]]*\] return T_ID;
'([^']|'')*' return T_STRING;
0x[0-9a-f]+|([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)? return T_NUMBER;
\?[0-9]*|[:@$#]{letter}+ return T_VARIABLE;
. abort();
