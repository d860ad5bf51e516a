grammar Calc;

program : stat+ EOF ;
stat : name=ID '=' expr ';'  # Assign
     | 'print' expr ';'      # Print
     ;
// Earlier alternatives bind tighter.
expr : left=expr op=('*' | '/') right=expr  # Product
     | left=expr op=('+' | '-') right=expr  # Sum
     | '(' expr ')'                         # Parens
     | INT                                  # Number
     | ID                                   # Variable
     ;

ID : LETTER (LETTER | DIGIT)* ;
INT : DIGIT+ ;
COMMENT : '/*' .*? '*/' -> channel(HIDDEN) ;
WS : [ \t\r\n]+ -> skip ;
fragment LETTER : [a-z_] ;
fragment DIGIT : [0-9] ;
