#include "tables/stored_language.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "tables/encoding.hpp"
#include "tables/language_soundness.hpp"
#include "tables/table_set.hpp"

namespace plyx::detail {
namespace {

// It is not UTF-8, so no grammar can put it into a message.
constexpr std::string_view nameless_file = "\xFF";

// A text that the resolver made up, at the line of an entry.
struct MadeUpText {
    std::size_t line;
    std::string text;
};

TableKey digest_of(const Log& log) {
    Encoder out;
    for (const Registration& entry : log) {
        out(entry.kind, entry.text.text(), entry.pattern.text(), entry.word, entry.number,
            entry.distance, entry.has_code);
    }
    return hash_of(out.bytes);
}

Documents documents_of(const Log& log) {
    Documents documents{nullptr};
    documents.reserve(2 * log.size());
    for (const Registration& entry : log) {
        documents.push_back(entry.text.document);
        if (entry.pattern.document) documents.push_back(entry.pattern.document);
    }
    return documents;
}

const Place& entry_at(const Log& log, std::size_t line) {
    if (line == 0 || line > log.size()) throw Decoder::Malformed();
    return log[EntryId(line - 1)].text;
}

void restore_places(std::string& message, const Log& log) {
    for (std::size_t at = 0; (at = message.find(nameless_file, at)) != std::string::npos;) {
        const char* const start = message.data() + at;
        const char* const end = message.data() + message.size();
        std::size_t line = 0;
        const char* const after = std::from_chars(std::min(start + 2, end), end, line).ptr;
        const std::string place = entry_at(log, line).file_and_line();
        message.replace(at, static_cast<std::size_t>(after - start), place);
        at += place.size();
    }
}

void restore_places(Diagnostic& warning, const Log& log) {
    if (warning.file == nameless_file) {
        const Place& place = entry_at(log, warning.line);
        warning.file = place.file();
        warning.line = place.line();
    }
    restore_places(warning.message, log);
    for (std::string& note : warning.notes) restore_places(note, log);
}

bool ids_are_in_range(const Decoder& in, const StoredLanguage& stored, const Log& log) {
    const Grammar& grammar = stored.language.grammar;
    const Lexicon& lexicon = stored.language.lexicon;
    return in.ids_are_below<TerminalId>(grammar.terminals.size()) &&
           in.ids_are_below<NonterminalId>(grammar.nonterminals.size()) &&
           in.ids_are_below<RuleId>(grammar.rules.size()) &&
           in.ids_are_below<AlternativeId>(stored.bindings.actions.size()) &&
           in.ids_are_below<TokenRuleId>(lexicon.rules.size()) &&
           in.ids_are_below<LexerStateId>(lexicon.states.size()) &&
           in.ids_are_below<EntryId>(log.size());
}

}  // namespace

Log without_places(const Log& log) {
    Log nameless = log;
    for (const EntryId id : log.ids()) {
        for (Place* place : {&nameless[id].text, &nameless[id].pattern}) {
            if (!place->document) continue;
            *place = Place::of_string(std::string(place->text()), std::string(nameless_file),
                                      std::size_t{id.index} + 1);
        }
    }
    return nameless;
}

std::string encode_language(const StoredLanguage& stored, const Log& log) {
    Encoder body;
    for (const auto& document : documents_of(log)) body.number_of(document);
    const std::size_t registered = body.documents.size();
    body(stored);
    std::vector<MadeUpText> made_up;
    for (std::size_t i = registered; i < body.documents.size(); ++i) {
        made_up.push_back({body.documents[i]->line, std::string(body.documents[i]->source.text())});
    }
    const TableKey digest = digest_of(log);
    Encoder head;
    head(std::string_view(digest.data(), digest.size()), made_up);
    return head.bytes + body.bytes;
}

std::optional<StoredLanguage> decode_language(std::string_view bytes, const Log& log) {
    std::optional<StoredLanguage> stored(std::in_place);
    Decoder in(bytes);
    try {
        std::string_view digest;
        std::vector<MadeUpText> made_up;
        in(digest, made_up);
        if (!std::ranges::equal(digest, digest_of(log))) return std::nullopt;
        in.documents = documents_of(log);
        for (auto& [line, text] : made_up) {
            in.documents.push_back(entry_at(log, line).quoting(std::move(text)).document);
        }
        in(*stored);
        for (Diagnostic& warning : stored->warnings) restore_places(warning, log);
    } catch (const Decoder::Malformed&) {
        return std::nullopt;
    }
    if (!in.rest().empty() || !ids_are_in_range(in, *stored, log) ||
        !is_sound(stored->language, stored->bindings, log)) {
        return std::nullopt;
    }
    return stored;
}

}  // namespace plyx::detail
