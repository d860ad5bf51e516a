inline int Scanner::next() {
    for (;;) {
        begin = cursor;
        if (in_string) {
            /*!re2c
            re2c:yyfill:enable = 0;
            "$" [a-zA-Z_][a-zA-Z0-9_]* { return T_VAR; }
            ["] { in_string = false; return T_QUOTE; }
            ([\\] [^\n\x00] | [^$"\\\x00])+ { return T_STR; }
            * { abort(); }
            */
        }
        /*!re2c
        re2c:yyfill:enable = 0;
        "\x00" { return 0; }
        [ \t\r\n]+ | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/" | "//" [^\n\x00]* { continue; }
        "$" [a-zA-Z_][a-zA-Z0-9_]* { return T_VAR; }
        'echo' { return T_ECHO; }
        [a-zA-Z_][a-zA-Z0-9_]* { return T_FUNC; }
        [0-9]+ { return T_NUM; }
        [-+] { return T_PLUSMINUS; }
        [*/] { return T_DIVMUL; }
        "<?php" { return T_START; }
        "(" { return T_OPEN; }
        ")" { return T_CLOSE; }
        ";" { return T_END; }
        "," { return T_COMMA; }
        "=" { return T_EQUAL; }
        ["] { in_string = true; return T_QUOTE; }
        * { abort(); }
        */
    }
}
