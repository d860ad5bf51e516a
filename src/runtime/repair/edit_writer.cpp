#include "runtime/repair/edit_writer.hpp"

#include <algorithm>
#include <utility>

namespace plyx::detail {
namespace {

std::size_t end_of_blanks(std::string_view text, std::size_t offset) {
    return std::min(text.find_first_not_of(" \t", offset), text.size());
}

bool has_line_break(std::string_view text, std::size_t begin, std::size_t end) {
    return begin < end && text.substr(begin, end - begin).find('\n') != std::string_view::npos;
}

}  // namespace

void EditWriter::start(std::optional<std::size_t> diagnostic, Span last_token) {
    if (diagnostic != diagnostic_) flush();
    diagnostic_ = diagnostic;
    if (last_token.size() == 0 || last_token.end <= last_end_) return;
    flush();
    last_word_ = context_.text(last_token);
    last_end_ = last_token.end;
}

void EditWriter::keep(const TokenMatch& token) {
    follow_layout(terminal_of(token), token.begin);
    if (token.begin == token.end) return;
    flush();
    last_word_ = context_.text().substr(token.begin, token.end - token.begin);
    last_end_ = token.end;
}

void EditWriter::remove(const TokenMatch& token) {
    if (token.begin == token.end || token.end <= blanks_removed_until_) return;
    const std::string_view text = context_.text();
    Span removed = token.span();
    // A comment before a deleted line break would swallow the next line.
    if (text[token.begin] == '\n' && !cursor_.is_illegal()) {
        removed.begin = std::min(removed.begin, cursor_.position().lexer.offset);
    }
    if (context_.lexicon().indent && at_line_start_) {
        blanks_removed_until_ = removed.end = end_of_blanks(text, removed.end);
        if (!first_removal_ || has_line_break(text, *first_removal_, removed.begin))
            first_removal_ = removed.begin;
    }

    context_.forget_line_breaks(removed);

    // A replacement reads best at the place of the deleted token. The inserted text can move there
    // if the gap that it crosses means the same on either side of it.
    if (open_ && open_->span.size() == 0 && !open_switches_state_ && !open_->text.ends_with('\n')) {
        const Lexicon& lexicon = context_.lexicon();
        const bool breaks_matter =
            lexicon.contextual || lexicon.indent || !lexicon.kept_after.empty();
        const std::size_t offset = open_->span.end;
        if (offset < removed.begin && !context_.has_line_break(offset, removed.begin) &&
            !(breaks_matter && has_line_break(text, offset, removed.begin))) {
            open_->span = {removed.begin, removed.begin};
            if (open_->text.starts_with(' ')) open_->text.erase(0, 1);
        }
    }
    // The line that an inserted break has begun is indented when its first token comes.
    if (!follows_new_break(removed.begin)) open_at(removed.begin);
    open_->span.end = std::max(open_->span.end, removed.end);
    open_state_ = state();
}

void EditWriter::remove_parsed(Span symbol) {
    flush();
    last_word_ = {};
    context_.forget_line_breaks(symbol);
    if (symbol.size() == 0 || !diagnostic_) return;
    for (Diagnostic& error : context_.diagnostics()) {
        std::erase_if(error.edits, [&](const Edit& edit) {
            return edit.span.begin > symbol.begin && edit.span.end <= symbol.end;
        });
    }
    write({symbol, cursor_.insertions(state()).must_separate("a", "a") ? " " : ""});
}

void EditWriter::insert(const Insertion& insertion, std::size_t offset, LexerStateId state_after) {
    const std::vector<TerminalId>& unwritten = cursor_.position().unwritten.terminals;
    if (insertion.terminal && !unwritten.empty()) {
        open_at(offset);
        for (const TerminalId terminal : unwritten) {
            append(cursor_.insertions(state()).of(terminal).text, state());
        }
    }
    if (insertion.terminal && !follow_layout(*insertion.terminal, offset)) return;
    open_at(offset);
    append(insertion.text, state());
    open_state_ = state_after;
    open_switches_state_ = open_switches_state_ || !insertion.changes.empty();
}

void EditWriter::open_at(std::size_t offset) {
    if (open_ && open_->span.end >= offset) return;
    flush();
    open_ = {{offset, offset}, ""};
    open_state_ = state();
    open_switches_state_ = false;
    if (last_end_ != offset) last_word_ = {};
}

void EditWriter::append(std::string_view word, LexerStateId state) {
    if (word.empty()) return;
    if (cursor_.insertions(state).must_separate(last_word_, word)) open_->text += ' ';
    open_->text += word;
    last_word_ = word;
}

void EditWriter::flush() {
    if (!open_) return;
    Edit edit = *std::exchange(open_, std::nullopt);
    const std::string_view rest = context_.text().substr(edit.span.end);
    if (cursor_.insertions(open_state_).must_separate(last_word_, rest)) {
        edit.text += ' ';
        last_word_ = {};
    }
    last_end_ = edit.span.end;
    if (edit.span.size() != 0 || !edit.text.empty()) write(std::move(edit));
}

void EditWriter::write(Edit edit) {
    if (!diagnostic_) return;
    std::vector<Edit>& edits = context_.diagnostics()[*diagnostic_].edits;
    const auto place = [](const Edit& one) { return std::pair(one.span.begin, one.span.end); };
    const auto later = std::ranges::upper_bound(edits, place(edit), {}, place);
    edits.insert(later, std::move(edit));
}

bool EditWriter::follows_new_break(std::size_t offset) const {
    return context_.lexicon().indent && open_ && open_->text.ends_with('\n') &&
           !has_line_break(context_.text(), open_->span.end, offset);
}

bool EditWriter::follow_layout(TerminalId terminal, std::size_t offset) {
    if (!cursor_.position().lexer.indenter) return true;
    const IndentTerminals& layout = *context_.lexicon().indent;
    if (terminal == layout.indent) {
        opens_block_ = true;
        return false;
    }
    if (terminal == layout.dedent) {
        if (!std::exchange(opens_block_, false) && !margins_.empty()) margins_.pop_back();
        return false;
    }
    if (terminal == end_terminal) return false;
    if (at_line_start_ && (opens_block_ || !context_.diagnostics().empty())) indent_line(offset);
    at_line_start_ = terminal == layout.newline;
    first_removal_.reset();
    return true;
}

// The first token of a line stands at `offset`. Gives the line the margin of the block that the
// parser has put it in.
void EditWriter::indent_line(std::size_t offset) {
    const std::string_view text = context_.text();
    const std::size_t line =
        std::max(text.substr(0, offset).rfind('\n') + 1, context_.text_start());
    const Span margin{line, std::min(end_of_blanks(text, line), offset)};
    // A blank that the lexer does not know has been deleted, with those after it.
    const Span kept{line,
                    first_removal_ >= line ? std::min(margin.end, *first_removal_) : margin.end};
    const std::string_view written = text.substr(kept.begin, kept.size());
    const bool is_new_line = follows_new_break(offset);

    std::string wanted = margins_.empty() ? "" : margins_.back();
    if (std::exchange(opens_block_, false)) {
        const bool is_deeper = written.size() > wanted.size() &&
                               (written.starts_with(wanted) || context_.diagnostics().empty());
        wanted = is_deeper && !is_new_line ? std::string(written) : wanted + "    ";
        margins_.push_back(wanted);
    }
    if (is_new_line) {
        open_->span.end =
            std::max(open_->span.end, std::min(end_of_blanks(text, open_->span.end), offset));
        open_->text += wanted;
        last_word_ = {};
    } else if (offset == text.size() && margin.end != offset &&
               (!open_ || open_->span.begin > margin.end)) {
        // The text ends in a comment with no line break.
        open_at(offset);
        open_->text += '\n' + wanted;
        last_word_ = {};
    } else if (written != wanted) {
        // The lexer's own complaint about this line's indentation is the best place for the edit.
        const std::vector<Diagnostic>& errors = context_.diagnostics();
        if (!errors.empty() && errors.back().code == "indentation" &&
            errors.back().span.begin >= line) {
            start(errors.size() - 1, {});
        }
        write({kept, std::move(wanted)});
    }
}

}  // namespace plyx::detail
