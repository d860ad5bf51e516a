%define api.pure full
%define api.token.raw
%define api.token.prefix {T_}
%param {Scanner& scanner}
%parse-param {YYSTYPE& result}
