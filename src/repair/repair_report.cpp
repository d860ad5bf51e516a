#include "repair/repair_report.hpp"

#include <algorithm>
#include <utility>

#include "text/compose.hpp"
#include "text/escape.hpp"
#include "text/wording.hpp"

namespace plyx::detail {
namespace {

// A message counts a longer run of edits.
constexpr std::size_t most_edits_named = 5;
// A note names no further repair once it is this long.
constexpr std::size_t longest_note = 120;

std::vector<Edit>::iterator first_ending_after(std::vector<Edit>& edits, std::size_t offset) {
    return std::ranges::upper_bound(edits, offset, {},
                                    [](const Edit& edit) { return edit.span.end; });
}

}  // namespace

void note_repair(Diagnostic& cause, const std::string& description) {
    const std::string opening = "the repair ";
    const std::string_view further = ", and so on";
    if (cause.notes.empty() || !cause.notes.back().starts_with(opening)) {
        cause.notes.push_back(opening + description);
    } else if (std::string& note = cause.notes.back(); !note.ends_with(further)) {
        note += note.size() < longest_note ? ", and then " + description : further;
    }
}

std::string RepairReport::describe(const Edits& repair, std::size_t error, bool skips) {
    std::vector<std::string> phrases;
    std::size_t next = error;
    for (auto edit = repair.begin(); edit != repair.end();) {
        const TokenEdit first = *edit;
        const bool is_elsewhere = std::exchange(next, first.index) != first.index;
        std::string names;
        std::size_t count = 0;
        for (; edit != repair.end() && edit->index == next &&
               edit->inserted.has_value() == first.inserted.has_value();
             ++edit) {
            if (!edit->inserted && is_missing_closer(tokens_[next++].hit)) continue;
            if (++count <= most_edits_named) names += ' ' + name_of(*edit);
        }
        if (count == 0) continue;
        const char* verb = first.inserted ? "inserted" : skips ? "skipped" : "deleted";
        phrases.push_back(count > most_edits_named ? compose("{} {} tokens", verb, count)
                                                   : verb + names);
        if (!is_elsewhere) continue;
        // The token after a last insertion may have been given back, to be lexed again.
        const Position place =
            run_.position(first.index < tokens_.end() ? tokens_[first.index].hit.begin
                                                      : tokens_[first.index - 1].hit.end);
        phrases.back().insert(0, compose("at {}:{} ", place.line, place.column));
    }
    return join_words(phrases, "and");
}

std::string RepairReport::name_of(const TokenEdit& edit) {
    if (edit.inserted) return errors_.shown(*edit.inserted);
    const Hit& token = tokens_[edit.index].hit;
    if (token.begin == token.end) return errors_.shown(terminal_of(token));
    return short_repr(run_.text(token.span()));
}

void RepairReport::add_text_edits(const Edits& repair, Span before, std::vector<Edit>& to) {
    if (!texts_) texts_.emplace(matcher_);
    const std::string_view text = run_.text();
    for (auto edit = repair.begin(); edit != repair.end();) {
        std::size_t next = edit->index;
        const Span previous = next == tokens_.first() ? before : tokens_[next - 1].hit.span();
        std::vector<std::string_view> words;
        std::optional<Span> deleted;
        if (edit->inserted) words = unwritten_before(next);
        for (; edit != repair.end() && edit->index == next; ++edit) {
            if (edit->inserted) {
                words.emplace_back(texts_->of(*edit->inserted));
            } else if (const Span token = tokens_[next++].hit.span(); token.size() != 0) {
                deleted = Span{deleted.value_or(token).begin, token.end};
            }
        }

        Edit change{deleted.value_or(Span{previous.end, previous.end}), ""};
        std::string_view last = previous.end == change.span.begin ? run_.text(previous) : "";
        if (std::exchange(edited_until_, {next, change.span.end}).offset == change.span.begin &&
            !last_word_.empty())
            last = last_word_;
        for (const std::string_view word : words) {
            if (texts_->must_part(last, word)) change.text += ' ';
            change.text += word;
            if (!word.empty()) last = word;
        }
        last_word_ = change.text.empty() ? "" : last;
        if (!deleted && change.text.empty()) continue;
        if (texts_->must_part(last, text.substr(change.span.end))) change.text += ' ';
        drop_edits_within(change.span);
        const auto place = first_ending_after(to, change.span.end);
        to.insert(place, std::move(change));
    }
}

// The end of the input may make a token with no text, such as a last line break. Before other text,
// that has to be written out.
std::vector<std::string_view> RepairReport::unwritten_before(std::size_t token) {
    std::vector<std::string_view> words;
    for (std::size_t i = std::max(tokens_.first(), edited_until_.token); i < token; ++i) {
        const Hit& hit = tokens_[i].hit;
        if (hit.begin == run_.text().size()) words.emplace_back(texts_->of(terminal_of(hit)));
    }
    return words;
}

void RepairReport::drop_edits_within(Span span) {
    const auto is_within = [&](const Edit& edit) {
        return edit.span.size() != 0 && span.begin <= edit.span.begin && edit.span.end <= span.end;
    };
    std::vector<Diagnostic>& errors = run_.diagnostics();
    for (auto error = errors.rbegin(); error != errors.rend(); ++error) {
        std::vector<Edit>& edits = error->edits;
        if (!edits.empty() && edits.back().span.end < span.begin) break;
        const auto first = first_ending_after(edits, span.begin);
        edits.erase(std::remove_if(first, edits.end(), is_within), edits.end());
    }
}

}  // namespace plyx::detail
