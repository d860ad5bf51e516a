#include <random>
#include <set>

#include "common/language.hpp"
#include "texts.hpp"

namespace plyx::test {
namespace {

constexpr std::size_t longest = 5;
using Sentences = std::set<std::string>;  // all up to that length

Sentences joined(const Sentences& heads, const Sentences& tails) {
    Sentences all;
    for (const std::string& head : heads) {
        for (const std::string& tail : tails) {
            if (head.size() + tail.size() <= longest) all.insert(head + tail);
        }
    }
    return all;
}

Sentences repeated(const Sentences& item, const Sentences& separator) {
    Sentences all = item;
    for (std::size_t before = 0; std::exchange(before, all.size()) != all.size();)
        all.merge(joined(joined(all, separator), item));
    return all;
}

// A piece of EBNF, and its meaning by the definitions of its operators.
struct Piece {
    std::string notation;
    Sentences sentences;
};

Piece random_piece(std::mt19937& random, int depth) {
    const std::string letter(1, "abc"[random() % 3]);
    if (depth == 0) return {'\'' + letter + '\'', {letter}};
    Piece first = random_piece(random, depth - 1);
    Piece second = random_piece(random, static_cast<int>(random() % depth));
    const auto or_empty = [](Sentences sentences) {
        sentences.insert("");
        return sentences;
    };
    const std::string group = '(' + first.notation + ')';
    switch (random() % 10) {
        case 0:
            return {group + '?', or_empty(first.sentences)};
        case 1:
            return {'[' + first.notation + ']', or_empty(first.sentences)};
        case 2:
            return {group + '+', repeated(first.sentences, {""})};
        case 3:
            return {'{' + first.notation + '}', or_empty(repeated(first.sentences, {""}))};
        case 4:
            return {group + "* % '" + letter + '\'', or_empty(repeated(first.sentences, {letter}))};
        case 5:
            return {group + "+ % (" + second.notation + ')',
                    repeated(first.sentences, second.sentences)};
        case 6:
            first.sentences.merge(second.sentences);
            return {'(' + first.notation + " | " + second.notation + ')', first.sentences};
        default:
            return {first.notation + ' ' + second.notation,
                    joined(first.sentences, second.sentences)};
    }
}

TEST_CASE("random EBNF accepts the sentences that its operators define") {
    std::mt19937 random(1);
    const std::vector<std::string> texts = all_texts(longest);
    int exact = 0;
    for (int round = 0; round < 300; ++round) {
        const Piece piece = random_piece(random, 2 + round % 3);
        CAPTURE(piece.notation);
        std::optional<Parser<Tree>> parser;
        const auto errors = errors_of(
            [&] { parser = spec_of("%literals 'abc'\ns : " + piece.notation).build_tree(); });
        if (!parser) {
            REQUIRE(errors[0].code != "notation");
            continue;
        }
        // A conflict that is resolved loses sentences, but adds none.
        const bool is_exact = parser->conflicts().empty();
        exact += is_exact ? 1 : 0;
        for (const std::string& text : texts) {
            CAPTURE(text);
            const Result<Tree> result = parser->try_parse(text);
            if (is_exact || result.ok()) REQUIRE(result.ok() == piece.sentences.contains(text));
            if (result.ok() && text.size() > 1)
                REQUIRE(result.value().root().size() == text.size());
        }
    }
    CHECK(exact > 150);
}

TEST_CASE("EBNF adds no conflict that the plain spelling lacks") {
    for (const char* rules : {"s : 'a'? 'b' | 'a' 'c'", "s : 'a'* 'b' | 'a'+ 'c' | {'a'} 'd'",
                              "s : 'a'? 'a'?", "s : 'a'+ % ',' ','?"}) {
        CAPTURE(rules);
        CHECK(spec_of(rules).build_tree().conflicts().empty());
    }
}

}  // namespace
}  // namespace plyx::test
