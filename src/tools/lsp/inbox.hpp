// The client's messages. A thread reads ahead, so that a later message can stop the work on an
// earlier one.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <streambuf>
#include <string>
#include <thread>

#include "tools/lsp/failure.hpp"

namespace plyx::detail::lsp {

using Json = nlohmann::json;

struct Message {
    Json id;  // null for a notification
    std::string method;
    Json params;
    std::optional<Failure> failure;                   // set if the message is malformed
    std::shared_ptr<std::atomic<bool>> is_cancelled;  // set if it is a request

    bool is_exit() const { return !failure && id.is_null() && method == "exit"; }
    bool is_edit() const { return !failure && method == "textDocument/didChange"; }
};

class Inbox {
public:
    explicit Inbox(std::streambuf& input);
    // Waits for the last message, which is `exit`; the end of the input counts as that.
    ~Inbox() { reader_.join(); }

    // Returns the next message, or none if no message comes in that time.
    std::optional<Message> take(std::chrono::milliseconds timeout);
    bool has_edit() const { return waiting_edits_ != 0; }

private:
    void read_all(std::streambuf& input);
    void add(Message message);
    void cancel(const Json& params);

    std::mutex mutex_;
    std::condition_variable has_message_;
    std::deque<Message> messages_;
    std::atomic<std::size_t> waiting_edits_ = 0;
    std::map<Json, std::weak_ptr<std::atomic<bool>>> open_requests_;  // only the reader uses it
    std::thread reader_;
};

}  // namespace plyx::detail::lsp
