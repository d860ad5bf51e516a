#include "formatter.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace {

using Token = plyx::Tree::Node;

// A union of your own can have any classes and unions as its members.
using Statement =
    plyx::AstUnion<proto::Syntax, proto::Import, proto::Package, proto::Option, proto::Message,
                   proto::Field, proto::Oneof, proto::Extend, proto::Extensions, proto::Reserved,
                   proto::Enum, proto::EnumValue, proto::Service, proto::Method, proto::Entry>;

bool is_one_of(std::string_view text, std::string_view signs) {
    return text.size() == 1 && signs.find(text) != std::string_view::npos;
}

// The walk meets each node just before its first token, so a node can set the gap before that
// token.
class Formatter {
public:
    explicit Formatter(const proto::Ast& ast) : ast_(ast), comments_(ast.comments()) {}

    std::string run() && {
        ast_.walk([&](const Statement& /*statement*/) { gap_ = Gap::line; },
                  [&](const proto::Type& /*type*/) { starts_type_ = true; },
                  [&](const proto::Method& method) { method_name_ = method.name(); },
                  [&](const Token& token) { write_token(token); });
        gap_ = Gap::line;
        write_comments_before(ast_.source().text().size());
        return text_.empty() ? "" : text_ + '\n';
    }

private:
    enum class Gap { none, space, line };

    void write_token(const Token& token) {
        const std::string_view text = token.text();
        const bool closes = text == "}";
        if (closes) gap_ = Gap::line;
        write_comments_before(token.span().begin);
        if (closes) --depth_;
        if (closes && text_.ends_with('{') && !ends_with_comment_) gap_ = Gap::none;
        if (gap_ == Gap::space && !starts_type_ && is_one_of(text, ";,:./<>)]")) gap_ = Gap::none;
        write(text, token.span(), gap_, /*may_follow_blank_line=*/!closes);

        if (text == "{") ++depth_;
        gap_ = is_one_of(text, "([<./-") || token == method_name_ ? Gap::none : Gap::space;
        starts_type_ = ends_with_comment_ = must_end_line_ = false;
    }

    // A comment that had a line of its own keeps one, and any other stays after its token.
    void write_comments_before(std::size_t offset) {
        for (; next_comment_ < comments_.size(); ++next_comment_) {
            const plyx::Comment& comment = comments_[next_comment_];
            if (comment.span().begin >= offset) return;
            must_end_line_ = line_breaks_before(comment.span()) > 0;
            write(comment.text(), comment.span(), must_end_line_ ? gap_ : Gap::space,
                  /*may_follow_blank_line=*/true);
            must_end_line_ = comment.text().starts_with("//");
            ends_with_comment_ = true;
        }
    }

    // A line that a comment has broken goes on with a deeper indent.
    void write(std::string_view text, plyx::Span span, Gap gap, bool may_follow_blank_line) {
        if (!text_.empty() && (gap == Gap::line || must_end_line_)) {
            text_ += may_follow_blank_line && line_breaks_before(span) > 1 ? "\n\n" : "\n";
            text_.append(2 * depth_ + (gap == Gap::line ? 0 : 4), ' ');
        } else if (!text_.empty() && gap == Gap::space) {
            text_ += ' ';
        }
        text_ += text;
        written_until_ = span.end;
    }

    std::ptrdiff_t line_breaks_before(plyx::Span span) const {
        return std::ranges::count(ast_.source().text({written_until_, span.begin}), '\n');
    }

    const proto::Ast& ast_;
    const plyx::Comments comments_;
    std::size_t next_comment_ = 0;
    std::size_t written_until_ = 0;  // in the input
    std::string text_;
    std::size_t depth_ = 0;

    Gap gap_ = Gap::line;  // before the next token
    Token method_name_;
    bool starts_type_ = false;  // so a leading dot keeps the space before it
    bool ends_with_comment_ = false;
    bool must_end_line_ = false;
};

}  // namespace

std::string format(const proto::Ast& ast) {
    return Formatter(ast).run();
}
