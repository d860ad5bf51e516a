#include "grammar.hpp"

#include "node.hpp"

namespace {

using plyx::Production;
using plyx::Skip;
using plyx::Span;
using plyx::Token;

void add_tokens(plyx::Spec& g) {
    g.state("string", plyx::exclusive);
    g.ignore(" \t\r\n");
    g.token("ignore_COMMENT", R"(/\*(?s:.)*?\*/|//.*)");
    g.token("PHPSTART", R"(<\?php)");
    g.token("ANY_PHPVAR", R"(\$[a-zA-Z_]\w*)");
    g.token("PHPFUNC", R"([a-zA-Z_]\w*)").keywords({{"echo", "PHPECHO"}}, plyx::ignore_case);
    g.token("PHPNUM", R"(\d+)");
    g.token("PHPOPEN", R"(\()");
    g.token("PHPCLOSE", R"(\))");
    g.token("PHPCOLON", ";");
    g.token("PHPCOMA", ",");
    g.token("PHPEQUAL", "=");
    g.token("PLUSMINUS", "[-+]");
    g.token("DIVMUL", "[*/]");
    // A pushed state must be popped, so an unclosed string is an error where it opens.
    g.token("ANY_PHPSTRING", "\"", [](plyx::Lexeme& t) {
        if (t.state() == "string") {
            t.pop();
        } else {
            t.push("string");
        }
    });
    g.token("string_STR", R"((?:\\(?s:.)|[^$"\\]|\$(?![a-zA-Z_]))+)");
}

Node leaf(const Token& token) {
    return {token.text(), token.span()};
}

Node with_child(Node parent, Node child) {
    parent.children.push_back(std::move(child));
    return parent;
}

// PLY's style: one action for all alternatives, which looks at `p`.
void add_statements(plyx::Spec& g) {
    g.rule("php : | PHPSTART phpbody", [](Production& p) {
        return p.size() == 0 ? Node::branch("body", p.span()) : p[2].take<Node>();
    });
    g.rule("phpbody : | phpbody phpline phpcolons", [](Production& p) {
        if (p.size() == 0) return Node::branch("body", p.span());
        return with_child(p[1].take<Node>(), p[2].take<Node>());
    });
    g.rule("phpcolons : PHPCOLON | phpcolons PHPCOLON");
    g.rule(R"(phpline : assign
                      | func
                      | PHPECHO args)",
           [](Production& p) {
               if (p.size() == 1) return p[1].take<Node>();
               return Node::branch("echo", p.span(), p[2].take<Node>());
           });
    g.rule(R"(str :
                  | str STR
                  | str phpvar)",
           [](Production& p) {
               if (p.size() == 0) return Node::branch("str", p.span());
               return with_child(p[1].take<Node>(),
                                 p[2].is_token() ? leaf(p[2].take<Token>()) : p[2].take<Node>());
           });
}

// The typed style: a parameter for each symbol, checked before any input is read.
void add_expressions(plyx::Spec& g) {
    g.rule("assign : PHPVAR PHPEQUAL expr", [](const Token& name, Skip, Node value, Span span) {
        return Node::branch("assign", span, leaf(name), std::move(value));
    });
    g.rule("expr : expr PLUSMINUS fact  fact : fact DIVMUL term",
           [](Node a, const Token& op, Node b) {
               return Node::branch(op.text(), op.span(), std::move(a), std::move(b));
           });
    g.rule("expr : fact  fact : term  term : arg");
    g.rule("term : PHPOPEN expr PHPCLOSE  string : PHPSTRING str PHPSTRING",
           [](Skip, Node inner, Skip) { return inner; });
    g.rule("func : PHPFUNC PHPOPEN PHPCLOSE", [](const Token& name, Skip, Skip, Span span) {
        return Node::branch("func", span, leaf(name), Node::branch("args", span));
    });
    g.rule("func : PHPFUNC PHPOPEN args PHPCLOSE",
           [](const Token& name, Skip, Node args, Skip, Span span) {
               return Node::branch("func", span, leaf(name), std::move(args));
           });
    g.rule("args : expr",
           [](Node first, Span span) { return Node::branch("args", span, std::move(first)); });
    g.rule("args : args PHPCOMA expr",
           [](Node args, Skip, Node next) { return with_child(std::move(args), std::move(next)); });
    g.rule("arg : string | phpvar | func",
           [](Node value, Span span) { return Node::branch("arg", span, std::move(value)); });
    g.rule("arg : PHPNUM",
           [](const Token& number) { return Node::branch("arg", number.span(), leaf(number)); });
    g.rule("phpvar : PHPVAR",
           [](const Token& name) { return Node::branch("var", name.span(), leaf(name)); });
}

}  // namespace

plyx::Spec php_spec() {
    plyx::Spec g;
    add_tokens(g);
    add_statements(g);
    add_expressions(g);
    g.highlight("keyword PHPSTART");
    g.highlight("variable PHPVAR");
    g.highlight("function PHPFUNC");
    g.highlight("number PHPNUM");
    g.highlight("string PHPSTRING STR");
    g.highlight("operator PHPEQUAL PLUSMINUS DIVMUL");
    g.outline("variable assign");
    return g;
}
