#include "plyx/source.hpp"

#include <algorithm>
#include <fstream>
#include <mutex>

#include "text/chunk_reader.hpp"
#include "text/excerpt.hpp"
#include "text/line_index.hpp"
#include "text/text_cleaner.hpp"

namespace plyx {
namespace {

enum class Reading { cleaned, as_it_is };

std::string rest_of_stream(std::istream& in, const std::string& name, Reading reading) {
    detail::ChunkReader reader(in, name);
    detail::TextCleaner cleaner;
    std::string text;
    const auto known_size =
        static_cast<std::size_t>(std::max<std::streamsize>(in.rdbuf()->in_avail(), 0));
    if (known_size <= detail::max_text_size) text.reserve(known_size);
    for (;;) {
        const std::string_view piece = reader.read();
        if (text.size() + piece.size() > detail::max_text_size) {
            throw FileError({detail::text_too_long(name)});
        }
        if (reading == Reading::cleaned) {
            cleaner.add(piece, text);
        } else {
            text += piece;
        }
        if (piece.empty()) return text;
    }
}

std::string text_of_file(const std::string& path, Reading reading) {
    std::ifstream file = detail::open_to_read(path);
    return rest_of_stream(file, path, reading);
}

}  // namespace

struct Source::Data {
    Data(std::string given_name, std::string given_text)
        : name(std::move(given_name)), text(std::move(given_text)) {}

    std::string name;
    std::string text;
    mutable std::mutex lines_mutex;
    mutable detail::LineIndex lines{text};
};

Source::Source(std::string name, std::string text)
    : data_(std::make_shared<Data>(std::move(name), std::move(text))) {}

Source Source::read(const std::string& path) {
    return {path, text_of_file(path, Reading::cleaned)};
}

Source Source::read(std::istream& in, std::string name) {
    std::string text = rest_of_stream(in, name, Reading::cleaned);
    return {std::move(name), std::move(text)};
}

Source Source::read(const std::string& path, Verbatim /*tag*/) {
    return {path, text_of_file(path, Reading::as_it_is)};
}

Source Source::read(std::istream& in, std::string name, Verbatim /*tag*/) {
    std::string text = rest_of_stream(in, name, Reading::as_it_is);
    return {std::move(name), std::move(text)};
}

const std::string& Source::name() const {
    return data_->name;
}

std::string_view Source::text() const {
    return data_->text;
}

std::string_view Source::text(Span span) const {
    return text().substr(span.begin, span.size());
}

Position Source::position(std::size_t offset) const {
    const std::lock_guard lock(data_->lines_mutex);
    return data_->lines.position(offset);
}

Diagnostic Source::error(Span span, std::string message) const {
    Diagnostic result = detail::pointing_at(name(), text(), span, position(span.begin));
    result.code = "user";
    result.message = std::move(message);
    return result;
}

}  // namespace plyx
