#include "lsp/inbox.hpp"

#include <ios>
#include <utility>

#include "lsp/framing.hpp"

namespace plyx::detail::lsp {
namespace {

bool is_id(const Json& value) {
    return value.is_number() || value.is_string();
}

Json parse_body(const std::string& body) {
    try {
        return Json::parse(body);
    } catch (const Json::exception& error) {
        // Its message quotes the last token, which may be most of the body.
        throw Failure(Failure::parse_error, std::string(error.what()).substr(0, 300));
    }
}

// None for a response: the server's few requests need no answer. The values are moved, since a
// copy would recurse on their depth.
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

std::optional<Message> Inbox::take(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!has_message_.wait_for(lock, patience, [&] { return !messages_.empty(); }))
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
