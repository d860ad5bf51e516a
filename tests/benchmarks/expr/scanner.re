inline int Scanner::next() {
    for (;;) {
        begin = cursor;
        /*!re2c
        re2c:yyfill:enable = 0;
        "\x00" { return 0; }
        [ \t\r\n]+ { continue; }
        [0-9]+ { return T_NUMBER; }
        "+" { return T_PLUS; }
        "-" { return T_MINUS; }
        "*" { return T_TIMES; }
        "/" { return T_DIVIDE; }
        "(" { return T_OPEN; }
        ")" { return T_CLOSE; }
        ";" { return T_END; }
        * { abort(); }
        */
    }
}
