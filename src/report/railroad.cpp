// Railroad diagrams. A piece's track enters at (0, 0) and leaves at (width, 0).
#include <fmt/format.h>

#include <algorithm>

#include "report/markup.hpp"
#include "text/escape.hpp"
#include "text/utf8.hpp"

namespace plyx::detail {
namespace {

constexpr int radius = 8;
constexpr int gap = 8;
constexpr int half_box = 11;
constexpr int cell = 8;  // the width of a character

struct Piece {
    int width = 0;
    int above = 0;
    int below = 0;
    std::string svg;

    void put(const Piece& inner, int x, int y) {
        if (inner.svg.empty()) return;
        svg += x == 0 && y == 0 ? inner.svg
                                : fmt::format(R"svg(<g transform="translate({} {})">{}</g>)svg", x,
                                              y, inner.svg);
    }
    void draw(std::string_view path) { svg += fmt::format(R"(<path d="{}"/>)", path); }
};

// A quarter circle that starts horizontally, or vertically. The arguments are 1 or -1.
std::string turn_from_level(int x, int y) {
    return fmt::format("q{0} 0 {0} {1}", x * radius, y * radius);
}
std::string turn_to_level(int x, int y) {
    return fmt::format("q0 {1} {0} {1}", x * radius, y * radius);
}

Piece in_a_row(const std::vector<Piece>& pieces) {
    Piece row;
    std::string track;
    for (const Piece& piece : pieces) {
        if (row.width > 0) {
            track += fmt::format("M{} 0h{}", row.width, gap);
            row.width += gap;
        }
        row.put(piece, row.width, 0);
        row.width += piece.width;
        row.above = std::max(row.above, piece.above);
        row.below = std::max(row.below, piece.below);
    }
    if (!track.empty()) row.draw(track);
    return row;
}

Piece one_of(const std::vector<Piece>& pieces) {
    if (pieces.size() == 1) return pieces[0];
    const int inner = std::ranges::max_element(pieces, {}, &Piece::width)->width;
    Piece all{inner + 4 * radius, pieces[0].above, pieces[0].below, ""};
    std::string track =
        fmt::format("M0 0H{}M{} 0H{}", 2 * radius, 2 * radius + pieces[0].width, all.width);
    all.put(pieces[0], 2 * radius, 0);
    int y = 0;
    for (const Piece& piece : std::span(pieces).subspan(1)) {
        y = std::max(all.below + gap + piece.above, y + 2 * radius);
        all.below = y + piece.below;
        all.put(piece, 2 * radius, y);
        track +=
            fmt::format("M{} {}{}M{} {}H{}{}", radius, y - radius, turn_to_level(1, 1),
                        2 * radius + piece.width, y, 2 * radius + inner, turn_from_level(1, -1));
    }
    all.draw(fmt::format("{}M0 0{}V{}M{} 0{}V{}", track, turn_from_level(1, 1), y - radius,
                         all.width, turn_from_level(-1, 1), y - radius));
    return all;
}

// The way back lies below, and passes `back`.
Piece looped(const Piece& body, const Piece& back) {
    const int inner = std::max(body.width, back.width);
    const int y = std::max(body.below + gap + back.above, 2 * radius);
    const int x = 2 * radius;
    Piece loop{inner + 2 * x, body.above, y + std::max(back.below, 4), ""};
    loop.put(body, x, 0);
    loop.put(back, x, y);
    loop.draw(fmt::format("M0 0H{}M{} 0H{}M{} 0{}V{}{}H{}M{} {}{}V{}{}", x, x + body.width,
                          loop.width, x + inner, turn_from_level(1, 1), y - radius,
                          turn_to_level(-1, 1), x + back.width, x, y, turn_from_level(-1, -1),
                          radius, turn_to_level(1, -1)));
    loop.draw(fmt::format("M{} {}l-4 4 4 4", x + inner + 2, y - 4));
    return loop;
}

class Railroad {
public:
    explicit Railroad(const RuleLinks& links) : links_(links) {}

    // Groups nest only as deep as the notation's limit. The way back of a loop runs leftwards.
    Piece of_items(const Sequence& items, bool leftwards = false) const {
        std::vector<Piece> pieces;
        for (const Item& item : items) {
            if (item.kind != Item::Kind::mid_rule_action)
                pieces.push_back(of_item(item, leftwards));
        }
        if (leftwards) std::ranges::reverse(pieces);
        return in_a_row(pieces);
    }

private:
    Piece of_item(const Item& item, bool leftwards) const {
        if (item.kind == Item::Kind::symbol) return box(item.symbol);
        std::vector<Piece> pieces;
        for (const Sequence& choice : item.choices) pieces.push_back(of_items(choice, leftwards));
        if (item.kind == Item::Kind::group) return one_of(pieces);
        Piece body = of_items(item.operand, leftwards);
        if (item.kind != Item::Kind::option)
            body = looped(body, of_items(item.separator, !leftwards));
        return item.kind == Item::Kind::plus ? body : one_of({body, Piece{}});
    }

    // `textLength` fits the text to its box, whatever the font.
    Piece box(const SymbolName& symbol) const {
        const std::string name = symbol.spelling();
        const std::string shown = printable(name);
        int length = 0;
        for (std::size_t offset = 0; offset < shown.size();)
            length += *next_code_point(shown, offset) < 0x1100 ? cell : 2 * cell;
        const std::string id = links_.anchor(name);
        std::string svg = fmt::format(
            R"(<rect y="{}" width="{}" height="{}" rx="{}"/><text x="{}" y="4" textLength="{}">{}</text>)",
            -half_box, length + 2 * cell, 2 * half_box, id.empty() ? half_box : 2, cell, length,
            html_text(name));
        if (!id.empty()) svg = fmt::format(R"(<a href="#{}">{}</a>)", id, svg);
        return {length + 2 * cell, half_box, half_box, std::move(svg)};
    }

    const RuleLinks& links_;
};

}  // namespace

std::string railroad_diagram(const WrittenRule& rule, const RuleLinks& links) {
    std::vector<Piece> alternatives;
    alternatives.reserve(rule.alternatives.size());
    for (const Alternative* alternative : rule.alternatives)
        alternatives.push_back(Railroad(links).of_items(alternative->items));
    Piece end{gap, 6, 6, ""};
    Piece start = end;
    start.draw(fmt::format("M0 -6v12M0 0h{}", gap));
    end.draw(fmt::format("M{0} -6v12M0 0h{0}", gap));
    const Piece whole = in_a_row({start, one_of(alternatives), end});
    return fmt::format(
        R"(<svg width="{0}" height="{1}" viewBox="-2 {2} {0} {1}" aria-label="Railroad diagram of {3}">{4}</svg>)",
        whole.width + 4, whole.above + whole.below + 4, -whole.above - 2, html_text(rule.name),
        whole.svg);
}

}  // namespace plyx::detail
