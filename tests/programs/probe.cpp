// Lets the Python tests drive the C++ API. Each line of input is a JSON request, and gets one line
// of JSON as its answer.
#include <iostream>
#include <nlohmann/json.hpp>
#include <plyx/plyx.hpp>

namespace {

using nlohmann::json;

void skip_rest(plyx::Lexeme& t) {
    t.resize(t.text().size() + t.rest().size());
    t.discard();
}

// For each [text, offset], the groups of the pattern's match there; none if there is no match.
json match(const json& request) {
    struct Attempt {
        std::size_t offset = 0;
        json groups = json::array();
    };
    const std::size_t group_count = request["groups"];
    plyx::Spec g;
    g.flags(request["flags"].get<std::string>());
    g.state("at", plyx::exclusive);
    g.token("BEFORE", "(?s:.)", [](plyx::Lexeme& t, plyx::Context<Attempt> attempt) {
        t.resize(attempt->offset);
        t.begin("at");
    });
    g.token("at_MATCH", request["pattern"].get<std::string>(),
            [=](plyx::Lexeme& t, plyx::Context<Attempt> attempt) {
                attempt->groups.push_back(t.text());
                for (std::size_t i = 1; i <= group_count; ++i)
                    attempt->groups.push_back(t.group(i));
                skip_rest(t);
            });
    g.on_error("at", skip_rest);
    const plyx::Lexer lexer = g.build_lexer();
    json answers = json::array();
    for (const json& subject : request["subjects"]) {
        Attempt attempt{subject[1]};
        for (const plyx::Token& token :
             lexer.try_tokenize(subject[0].get<std::string>(), {.env = &attempt})) {
            static_cast<void>(token);
        }
        answers.push_back(attempt.groups);
    }
    return answers;
}

// The [rule, begin, end] of each match. The callbacks are not those of the original lexer, so a
// script says in which state and at which offset each one left it.
json replay(const json& request) {
    using Script = std::map<std::size_t, std::pair<std::string, std::size_t>>;
    const auto follow = [](plyx::Lexeme& t, const Script& script) {
        const auto step = script.find(t.span().begin);
        if (step == script.end()) return;
        t.begin(step->second.first);
        t.resize(step->second.second - t.span().begin);
    };
    json matches = json::array();
    plyx::Spec g = plyx::Spec::load(plyx::Source("head.plyx", request["head"]));
    for (const json& rule : request["rules"]) {
        const std::string name = rule["name"];
        if (!rule["is_function"].get<bool>()) {
            g.token(name, rule["pattern"].get<std::string>());
            continue;
        }
        g.token(name, rule["pattern"].get<std::string>(),
                [&](plyx::Lexeme& t, plyx::Context<const Script> script) {
                    matches.push_back({t.type(), t.span().begin, t.span().end});
                    t.discard();
                    follow(t, *script);
                });
    }
    g.on_error("ANY", [](plyx::Lexeme& t) { t.discard(); });
    const plyx::Lexer lexer = g.build_lexer();
    json answers = json::array();
    for (const json& input : request["inputs"]) {
        const Script script = input["script"];
        for (const plyx::Token& token :
             lexer.tokenize(input["text"].get<std::string>(), {.env = &script})) {
            matches.push_back({token.symbol(), token.span().begin, token.span().end});
        }
        answers.push_back(std::exchange(matches, json::array()));
    }
    json warnings = json::array();
    for (const plyx::Diagnostic& warning : lexer.warnings()) warnings.push_back(warning.message);
    return {{"matches", answers}, {"warnings", warnings}};
}

// For each input: its reductions, the offsets of its errors, and whether it was accepted.
json trace(const json& request) {
    const plyx::Parser<void> parser =
        plyx::Spec::load(plyx::Source("grammar.plyx", request["grammar"])).build();
    const std::vector<plyx::RuleInfo> rules = parser.rules();
    json answers = json::array();
    for (const json& input : request["inputs"]) {
        json reductions = json::array();
        const auto note = [&](const plyx::Step& step) {
            if (step.kind == plyx::Step::Kind::reduce) reductions.push_back(rules[step.rule].line);
        };
        const plyx::Result<void> result =
            parser.try_parse(input.get<std::string>(), {.trace = note});
        json errors = json::array();
        for (const plyx::Diagnostic& error : result.diagnostics())
            errors.push_back(error.span.begin);
        answers.push_back(
            {{"reductions", reductions}, {"errors", errors}, {"accepted", result.has_value()}});
    }
    return answers;
}

// Each rename is an input and two numbers. The first picks a definition. The second picks the new
// text, from a name nearby or as a new word. The answer has the edited input even if it is refused.
json try_renames(const json& request) {
    using Name = plyx::Names::Name;
    const auto parser = plyx::Spec::load(request["file"].get<std::string>()).build_tree();
    json answers = json::array();
    for (const json& rename : request["renames"]) {
        std::string text = rename[0];
        const plyx::Names names(parser, text);
        std::vector<Name> all = names.all();
        std::erase_if(all, [](const Name& name) { return name.kind() != "variable"; });
        const auto start = all.begin() + rename[1].get<std::ptrdiff_t>() % (std::ssize(all) + 1);
        const auto picked = std::find_if(start, all.end(), std::mem_fn(&Name::is_definition));
        if (picked == all.end()) {
            answers.push_back(nullptr);
            continue;
        }
        const std::ptrdiff_t distance = rename[2];
        const std::string_view word =
            distance < all.end() - picked ? picked[distance].text() : "a_new_word";
        auto [edits, refusal] = names.rename(*picked, word);
        if (refusal) {
            edits = {{picked->span(), ""}};
            for (const Name& use : picked->uses()) edits.push_back({use.span(), ""});
        }
        for (std::size_t i = edits.size(); i-- > 0;)
            text.replace(edits[i].span.begin, edits[i].span.size(), refusal ? word : edits[i].text);
        answers.push_back({{"text", text}, {"refusal", refusal ? refusal->render() : ""}});
    }
    return answers;
}

}  // namespace

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        const json request = json::parse(line);
        try {
            const auto answer = request.contains("pattern")   ? match
                                : request.contains("renames") ? try_renames
                                : request.contains("rules")   ? replay
                                                              : trace;
            std::cout << answer(request) << '\n';
        } catch (const plyx::GrammarError& error) {
            std::cout << json{{"refused", error.diagnostics()[0].code}, {"why", error.what()}}
                      << '\n';
        }
    }
}
