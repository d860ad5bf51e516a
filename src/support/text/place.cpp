#include "support/text/place.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>

#include "support/text/compose.hpp"

namespace plyx::detail {
namespace {

Diagnostic diagnose(const Place& place, std::string code, std::string message) {
    Diagnostic result =
        place.document ? place.document->source.error(place.span, "") : Diagnostic{};
    result.code = std::move(code);
    result.message = std::move(message);
    result.line = place.line();
    result.column = place.column();
    return result;
}

}  // namespace

Place Place::of_file(Source source) {
    const Span all{0, source.text().size()};
    return {std::make_shared<Document>(Document{std::move(source)}), all};
}

Place Place::of_string(std::string text, std::string file, std::size_t line, std::size_t column) {
    const Span all{0, text.size()};
    Document document{Source(std::move(file), std::move(text)), line, column};
    return {std::make_shared<Document>(std::move(document)), all};
}

std::string_view Place::text() const {
    return document ? document->source.text(span) : std::string_view();
}

Place Place::part(Span inner) const {
    return {document, {span.begin + inner.begin, span.begin + inner.end}};
}

Place Place::quoting(std::string text) const {
    return of_string(std::move(text), file(), line(), column());
}

std::string Place::file() const {
    return document ? document->source.name() : "";
}

std::size_t Place::line() const {
    if (!document) return 0;
    return document->line != 0 ? document->line : document->source.position(span.begin).line;
}

std::size_t Place::column() const {
    if (!document) return 0;
    return document->line != 0 ? document->column : document->source.position(span.begin).column;
}

std::string Place::file_and_line() const {
    return compose("{}:{}", file(), line());
}

Diagnostic& Diagnostics::error(const Place& place, std::string code, std::string message) {
    ++error_count_;
    return all_.emplace_back(diagnose(place, std::move(code), std::move(message)));
}

Diagnostic& Diagnostics::warning(const Place& place, std::string code, std::string message,
                                 const std::vector<std::string>& subjects) {
    const auto is_allowed = [&](const std::string& subject) {
        return allowed_.contains({code, subject});
    };
    if (is_allowed("") || std::ranges::any_of(subjects, is_allowed)) return dropped_ = {};
    Diagnostic& added = all_.emplace_back(diagnose(place, std::move(code), std::move(message)));
    added.severity = Severity::warning;
    return added;
}

void Diagnostics::allow(std::string code, std::string subject) {
    allowed_.emplace(std::move(code), std::move(subject));
}

void Diagnostics::throw_errors() const {
    if (error_count_ == 0) return;
    std::vector<Diagnostic> errors;
    std::copy_if(all_.begin(), all_.end(), std::back_inserter(errors),
                 [](const Diagnostic& found) { return found.severity == Severity::error; });
    std::ranges::stable_sort(errors, {},
                             [](const Diagnostic& one) { return std::tie(one.file, one.line); });
    throw GrammarError(std::move(errors));
}

void throw_grammar_error(const Place& place, std::string code, std::string message) {
    throw GrammarError({diagnose(place, std::move(code), std::move(message))});
}

}  // namespace plyx::detail
