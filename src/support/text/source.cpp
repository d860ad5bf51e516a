#include "plyx/source.hpp"

#include <algorithm>
#include <fstream>
#include <mutex>

#include "support/text/excerpt.hpp"
#include "support/text/line_index.hpp"
#include "support/text/text_reader.hpp"

namespace plyx {
namespace {

std::string rest_of_stream(std::istream& in, const std::string& name,
                           detail::TextCleaning cleaning) {
    detail::TextReader reader(in, name, cleaning);
    std::string text;
    const auto known_size =
        static_cast<std::size_t>(std::max<std::streamsize>(in.rdbuf()->in_avail(), 0));
    if (known_size <= detail::max_text_size) text.reserve(known_size);
    for (std::string_view piece; !(piece = reader.read()).empty(); text += piece) {
        if (text.size() + piece.size() > detail::max_text_size)
            throw FileError({detail::text_too_long(name)});
    }
    return text;
}

}  // namespace

struct Source::Data {
    Data(std::string given_name, std::string given_text, bool is_read)
        : name(std::move(given_name)), text(std::move(given_text)), was_read(is_read) {}

    std::string name;
    std::string text;
    bool was_read;
    mutable std::mutex lines_mutex;
    mutable detail::LineIndex lines{text};
};

Source::Source(std::string name, std::string text)
    : Source(std::move(name), std::move(text), /*was_read=*/false) {}

Source::Source(std::string name, std::string text, bool was_read)
    : data_(std::make_shared<Data>(std::move(name), std::move(text), was_read)) {}

Source Source::read(const std::string& path) {
    std::ifstream file = detail::open_to_read(path);
    return read(file, path);
}

Source Source::read(std::istream& in, std::string name) {
    std::string text = rest_of_stream(in, name, {});
    return {std::move(name), std::move(text), /*was_read=*/true};
}

Source Source::read(const std::string& path, Verbatim /*tag*/) {
    std::ifstream file = detail::open_to_read(path);
    return read(file, path, verbatim);
}

Source Source::read(std::istream& in, std::string name, Verbatim /*tag*/) {
    std::string text = rest_of_stream(in, name, detail::no_cleaning);
    return {std::move(name), std::move(text), /*was_read=*/true};
}

bool Source::was_read() const {
    return data_->was_read;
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
