#include "compiler/report/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>

#include "support/text/escape.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// True in the blocks that Unicode reserves for right-to-left scripts.
bool is_right_to_left(char32_t character) {
    return (character >= 0x590 && character < 0x900) ||
           (character >= 0xFB1D && character < 0xFE00) ||
           (character >= 0xFE70 && character < 0xFF00) ||
           (character >= 0x10800 && character < 0x11000) ||
           (character >= 0x1E800 && character < 0x1F000);
}

// Returns the offset of the first `stop` that is not between single quotes.
std::size_t find_unquoted(std::string_view text, char stop) {
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (text[i] == stop && !is_quoted) return i;
        if (text[i] == '\'') is_quoted = !is_quoted;
        if (text[i] == '\\') ++i;
    }
    return text.find(stop);
}

// Returns the size of the quoted terminal, name, directive or label that opens the text, or else 1.
std::size_t symbol_size(std::string_view text) {
    const auto is_letter = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte == '.' || byte >= 0x80;
    };
    std::size_t size = 1;
    if (text[0] == '\'') {
        while (size < text.size() && text[size] != '\'') size += text[size] == '\\' ? 2 : 1;
        return std::min(size + 1, text.size());
    }
    if (!is_letter(text[0]) && text[0] != '%' && text[0] != '@') return size;
    while (size < text.size() && is_letter(text[size])) ++size;
    return size;
}

std::string short_place(std::string_view file, std::string_view line) {
    return fmt::format(R"(<small class=place title="{}">{}:{}</small>)", html_escaped(file),
                       html_text(std::filesystem::path(file).filename().string()), line);
}

}  // namespace

std::string html_escaped(std::string_view text) {
    std::string html;
    for (const char byte : printable(text)) {
        if (byte == '<') {
            html += "&lt;";
        } else if (byte == '>') {
            html += "&gt;";
        } else if (byte == '&') {
            html += "&amp;";
        } else if (byte == '"') {
            html += "&quot;";
        } else {
            html += byte;
        }
    }
    return html;
}

std::string html_text(std::string_view text) {
    const std::string escaped = html_escaped(text);
    std::string html;
    std::size_t copied = 0;
    for (std::size_t offset = 0; offset < escaped.size();) {
        const std::size_t begin = offset;
        if (!is_right_to_left(*next_code_point(escaped, offset))) continue;
        for (std::size_t next = offset; next < escaped.size();) {
            const char32_t character = *next_code_point(escaped, next);
            if (character != ' ' && !is_right_to_left(character)) break;
            if (character != ' ') offset = next;
        }
        html.append(escaped, copied, begin - copied).append("<bdi>");
        html.append(escaped, begin, offset - begin).append("</bdi>");
        copied = offset;
    }
    return html.append(escaped, copied);
}

std::string place_html(const Place& place) {
    return place.document ? short_place(place.file(), std::to_string(place.line())) : "";
}

std::vector<std::string_view> notation_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (; !text.empty(); text.remove_prefix(words.back().size()))
        words.push_back(text.substr(0, symbol_size(text)));
    return words;
}

Links::Links(const ReportSubject& subject) {
    for (const WrittenRule& rule : subject.rules) {
        anchors_.emplace(rule.name, fmt::format("r{}", anchors_.size()));
        for (const Alternative* alternative : rule.alternatives)
            files_.insert(alternative->place.file());
    }
    for (const TokenRule& rule : subject.lexicon().rules) files_.insert(rule.place.file());
    files_.erase("");
    for (const TerminalId id : subject.listed_terminals())
        anchors_.emplace(written_name(subject.grammar(), id), fmt::format("t{}", id.index));
}

std::string Links::anchor(std::string_view name) const {
    const auto found = anchors_.find(name.starts_with('\'') ? name : rule_name_of(name));
    return found == anchors_.end() ? "" : found->second;
}

std::string Links::symbol(std::string_view name) const {
    const auto found = anchors_.find(name);
    if (found != anchors_.end())
        return fmt::format("<a href=#{}>{}</a>", found->second, html_text(name));
    return name.empty() || symbol_size(name) == name.size() ? html_text(name) : linked_words(name);
}

std::string Links::code(std::string_view text) const {
    return "<code>" + linked_words(text) + "</code>";
}

std::string Links::linked_words(std::string_view text) const {
    std::string html;
    for (const std::string_view word : notation_words(text)) html += symbol(word);
    return html;
}

std::string Links::message(std::string_view text) const {
    std::string html;
    for (;;) {
        const std::size_t open = find_unquoted(text, '`');
        if (open == std::string_view::npos) break;
        const std::string_view rest = text.substr(open + 1);
        const std::size_t close = find_unquoted(rest, '`');
        if (close == std::string_view::npos) break;
        html += prose(text.substr(0, open)) + code(rest.substr(0, close));
        text = rest.substr(close + 1);
    }
    return html + prose(text);
}

std::string Links::prose(std::string_view text) const {
    for (const std::string& file : files_) {
        const std::size_t begin = text.find(file + ':');
        if (begin == std::string_view::npos) continue;
        const std::size_t line = begin + file.size() + 1;
        const std::size_t end = std::min(text.find_first_not_of("0123456789", line), text.size());
        return prose(text.substr(0, begin)) + short_place(file, text.substr(line, end - line)) +
               prose(text.substr(end));
    }
    return html_text(text);
}

}  // namespace plyx::detail
