#include "lsp/server.hpp"

#include <chrono>
#include <functional>
#include <iostream>
#include <utility>

#include "lsp/documents.hpp"
#include "lsp/framing.hpp"
#include "lsp/inbox.hpp"
#include "lsp/initialize.hpp"
#include "lsp/requests.hpp"
#include "platform/private_output.hpp"
#include "text/cancel.hpp"
#include "text/escape.hpp"

namespace plyx::detail::lsp {
namespace {

constexpr std::chrono::milliseconds time_between_news{250};

// Nothing that goes wrong with one message ends the server.
template <class Work>
std::optional<Failure> failure_of(const Work& work) {
    try {
        work();
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure;
    } catch (const Cancelled&) {
        return Failure(Failure::request_cancelled, "cancelled");
    } catch (const Json::exception& error) {
        return Failure(Failure::invalid_params, error.what());
    } catch (const std::exception& error) {
        return Failure(Failure::internal_error, error.what());
    } catch (...) {
        return Failure(Failure::internal_error, "an exception that is no std::exception");
    }
}

class Server {
public:
    using Write = std::function<void(const std::string& bytes)>;

    Server(Service& service, const std::string& name, std::streambuf& input, Write write)
        : service_(service), name_(name), write_(std::move(write)), inbox_(input) {}

    int run() {
        while (true) {
            const std::optional<Message> message = inbox_.take(time_between_news);
            if (message && message->is_exit()) return is_shut_down_ ? 0 : 1;
            if (is_serving()) showing_failure([&] { take_news(); });
            if (message) handle(*message);
            if (is_serving()) publish_diagnostics();
        }
    }

private:
    bool is_serving() const { return client_ && !is_shut_down_; }

    void handle(const Message& message) {
        if (message.id.is_null() && !message.failure) {
            if (is_serving()) showing_failure([&] { take_notification(message); });
            return;
        }
        Json response = {{"id", message.id}};
        const auto failure = message.failure
                                 ? message.failure
                                 : failure_of([&] { response["result"] = answer(message); });
        if (failure) response["error"] = {{"code", failure->code}, {"message", failure->what()}};
        send(std::move(response));
    }

    Json answer(const Message& message) {
        if (is_shut_down_) throw Failure(Failure::invalid_request, "the server has shut down");
        if (message.method == "initialize") return initialize(message.params);
        if (!client_) throw Failure(Failure::not_initialized, "`initialize` comes first");
        if (message.method == "shutdown") {
            is_shut_down_ = true;
            return nullptr;
        }
        const Answer answer_to = answer_for(message.method, service_);
        if (answer_to == nullptr) {
            throw Failure(Failure::method_not_found,
                          "there is no method " + short_repr(message.method));
        }
        const Query query{documents_.named_by(message.params), documents_.workspace,
                          [&] { return message.is_cancelled->load(); }};
        stop_if_cancelled(query.cancel);
        return answer_to({service_, query, message.params, name_, client_->nests_symbols,
                          [&]() -> const std::vector<Diagnostic>& { return diagnose(query); }});
    }

    Json initialize(const Json& params) {
        if (client_) throw Failure(Failure::invalid_request, "`initialize` comes only once");
        client_.emplace(params);
        documents_.workspace = {.encoding = client_->encoding, .folders = client_->folders};
        return initialize_result(*client_, service_, name_);
    }

    // The protocol has a server ignore those that it does not know.
    void take_notification(const Message& message) {
        if (message.method == "textDocument/didOpen") {
            documents_.open(message.params);
        } else if (message.is_edit()) {
            documents_.change(message.params);
        } else if (message.method == "textDocument/didClose") {
            publish(*documents_.close(message.params), {});
        } else {
            return;
        }
        if (service_.links_documents()) documents_.forget_diagnostics();
    }

    void take_news() {
        const std::optional<News> news = service_.news(documents_.workspace);
        if (!news) return;
        documents_.forget_diagnostics();
        if (!news->error.empty()) show_error(news->error);
        for (const auto& [text, diagnostics] : news->files) publish(*text, diagnostics);
        if (client_->refreshes_colours && !documents_.states.empty())
            send({{"id", ++request_count_}, {"method", "workspace/semanticTokens/refresh"}});
    }

    const std::vector<Diagnostic>& diagnose(const Query& query) {
        auto& known = documents_.states[query.text->uri()].diagnostics;
        if (!known) known = service_.diagnose(query);
        return *known;
    }

    // A waiting edit would outdate them, so they give way to it.
    void publish_diagnostics() {
        const Cancel is_outdated = [&] { return inbox_.has_edit(); };
        for (auto& document : documents_.states) {
            OpenDocuments::State& state = document.second;
            if (state.is_published || is_outdated()) continue;
            const Query query{documents_.workspace.open[document.first], documents_.workspace,
                              is_outdated};
            const auto failure =
                failure_of([&] { publish(*query.text, diagnose(query), state.version); });
            state.is_published = !failure || failure->code != Failure::request_cancelled;
            if (failure && state.is_published) {
                show_error(failure->what());
                publish(*query.text, {}, state.version);
            }
        }
    }

    void publish(const Text& text, const std::vector<Diagnostic>& diagnostics,
                 std::optional<std::int64_t> version = {}) {
        Json params = {{"uri", text.uri()}, {"diagnostics", Json::array()}};
        if (version) params["version"] = *version;
        for (const Diagnostic& diagnostic : diagnostics)
            params["diagnostics"].push_back(diagnostic_json(text, diagnostic, name_));
        send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
    }

    // For what has no response that could carry its error.
    template <class Work>
    void showing_failure(const Work& work) {
        if (const auto failure = failure_of(work)) show_error(failure->what());
    }

    void show_error(const std::string& message) {
        send({{"method", "window/showMessage"}, {"params", {{"type", 1}, {"message", message}}}});
    }

    void send(Json message) {
        message["jsonrpc"] = "2.0";
        write_(framed(message.dump(-1, ' ', false, Json::error_handler_t::replace)));
    }

    Service& service_;
    const std::string& name_;
    Write write_;
    std::optional<Client> client_;
    bool is_shut_down_ = false;
    std::size_t request_count_ = 0;
    OpenDocuments documents_;
    Inbox inbox_;
};

}  // namespace

int run_server(Service& service, const std::string& name, std::istream* input,
               std::ostream* output) {
    std::streambuf& messages = *(input != nullptr ? *input : std::cin).rdbuf();
    if (output != nullptr) {
        const auto write = [&](const std::string& bytes) { *output << bytes << std::flush; };
        return Server(service, name, messages, write).run();
    }
    PrivateOutput standard;
    const auto write = [&](const std::string& bytes) { standard.write(bytes); };
    return Server(service, name, messages, write).run();
}

}  // namespace plyx::detail::lsp
