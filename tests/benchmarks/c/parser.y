// C is only tokenized, so this just declares its tokens.
%code requires { using Sum = unsigned; }
%code {
#define TOKEN_VALUE(kind, text) 0
}
%token KEYWORD NAME NUMBER STRING CHARACTER OPERATOR OTHER
%%
nothing : %empty { $$ = {}; }
