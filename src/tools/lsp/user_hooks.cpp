#include "tools/lsp/user_hooks.hpp"

#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {
namespace {

std::optional<Source> source_at(const Query& query, const std::string& path) {
    const SharedText text = query.workspace.text_at_path(path);
    return text ? std::optional(text->source()) : std::nullopt;
}

// A place in a Source that is no file cannot be shown, so it is left out.
std::vector<Location> in_workspace(const Query& query, const std::vector<plyx::Location>& places) {
    std::map<std::string, SharedText> texts{{query.text->source().name(), query.text}};
    std::vector<Location> found;
    for (const auto& [source, span] : places) {
        const auto [entry, is_new] = texts.try_emplace(source.name());
        if (is_new) entry->second = query.workspace.text_at_path(source.name());
        if (entry->second) found.push_back({entry->second, span});
    }
    return found;
}

}  // namespace

bool UserHooks::offers(Feature feature) const {
    return (feature == Feature::definition && hooks_.definition) ||
           (feature == Feature::references && hooks_.references) ||
           (feature == Feature::hover && hooks_.hover) ||
           (feature == Feature::format && hooks_.format);
}

const Parsed& UserHooks::parse(const Query& query) {
    if (parsed_text_ != query.text) {
        parsed_text_ = nullptr;
        parsed_ = {};
        parsed_ = hooks_.parse(query.text->source(), query.repairing(options_));
        parsed_text_ = query.text;
    }
    return parsed_;
}

template <class Answer, class... Argument>
Answer UserHooks::ask(const std::function<Answer(const DocumentData&, Argument...)>& hook,
                      const Query& query, std::type_identity_t<Argument>... arguments) {
    if (!hook || !parse(query).value) return {};
    const auto read = [&](const std::string& path) { return source_at(query, path); };
    return hook({parsed_.value.get(), query.text->source(), read}, arguments...);
}

std::vector<Diagnostic> UserHooks::check(const Query& query) {
    files_read_.erase(query.text->uri());
    if (!hooks_.check || !parse(query).value) return {};
    const auto read = [&](const std::string& path) {
        files_read_[query.text->uri()].insert(identity_of(path));
        watch_.add(path);
        return source_at(query, path);
    };
    return hooks_.check({parsed_.value.get(), query.text->source(), read});
}

bool UserHooks::has_read(const Text& document, const Text& other) const {
    const auto files = files_read_.find(document.uri());
    return files != files_read_.end() && files->second.contains(identity_of(other.source().name()));
}

std::vector<Location> UserHooks::definitions(const Query& query, std::size_t offset) {
    return in_workspace(query, ask(hooks_.definition, query, offset));
}

std::vector<Location> UserHooks::references(const Query& query, std::size_t offset) {
    return in_workspace(query, ask(hooks_.references, query, offset));
}

std::string UserHooks::hover(const Query& query, std::size_t offset) {
    return ask(hooks_.hover, query, offset);
}

std::vector<CompletionItem> UserHooks::complete(const Query& query, const Completion& completion) {
    std::vector<CompletionItem> items;
    for (Suggestion& one : ask(hooks_.complete, query, completion)) {
        items.push_back({one.span.value_or(completion.span), std::move(one.text),
                         completion_kind_of(one.kind), std::move(one.detail)});
    }
    return items;
}

// The value of a repaired text lacks what the repair has deleted, and printing it would lose that.
std::string UserHooks::format(const Query& query) {
    if (!parse(query).diagnostics.empty())
        throw Failure(Failure::request_failed, "a document with errors is not formatted");
    return ask(hooks_.format, query);
}

}  // namespace plyx::detail::lsp
