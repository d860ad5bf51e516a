%code requires { using Sum = unsigned long; }
%code {
#define TOKEN_VALUE(kind, text) text.size()
}
%token START VAR FUNC ECHO NUM QUOTE STR PLUSMINUS DIVMUL OPEN CLOSE END COMMA EQUAL
%%
php  : START body           { result = EITHER($2 + 1, node($1, closed($2))); }
body : %empty               { $$ = EITHER(0, node()); }
     | body line END        { $$ = EITHER($1 + $2, append($1, $2, $3)); }
line : VAR EQUAL expr       { $$ = EITHER($1 + $3, node($1, $2, closed($3))); }
     | func
     | ECHO args            { $$ = EITHER($2 + 1, node($1, closed($2))); }
expr : fact                 { $$ = EITHER($1, node(closed($1))); }
     | expr PLUSMINUS fact  { $$ = EITHER($1 + $3 + 1, append($1, $2, closed($3))); }
fact : term                 { $$ = EITHER($1, node($1)); }
     | fact DIVMUL term     { $$ = EITHER($1 + $3 + 1, append($1, $2, $3)); }
term : VAR | NUM | func
     | QUOTE str QUOTE      { $$ = EITHER($2, node($1, closed($2), $3)); }
     | OPEN expr CLOSE      { $$ = EITHER($2, node($1, closed($2), $3)); }
func : FUNC OPEN CLOSE      { $$ = EITHER($1, node($1, $2, $3)); }
     | FUNC OPEN args CLOSE { $$ = EITHER($1 + $3, node($1, $2, closed($3), $4)); }
args : expr                 { $$ = EITHER($1, node(closed($1))); }
     | args COMMA expr      { $$ = EITHER($1 + $3, append($1, $2, closed($3))); }
str  : %empty               { $$ = EITHER(0, node()); }
     | str STR              { $$ = EITHER($1 + $2, append($1, $2)); }
     | str VAR              { $$ = EITHER($1 + $2, append($1, $2)); }
