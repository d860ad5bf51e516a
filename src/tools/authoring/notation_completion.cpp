#include "tools/authoring/notation_completion.hpp"

#include <algorithm>
#include <initializer_list>
#include <set>
#include <span>

#include "frontend/syntax/directives.hpp"
#include "model/language/editor_hints.hpp"
#include "support/text/utf8.hpp"
#include "tools/authoring/occurrences.hpp"

namespace plyx::detail::lsp {
namespace {

bool is_in_string_or_comment(const FileIndex& file, std::size_t offset) {
    return std::ranges::any_of(file.parts, [&](const Part& part) {
        if (offset <= part.span.begin || offset > part.span.end) return false;
        const char last = file.at(part.span).back();
        return part.role == Part::Role::comment ||
               (offset < part.span.end && (last == '\'' || last == '"'));
    });
}

class Completer {
public:
    Completer(const FileIndex& file, std::size_t offset, GrammarFiles& files)
        : file_(file), files_(files), word_{offset, offset} {
        const std::string_view text = file.text->source().text();
        std::size_t& begin = word_.begin;
        while (begin > 0 && is_word_byte(text[begin - 1])) --begin;
        for (const Entry& entry : file.entries) {
            if (entry.span.begin >= begin) break;
            entry_ = &entry;
        }
        before_ = text.substr(0, begin);
    }

    std::vector<CompletionItem> complete() && {
        if (before_.ends_with('%')) {
            add_words(directive_names);
        } else if (entry_ == nullptr || before_.ends_with('@')) {
            return items_;
        } else if (entry_->kind == Entry::Kind::directive) {
            add_arguments(file_.at(entry_->name).substr(1));
        } else if (entry_->kind == Entry::Kind::production) {
            add_names(Part::Role::symbol);
        } else {
            add_for_assignment();
        }
        return std::move(items_);
    }

private:
    bool follows(std::string_view text) const {
        return before_.substr(0, before_.find_last_not_of(" \t\r\n") + 1).ends_with(text);
    }

    void add_arguments(std::string_view directive) {
        const bool is_first = follows(file_.at(entry_->name));
        if (directive == "highlight" && is_first) return add_words(token_types);
        if (directive == "outline" && is_first) return add_words(symbol_kinds);
        if (directive == "algorithm") return add_words({"lalr", "ielr", "glr"});
        if (directive == "match") return add_words({"ply", "ordered", "longest"});
        if (directive == "compat") return add_words({"ply"});
        if (directive == "flags") {
            return add_words(
                {"ascii", "bytes", "dotall", "ignorecase", "longest", "multiline", "verbose"});
        }
        if (directive == "state" && !is_first) return add_words({"exclusive", "inclusive"});
        if (directive == "eof" && follows("->")) return add_words({"insert", "allow", "fail"});
        if (directive == "after" && follows("->")) return add_words({"keep"});
        if (directive == "eof" && !follows("(")) return add_names(Part::Role::state);
        if (is_first && (directive == "state" || directive == "allow")) return;
        add_names(Part::Role::symbol);
    }

    void add_for_assignment() {
        if (follows("begin(") || follows("push(")) return add_names(Part::Role::state);
        if (follows("type(")) return add_names(Part::Role::symbol);
        if (follows("=") || follows("+")) return add_names(Part::Role::piece);
        if (follows("->") || follows(",")) {
            add_words(TokenAction::names);
            add_words({"keywords", "keywords_nocase"});
        }
    }

    void add_words(std::span<const std::string_view> words) {
        for (const std::string_view word : words) items_.push_back({word_, std::string(word)});
    }
    void add_words(std::initializer_list<std::string_view> words) {
        add_words(std::span(words.begin(), words.size()));
    }

    void add_names(Part::Role role) {
        const auto entry = static_cast<std::size_t>(entry_ - file_.entries.data()) + 1;
        std::set<std::string> seen;
        for (const Occurrence& one : occurrences_in(files_.with_included(file_))) {
            const bool is_parameter =
                one.role == Part::Role::parameter && one.file == &file_ && one.entry == entry;
            if (one.use == Part::Use::plain || (one.role != role && !is_parameter)) continue;
            if (seen.insert(one.name).second) items_.push_back({word_, one.name, kind_of(one)});
        }
        if (role == Part::Role::state)
            items_.push_back({word_, "INITIAL", CompletionItem::Kind::module});
    }

    static CompletionItem::Kind kind_of(const Occurrence& one) {
        if (one.role == Part::Role::state) return CompletionItem::Kind::module;
        if (one.role != Part::Role::symbol) return CompletionItem::Kind::variable;
        return one.is_rule() ? CompletionItem::Kind::function : CompletionItem::Kind::constant;
    }

    const FileIndex& file_;
    GrammarFiles& files_;
    Span word_;
    std::vector<CompletionItem> items_;
    const Entry* entry_ = nullptr;  // the last entry that begins before the word
    std::string_view before_;
};

}  // namespace

std::vector<CompletionItem> complete_notation(const FileIndex& file, std::size_t offset,
                                              GrammarFiles& files) {
    if (is_in_string_or_comment(file, offset)) return {};
    return Completer(file, offset, files).complete();
}

}  // namespace plyx::detail::lsp
