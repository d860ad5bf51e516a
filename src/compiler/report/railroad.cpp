// Draws a rule as a railroad diagram, in SVG. The diagram is put together from pieces, bottom up. A
// piece's track enters at (0, 0) and leaves at (width, 0), and the piece knows how far it reaches
// above and below that line.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/report/markup.hpp"
#include "compiler/report/written_form.hpp"
#include "frontend/resolve/item_notation.hpp"
#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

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

// Each returns a quarter circle. The first starts horizontally, and the second ends so. `x` and `y`
// are 1 or -1, and give the direction.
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

// Draws a repetition: `body` on the track, and a loop under it through `back`, the separator. The
// loop's arrow points against the direction of travel through `body`.
Piece looped(const Piece& body, const Piece& back, bool leftwards) {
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
    loop.draw(leftwards ? fmt::format("M{} {}l4 4-4 4", x - 8, y - 4)
                        : fmt::format("M{} {}l-4 4 4 4", x + inner + 4, y - 4));
    return loop;
}

int width_of(std::string_view text) {
    const std::string shown = printable(text);
    int width = 0;
    for (std::size_t offset = 0; offset < shown.size();)
        width += *next_code_point(shown, offset) < 0x1100 ? cell : 2 * cell;
    return width;
}

// `textLength` fits the text to its place, whatever the font.
std::string svg_text(const std::string& markup, int x, int y, int width,
                     std::string_view attributes = "") {
    return fmt::format(R"(<text x="{}" y="{}" textLength="{}"{}>{}</text>)", x, y, width,
                       attributes, markup);
}

// A stretch of track with a text above it.
Piece captioned(std::string_view text) {
    Piece piece{width_of(text), 2 * half_box - 4, 0,
                svg_text(html_escaped(text), 0, -5, width_of(text), R"( class="label")")};
    piece.draw(fmt::format("M0 0h{}", piece.width));
    return piece;
}

class Railroad {
public:
    Railroad(const Alternative& alternative, const Links& links)
        : alternative_(alternative), links_(links) {}

    Piece whole() const {
        Piece items = of_items(alternative_.items, false);
        if (!alternative_.failure.empty()) return in_a_row({items, captioned("-> fail")});
        if (!alternative_.node) return items;
        return in_a_row({items, captioned("-> " + alternative_.node->text)});
    }

private:
    // The notation limits the nesting of groups, so this may recurse. On the way back of a loop
    // the track runs leftwards, and the items are reversed.
    Piece of_items(const Sequence& items, bool leftwards) const {
        std::vector<Piece> pieces;
        for (const Item& item : items) {
            if (item.kind != Item::Kind::mid_rule_action)
                pieces.push_back(of_item(item, leftwards));
        }
        if (leftwards) std::ranges::reverse(pieces);
        return in_a_row(pieces);
    }

    Piece of_item(const Item& item, bool leftwards) const {
        if (item.kind == Item::Kind::symbol) return box(item);
        if (item.is_condition() || item.kind == Item::Kind::insertion)
            return captioned(written_item(item));
        Piece piece = of_compound(item, leftwards);
        if (!item.flags.empty()) piece = in_a_row({piece, captioned(notation_of_flags(item))});
        return item.label.empty() ? piece : in_a_row({piece, captioned('@' + item.label)});
    }

    Piece of_compound(const Item& item, bool leftwards) const {
        std::vector<Piece> pieces;
        for (const Sequence& choice : item.choices) pieces.push_back(of_items(choice, leftwards));
        if (item.kind == Item::Kind::group) return one_of(pieces);
        Piece body = of_items(item.operand, leftwards);
        if (item.kind != Item::Kind::option)
            body = looped(body, of_items(item.separator, !leftwards), leftwards);
        return item.kind == Item::Kind::plus ? body : one_of({body, Piece{}});
    }

    Piece box(const Item& item) const {
        const std::string text = written_item(item);
        const bool is_parameter = parameter_index(alternative_, item.symbol).has_value();
        const std::string id = is_parameter ? "" : links_.anchor(written_symbol(item.symbol));
        const bool is_rule = id.starts_with('r');
        const bool is_instance = !item.arguments.empty();
        const int width = width_of(text) + 2 * cell;
        std::string svg =
            fmt::format(R"(<rect y="{}" width="{}" height="{}" rx="{}"{}/>{})", -half_box, width,
                        2 * half_box, is_rule || is_parameter ? 2 : half_box,
                        is_rule        ? R"( class="rule")"
                        : is_parameter ? R"( class="parameter")"
                                       : "",
                        svg_text(is_instance ? linked_names(text) : html_escaped(text), cell, 4,
                                 width_of(text)));
        if (!is_instance) svg = linked(svg, id);
        return {width, half_box, half_box, std::move(svg)};
    }

    // In `commas<name>`, the template and its argument each link to their own rule.
    std::string linked_names(std::string_view text) const {
        std::string svg;
        for (const std::string_view word : notation_words(text)) {
            const bool is_parameter =
                parameter_index(alternative_, {std::string(word)}).has_value();
            svg += linked(html_escaped(word), is_parameter ? "" : links_.anchor(word));
        }
        return svg;
    }

    static std::string linked(const std::string& svg, const std::string& id) {
        return id.empty() ? svg : fmt::format(R"(<a href="#{}">{}</a>)", id, svg);
    }

    const Alternative& alternative_;
    const Links& links_;
};

}  // namespace

std::string railroad_diagram(const WrittenRule& rule, const Links& links) {
    std::vector<Piece> alternatives;
    alternatives.reserve(rule.alternatives.size());
    for (const Alternative* alternative : rule.alternatives)
        alternatives.push_back(Railroad(*alternative, links).whole());
    Piece end{gap, 6, 6, ""};
    Piece start = end;
    start.draw(fmt::format("M0 -6v12M0 0h{}", gap));
    end.draw(fmt::format("M{0} -6v12M0 0h{0}", gap));
    const Piece whole = in_a_row({start, one_of(alternatives), end});
    return fmt::format(
        R"(<svg width="{0}" height="{1}" viewBox="-2 {2} {0} {1}" aria-label="Railroad diagram of {3}">{4}</svg>)",
        whole.width + 4, whole.above + whole.below + 4, -whole.above - 2, html_escaped(rule.name),
        whole.svg);
}

}  // namespace plyx::detail
