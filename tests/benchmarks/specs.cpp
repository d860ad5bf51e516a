#include "specs.hpp"

plyx::Spec load_spec(const std::filesystem::path& grammar) {
    plyx::Spec g = plyx::Spec::load(grammar);
    if (grammar.stem() == "php") {
        g.token("ANY_QUOTE", "\"",
                [](plyx::Lexeme& t) { t.begin(t.state() == "string" ? "INITIAL" : "string"); });
    }
    return g;
}

plyx::Spec json_spec() {
    return load_spec("json/json.plyx");
}

plyx::Spec expr_spec() {
    return load_spec("expr/expr.plyx");
}

plyx::Spec php_spec() {
    return load_spec("php/php.plyx");
}

plyx::Spec lua_spec() {
    return load_spec("lua/lua.plyx");
}

plyx::Spec sql_spec() {
    return load_spec(SQL_GRAMMAR);
}
