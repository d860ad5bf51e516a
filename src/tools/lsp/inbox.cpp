#include "tools/lsp/inbox.hpp"

#include <charconv>
#include <ios>
#include <string_view>
#include <utility>

#include "support/text/utf8.hpp"
#include "tools/lsp/framing.hpp"

namespace plyx::detail::lsp {
namespace {

bool is_id(const Json& value) {
    return value.is_number() || value.is_string();
}

// Returns the UTF-16 unit of the `\uXXXX` that `text` starts with, or else 0.
unsigned escaped_unit(std::string_view text) {
    unsigned unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u")) return 0;
    return std::from_chars(text.data() + 2, text.data() + 6, unit, 16).ptr == text.data() + 6 ? unit
                                                                                              : 0;
}

// Puts U+FFFD in place of each lone surrogate and each invalid byte. Editors can hold both, and
// send them, but the JSON parser takes neither.
std::string with_valid_unicode(std::string_view body) {
    const auto is_high = [](unsigned unit) { return unit >> 10 == 0xD800 >> 10; };
    const auto is_low = [](unsigned unit) { return unit >> 10 == 0xDC00 >> 10; };
    std::string valid;
    while (!body.empty()) {
        const unsigned unit = escaped_unit(body);
        std::size_t size = 0;
        bool is_valid = true;
        if (is_high(unit) && is_low(escaped_unit(body.substr(6)))) {
            size = 12;
        } else if (is_high(unit) || is_low(unit)) {
            size = 6;
            is_valid = false;
        } else if (body.starts_with("\\\\")) {
            size = 2;
        } else {
            is_valid = next_code_point(body, size).has_value();
            // A surrogate that was encoded as if it were a character is still one unit.
            if (!is_valid && body.size() >= 3 && body[0] == '\xED' &&
                is_continuation_byte(body[1]) && is_continuation_byte(body[2])) {
                size = 3;
            }
        }
        valid += is_valid ? body.substr(0, size) : "\xEF\xBF\xBD";
        body.remove_prefix(size);
    }
    return valid;
}

Json parse_body(const std::string& body) {
    try {
        return Json::parse(body);
    } catch (const Json::exception& error) {
        // To drop a change would leave our text out of step with the editor's for good.
        Json retried = Json::parse(with_valid_unicode(body), nullptr, /*allow_exceptions=*/false);
        if (retried.is_object()) return retried;
        // The error's message quotes the last token, which may be most of the body.
        throw Failure(Failure::parse_error, std::string(error.what()).substr(0, 300));
    }
}

// Returns none for a response, since the server needs no answer to its few requests. The values
// are moved, because a copy would recurse as deep as they nest.
std::optional<Message> read_message(Json body) {
    const auto refuse = [](const char* reason) {
        return Failure(Failure::invalid_request, reason);
    };
    if (!body.is_object()) throw refuse("a message is a JSON object");
    if (!body.contains("method") && (body.contains("result") || body.contains("error")))
        return std::nullopt;
    if (body.contains("id") && !is_id(body["id"])) throw refuse("an id is a number or a string");
    Message message{.id = std::move(body["id"]), .params = std::move(body["params"])};
    if (body["jsonrpc"] != "2.0") {
        message.failure = refuse(R"(a message has "jsonrpc":"2.0")");
    } else if (!body["method"].is_string()) {
        message.failure = refuse("a message has a method, which is a string");
    } else {
        message.method = body["method"].get<std::string>();
    }
    return message;
}

}  // namespace

Inbox::Inbox(std::streambuf& input) : reader_([this, &input] { read_all(input); }) {}

std::optional<Message> Inbox::take(std::chrono::milliseconds timeout) {
    std::unique_lock lock(mutex_);
    if (!has_message_.wait_for(lock, timeout, [&] { return !messages_.empty(); }))
        return std::nullopt;
    std::optional<Message> message = std::move(messages_.front());
    messages_.pop_front();
    if (message->is_edit()) --waiting_edits_;
    return message;
}

void Inbox::read_all(std::streambuf& input) {
    FrameReader frames(input);
    while (true) {
        try {
            const auto body = frames.next();
            if (!body) break;
            auto message = read_message(parse_body(*body));
            if (!message) continue;
            if (message->is_exit()) break;
            add(std::move(*message));
        } catch (const Failure& failure) {
            add({.failure = failure});
        } catch (const std::ios_base::failure&) {
            break;
        }
    }
    add({.method = "exit"});
}

void Inbox::add(Message message) {
    if (!message.id.is_null()) {
        std::erase_if(open_requests_, [](const auto& request) { return request.second.expired(); });
        message.is_cancelled = std::make_shared<std::atomic<bool>>(false);
        open_requests_[message.id] = message.is_cancelled;
    } else if (message.method == "$/cancelRequest") {
        return cancel(message.params);
    }
    const std::lock_guard lock(mutex_);
    if (message.is_edit()) ++waiting_edits_;
    messages_.push_back(std::move(message));
    has_message_.notify_one();
}

void Inbox::cancel(const Json& params) {
    if (!params.contains("id") || !is_id(params["id"])) return;
    const auto request = open_requests_.find(params["id"]);
    if (request == open_requests_.end()) return;
    if (const auto is_cancelled = request->second.lock()) *is_cancelled = true;
}

}  // namespace plyx::detail::lsp
