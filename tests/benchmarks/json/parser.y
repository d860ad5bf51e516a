%code requires { using Sum = double; }
%code {
#define TOKEN_VALUE(kind, text) (kind == T_NUMBER ? bench::number<Sum>(text) : Sum(text.size()))
}
%token STRING NUMBER TRUE FALSE NULL LBRACE RBRACE LBRACKET RBRACKET COLON COMMA
%%
json    : value                    { result = $1; }
value   : STRING | NUMBER
        | TRUE                     { $$ = EITHER(1, $1); }
        | FALSE                    { $$ = EITHER(1, $1); }
        | NULL                     { $$ = EITHER(1, $1); }
        | LBRACE RBRACE            { $$ = EITHER(2, node($1, $2)); }
        | LBRACE members RBRACE    { $$ = EITHER($2 + 2, node($1, closed($2), $3)); }
        | LBRACKET RBRACKET        { $$ = EITHER(2, node($1, $2)); }
        | LBRACKET values RBRACKET { $$ = EITHER($2 + 2, node($1, closed($2), $3)); }
members : member                   { $$ = EITHER($1, node($1)); }
        | members COMMA member     { $$ = EITHER($1 + $3, append($1, $2, $3)); }
member  : STRING COLON value       { $$ = EITHER($1 + $3, node($1, $2, $3)); }
values  : value                    { $$ = EITHER($1, node($1)); }
        | values COMMA value       { $$ = EITHER($1 + $3, append($1, $2, $3)); }
