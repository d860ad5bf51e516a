// The scanner's byte table, batches and memory of failures, against matching each rule by itself.
#include <memory>
#include <random>

#include "api/compiled_grammar.hpp"
#include "common/language.hpp"
#include "runtime/scanner/batch_run.hpp"

namespace plyx::test {
namespace {

using namespace detail;

constexpr const char* patterns[] = {"a",
                                    "ab",
                                    "[ab]+",
                                    "a*b",
                                    "(?:ab)+c",
                                    R"(\w+)",
                                    R"(b\b)",
                                    "c(?!a)",
                                    "(?<=a)b+",
                                    "c$",
                                    "(?m:^)a",
                                    "é+",
                                    "[é€]a?",
                                    "[^a]",
                                    R"("[^"\n]*")",
                                    R"("(?:\\.|[^"\\])*")",
                                    R"(/\*(?s:.)*?\*/)",
                                    "/[^\n]*",
                                    R"(\s+)",
                                    "[/*]",
                                    R"((a|b)\1)",
                                    "a(?=bc)",
                                    "😀|€€"};
constexpr const char* pieces[] = {"a",  "a",  "b",  "b", "c", " ",  "ab",   "\n",   "\"",
                                  "\\", "/*", "*/", "é", "€", "😀", "\xC3", "\x80", "\xED\xA0\x80"};

struct Log {
    std::vector<std::tuple<std::size_t, std::size_t, std::size_t>> tokens;
    std::vector<std::size_t> calls;
};

class RandomLexer {
public:
    explicit RandomLexer(std::mt19937& random) : longest_wins_(random() % 3 == 0) {
        Spec g;
        g.match(longest_wins_ ? Match::longest : Match::ordered);
        g.state("other", exclusive);
        g.on_error("ANY", [](Lexeme& t) { t.discard(); });
        Spec twin = g;
        for (std::size_t i = 0, count = 3 + random() % 7; i < count; ++i) {
            const Rule& rule = rules_.emplace_back(Rule{random() % 4, random() % 12});
            const std::string name = 'T' + std::to_string(i);
            const char* pattern = patterns[random() % std::size(patterns)];
            TokenHandle token = rule.role > 1
                                    ? g.token(name, pattern)
                                    : g.token(name, pattern, [=](Lexeme& t, Context<Log> log) {
                                          log->calls.push_back(t.span().begin);
                                          if (rule.role == 0)
                                              t.begin(t.state() == "other" ? "INITIAL" : "other");
                                      });
            token.in(rule.states == 0 ? "INITIAL" : rule.states == 1 ? "other" : "ANY");
            if (rule.role == 2) token.discard();
            // A group gives the rule a program of its own in the tables.
            twin.token(name, std::string("(?:") + pattern + ")()");
        }
        lexer_ = g.build_lexer();
        twin.rule("s : T0");
        twin_ = detail::CompiledGrammar::of(twin.build());
    }

    Log fast(std::string_view text) const {
        Log log;
        for (const Token& token : lexer_->tokenize(text, {.env = &log})) {
            log.tokens.emplace_back(std::stoul(token.symbol().substr(1)), token.span().begin,
                                    token.span().end);
        }
        return log;
    }

    Log slow(std::string_view text) const {
        Log log;
        std::size_t state = 0;
        for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
            std::size_t winner = 0;
            for (std::size_t i = 0; i < rules_.size() && (longest_wins_ || end == begin); ++i) {
                if (rules_[i].states == 1 - state) continue;
                const Groups groups =
                    twin_->matcher.patterns.match(TokenRuleId(i), {text}, begin).value();
                if (groups.empty() || groups[0]->end <= end) continue;
                winner = i;
                end = groups[0]->end;
            }
            if (end == begin) {
                next_code_point(text, end);
                continue;
            }
            if (rules_[winner].role <= 1) log.calls.push_back(begin);
            if (rules_[winner].role == 0) state = 1 - state;
            if (rules_[winner].role != 2) log.tokens.emplace_back(winner, begin, end);
        }
        return log;
    }

private:
    struct Rule {
        std::size_t states;  // 0: INITIAL, 1: the other, else both
        std::size_t role;    // 0: switches the state, 1: has a callback, 2: is dropped
    };

    bool longest_wins_;
    std::vector<Rule> rules_;
    std::optional<Lexer> lexer_;
    std::shared_ptr<const CompiledGrammar> twin_;
};

TEST_CASE("random lexers give the tokens and the callbacks of their slow twin") {
    std::mt19937 random(1);
    for (std::size_t round = 0; round < 130; ++round) {
        const RandomLexer lexer(random);
        // Around the end of a batch, and short; with few kinds of piece, tokens are long.
        for (const std::size_t size :
             {(1 + round % 2) * 1024 + BatchRun::size + round % 8 - 2, round, round % 9}) {
            const std::size_t kinds = 3 + random() % (std::size(pieces) - 2);
            std::string text;
            while (text.size() < size)
                text += pieces[random() % (random() % 60 == 0 ? std::size(pieces) : kinds)];
            // A buffer of its own, at each alignment, so that AddressSanitizer sees any read past
            // it.
            const std::size_t padding = round % 64;
            const auto buffer = std::make_unique<char[]>(padding + size);
            const std::string_view input(buffer.get() + padding,
                                         text.copy(buffer.get() + padding, size));
            CAPTURE(round);
            CAPTURE(size);
            const Log ours = lexer.fast(input);
            const Log expected = lexer.slow(input);
            REQUIRE((ours.tokens == expected.tokens));
            REQUIRE((ours.calls == expected.calls));
        }
    }
}

}  // namespace
}  // namespace plyx::test
