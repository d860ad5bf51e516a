%code requires { using Sum = unsigned long; }
%code {
#define TOKEN_VALUE(kind, text) (kind == T_NUMBER ? bench::number<Sum>(text) : 0)
}
%token NUMBER PLUS MINUS TIMES DIVIDE OPEN CLOSE END
%left PLUS MINUS
%left TIMES DIVIDE
%%
all   : lines        { result = $1; }
lines : e END        { $$ = EITHER($1, node($1, $2)); }
      | lines e END  { $$ = EITHER($1 + $2, append($1, $2, $3)); }
e     : e PLUS e     { $$ = EITHER($1 + $3, node($1, $2, $3)); }
      | e MINUS e    { $$ = EITHER($1 - $3, node($1, $2, $3)); }
      | e TIMES e    { $$ = EITHER($1 * $3, node($1, $2, $3)); }
      | e DIVIDE e   { $$ = EITHER($3 == 0 ? 0 : $1 / $3, node($1, $2, $3)); }
      | OPEN e CLOSE { $$ = EITHER($2, node($1, $2, $3)); }
      | NUMBER
