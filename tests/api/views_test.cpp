// A value that points into the input never outlives it.
#include <array>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "common/language.hpp"

namespace plyx::test {

struct OwnView {
    std::string_view text;
};

}  // namespace plyx::test

template <>
inline constexpr bool plyx::holds_view<plyx::test::OwnView> = true;

namespace plyx::test {
namespace {

using View = std::string_view;
using Views = std::vector<View>;

template <class T, class Text>
constexpr bool parses = requires(const Parser<T>& parser) { parser.parse(std::declval<Text>()); };
template <class T, class Text>
constexpr bool parses_tokens = requires(const Parser<T>& parser, std::vector<Token> tokens) {
    parser.parse_tokens(std::declval<Text>(), tokens);
};
template <class T, class Text>
constexpr bool takes_value_at_once =
    requires(const Parser<T>& parser) { parser.try_parse(std::declval<Text>()).value(); };

template <class... Text>
constexpr bool refuses_views =
    ((!parses<Views, Text> && !parses_tokens<Views, Text> && !takes_value_at_once<Views, Text> &&
      parses<int, Text> && parses_tokens<int, Text> && takes_value_at_once<int, Text>)&&...);
template <class... Text>
constexpr bool accepts_views =
    ((parses<Views, Text> && parses_tokens<Views, Text> && takes_value_at_once<Views, Text>)&&...);

static_assert(refuses_views<Source, const Source, std::string, const std::string, Input>);
static_assert(accepts_views<Source&, const std::string&, View, const char*, const Input&>);

TEST_CASE("a Result keeps its input alive") {
    Spec g;
    g.ignore(" ");
    g.token("W", "[a-z]+");
    g.rule("words : W*");
    const auto parser = g.build<Views>();
    const auto text = [] { return "first " + std::string(100, 'x'); };

    const Result<Views> parsed = parser.try_parse(Source("file", text()));
    const auto from_string = parser.try_parse(text());
    const Result<Views> pushed = [&] {
        PushParser<Views> push = parser.start(text());
        push.feed("W", {0, 5});
        return push.finish();
    }();
    // These would take the place of a text that had been freed.
    const std::vector<std::string> others(8, std::string(text().size(), '!'));
    CHECK(parsed.value().at(0) == "first");
    CHECK(from_string.value().at(0) == "first");
    CHECK(pushed.value().at(0) == "first");
}

template <class T>
bool stream_refuses() {
    Spec g;
    g.rule("s : 'a'", [] { return T(); });
    return !errors_of([&] { g.build().stream("pipe"); }).empty();
}

TEST_CASE("a stream refuses an action that returns a view inside any standard type") {
    CHECK(stream_refuses<std::pair<int, View>>());
    CHECK(stream_refuses<std::map<View, int>>());
    CHECK(stream_refuses<std::variant<int, Token>>());
    CHECK(stream_refuses<std::array<View, 2>>());
    CHECK(stream_refuses<std::deque<std::optional<View>>>());
    CHECK(stream_refuses<std::shared_ptr<const View>>());
    CHECK(stream_refuses<std::unique_ptr<View[]>>());
    CHECK(stream_refuses<std::span<const char>>());
    CHECK(stream_refuses<std::vector<OwnView>>());
    CHECK(stream_refuses<Comments>());

    CHECK(!stream_refuses<std::map<std::string, int, std::less<View>>>());
    CHECK(!stream_refuses<std::unordered_map<std::string, int, std::hash<View>>>());
    CHECK(!stream_refuses<std::function<int(View)>>());
}

}  // namespace
}  // namespace plyx::test
