#include "tools/authoring/file_index.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <type_traits>
#include <utility>

#include "frontend/syntax/plyx_syntax.hpp"
#include "frontend/syntax/string_literal.hpp"

namespace plyx::detail::lsp {
namespace {

using Role = Part::Role;
using Use = Part::Use;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_quoted(std::string_view text) {
    return text.ends_with('\'') || text.ends_with('"');
}

template <auto Member>
struct Event {};
template <auto Member, auto... Others>
constexpr bool is_event = (std::is_same_v<Event<Member>, Event<Others>> || ...);

// The syntax of `.plyx` files names, for each thing that it matches, the member function of the
// grammar reader to call. The Indexer gets those calls in place of the reader, and records a Part.
class Indexer {
public:
    explicit Indexer(FileIndex& file) : file_(file) {}

    template <auto Member>
    void take(std::string_view text) {
        using plyx_syntax::P;
        using plyx_syntax::R;
        if constexpr (is_event<Member, &R::name_rule>) {
            open(Entry::Kind::production, text, Role::symbol);
        } else if constexpr (is_event<Member, &P::open_assignment>) {
            const bool is_token = text.starts_with("t_");
            open(is_token ? Entry::Kind::token_rule : Entry::Kind::piece, text,
                 is_token ? Role::token_rule : Role::piece);
        } else if constexpr (is_event<Member, &P::open_directive>) {
            open(Entry::Kind::directive, {text.data() - 1, text.size() + 1}, Role::directive);
        } else if constexpr (is_event<Member, &R::open_alternative>) {
            is_in_head_ = false;
        } else if constexpr (is_event<Member, &R::open_group>) {
            if (++depth_ > max_nesting) throw Unreadable{text, ""};
        } else if constexpr (is_event<Member, &R::close_group, &R::close_arguments,
                                      &R::close_parameters>) {
            --depth_;
        } else if constexpr (is_event<Member, &R::add_symbol, &R::exclude, &R::set_precedence>) {
            add_item(text);
        } else if constexpr (is_event<Member, &R::name_node>) {
            add_symbol(text, Use::declares);
        } else if constexpr (is_event<Member, &P::set_operand>) {
            const std::string_view outcome = file_.at(file_.parts.back().span);
            outcome == "fail" ? add(Role::string, text)
                              : add_symbol(text, outcome == "insert" ? Use::declares : Use::plain);
        } else if constexpr (is_event<Member, &P::add_keyword>) {
            add_symbol(text, Use::defines);
        } else if constexpr (is_event<Member, &P::add_argument>) {
            add_argument(text);
        } else if constexpr (is_event<Member, &P::set_action_argument>) {
            const bool is_type = file_.at(file_.parts.back().span) == "type";
            is_type ? add_symbol(text, Use::declares) : add(Role::state, text);
        } else if constexpr (is_event<Member, &P::add_piece>) {
            add(text.starts_with("t_") ? Role::token_rule : Role::piece, text);
        } else if constexpr (is_event<Member, &P::add_string, &P::set_keyword_text, &P::set_message,
                                      &R::set_failure>) {
            add(Role::string, text);
        } else if constexpr (is_event<Member, &P::add_action, &P::open_keywords, &P::set_outcome,
                                      &R::mark_right_associative, &R::read_word>) {
            add(Role::word, text);
        } else if constexpr (is_event<Member, &R::mark_empty, &R::mark_lazy, &R::add_end_of_input,
                                      &R::check_in_alternative>) {
            if (text != "->") add(Role::directive, text);
        } else if constexpr (is_event<Member, &R::open_condition>) {
            if (text.starts_with('%')) add(Role::directive, text);
        } else if constexpr (is_event<Member, &R::set_label, &R::add_flag>) {
            add(Role::label, text);
        } else if constexpr (is_event<Member, &R::set_priority>) {
            add(Role::number, text);
        }
        extend_entry(text);
    }

    void extend_entry(std::string_view text) {
        if (!file_.entries.empty() && !text.empty())
            file_.entries.back().span.end = span_of(text).end;
    }
    // A comment may come several times, since the parser backtracks over it. The set keeps one.
    void add_comment(std::string_view text) { comments_.emplace(span_of(text).begin, text.size()); }

    void index_all();

private:
    Span span_of(std::string_view part) const {
        const auto begin = static_cast<std::size_t>(part.data() - whole_.data());
        return {begin, begin + part.size()};
    }

    void add(Role role, std::string_view text, Use use = Use::plain) {
        file_.parts.push_back({role, span_of(text), use, file_.entries.size()});
    }

    void open(Entry::Kind kind, std::string_view name, Role role) {
        file_.entries.push_back({kind, span_of(name), span_of(name)});
        add(role, name, Use::defines);
        is_in_head_ = kind == Entry::Kind::production;
        parameters_.clear();
        argument_count_ = 0;
    }

    void add_symbol(std::string_view text, Use use) {
        add(is_quoted(text) ? Role::quoted : Role::symbol, text, use);
    }

    void add_item(std::string_view text) {
        if (is_in_head_) parameters_.insert(text);
        if (!parameters_.contains(text)) return add_symbol(text, Use::plain);
        add(Role::parameter, text, is_in_head_ ? Use::defines : Use::plain);
    }

    // A kind of name, or a node with its labels.
    void add_name_argument(NameDirective::Role role, std::string_view text) {
        std::size_t dot = is_quoted(text) ? std::string_view::npos : text.find('.');
        if (dot == std::string_view::npos && role != NameDirective::Role::scope)
            return add(Role::word, text);
        add_symbol(text.substr(0, dot), Use::plain);
        while (dot != std::string_view::npos) {
            text.remove_prefix(dot + 1);
            dot = text.find('.');
            add(Role::label, text.substr(0, dot));
        }
    }

    void add_argument(std::string_view text) {
        const std::string_view directive = file_.at(file_.entries.back().name).substr(1);
        const bool is_first = argument_count_++ == 0;
        if (text.front() >= '0' && text.front() <= '9') return add(Role::number, text);
        if (directive == "include") return add(Role::path, text);
        if (is_one_of(directive, {"literals", "todo"}) || (directive == "display" && !is_first))
            return add(Role::string, text);
        if (const auto role = name_role_of(directive)) return add_name_argument(*role, text);
        if (directive == "eof") return add(Role::state, text);
        if (directive == "state" && is_first) return add(Role::state, text, Use::defines);
        if (is_one_of(directive, {"state", "flags", "match", "algorithm", "compat", "prefer"}) ||
            (is_first && is_one_of(directive, {"allow", "highlight", "outline"}))) {
            return add(Role::word, text);
        }
        if (is_one_of(directive, {"allow", "extend", "override", "highlight"}) &&
            (text.starts_with("t_") || text.starts_with("ignore_"))) {
            return add(Role::token_rule, text);
        }
        const bool declares =
            associativity_named(directive) || is_one_of(directive, {"tokens", "indent"});
        add_symbol(text, declares ? Use::declares : Use::plain);
    }

    FileIndex& file_;
    std::string_view whole_ = file_.text->source().text();
    std::set<std::pair<std::size_t, std::size_t>> comments_;  // their starts and sizes
    std::set<std::string_view> parameters_;
    bool is_in_head_ = false;
    std::size_t argument_count_ = 0;
    std::size_t depth_ = 0;
};

namespace indexing {

using namespace plyx_syntax;

// Matches any text: whole entries where it can, and otherwise the pieces of a broken one.
struct Head : seq<Name, opt<Next<Angles>>, Next<Colon>> {};
struct Anything : seq<star<Next<sor<Modifier, WholeDirective, Assignment, seq<at<Head>, Production>,
                                    Element, Name, any>>>,
                      Blank> {};

template <class Rule>
struct Record : nothing<Rule> {};

template <class Rule, auto Member>
struct Record<Do<Rule, Member>> {
    static void apply(const auto& input, Indexer& indexer) {
        indexer.take<Member>({input.begin(), input.size()});
    }
};

template <>
struct Record<Assignment> {
    static void apply(const auto& input, Indexer& indexer) {
        indexer.extend_entry({input.begin(), input.size()});
    }
};

template <>
struct Record<Comment> {
    static void apply(const auto& input, Indexer& indexer) {
        indexer.add_comment({input.begin(), input.size()});
    }
};

}  // namespace indexing

void Indexer::index_all() {
    for (std::size_t start = 0; start < whole_.size();) {
        try {
            auto input = peg::input_of(whole_.substr(start));
            if (peg::parse<indexing::Anything, indexing::Record, peg::ThrowUnreadable>(input,
                                                                                       *this))
                break;
        } catch (const Unreadable& mistake) {
            start = std::max(span_of(mistake.at).end, start + 1);
            depth_ = 0;
            is_in_head_ = false;
        }
    }
    for (const auto& [begin, size] : comments_) add(Role::comment, whole_.substr(begin, size));
    std::ranges::stable_sort(file_.parts, {}, [](const Part& part) { return part.span.begin; });
}

}  // namespace

FileIndex::FileIndex(SharedText of_text) : text(std::move(of_text)) {
    Indexer(*this).index_all();
}

std::string FileIndex::value_of(const Part& part) const {
    const std::string_view written = at(part.span);
    try {
        return is_quoted(written) ? string_value(written) : std::string(written);
    } catch (const Unreadable&) {
        return "";
    }
}

bool is_plyx_name(std::string_view text) {
    return peg::parse<peg::seq<plyx_syntax::Name, peg::eof>>(peg::input_of(text));
}

}  // namespace plyx::detail::lsp
