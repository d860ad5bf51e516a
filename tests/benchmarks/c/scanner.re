inline int Scanner::next() {
    for (;;) {
        begin = cursor;
        /*!re2c
        re2c:yyfill:enable = 0;
        "\x00" { return 0; }
        [ \t\r\n\f\v]+ | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/" | "//" [^\n\x00]* { continue; }
        "auto"|"break"|"case"|"char"|"const"|"continue"|"default"|"do"|"double"|"else"|"enum"|"extern"|"float"|"for"|"goto"|"if"|"inline"|"int"|"long"|"register"|"restrict"|"return"|"short"|"signed"|"sizeof"|"static"|"struct"|"switch"|"typedef"|"union"|"unsigned"|"void"|"volatile"|"while" { return T_KEYWORD; }
        [a-zA-Z_][a-zA-Z0-9_]* { return T_NAME; }
        "."? [0-9] ([eEpP][-+] | [0-9a-zA-Z_.])* { return T_NUMBER; }
        ["] ([^"\\\n\x00] | [\\] [^\x00])* ["] { return T_STRING; }
        ['] ([^'\\\n\x00] | [\\] [^\x00])+ ['] { return T_CHARACTER; }
        "..."|">>="|"<<="|"+="|"-="|"*="|"/="|"%="|"&="|"^="|"|="|">>"|"<<"|"++"|"--"|"->"|"&&"|"||"|"<="|">="|"=="|"!="|"##" { return T_OPERATOR; }
        * { return T_OTHER; }
        */
    }
}
