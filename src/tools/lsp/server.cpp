#include "tools/lsp/server.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "support/platform/private_output.hpp"
#include "support/text/cancel.hpp"
#include "support/text/escape.hpp"
#include "tools/lsp/framing.hpp"
#include "tools/lsp/inbox.hpp"
#include "tools/lsp/requests.hpp"

namespace plyx::detail::lsp {
namespace {

constexpr std::chrono::milliseconds poll_interval{250};

// Runs `work`, and turns what it throws into a Failure, so that no single message ends the server.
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
            const std::optional<Message> message = inbox_.take(poll_interval);
            if (message && message->is_exit()) return is_shut_down_ ? 0 : 1;
            if (is_serving()) showing_failure([&] { poll_disk(); });
            if (message) handle(*message);
            if (is_serving()) check_documents();
        }
    }

private:
    // What the server keeps for an open document, beside its text.
    struct Document {
        std::optional<std::int64_t> version = {};
        std::optional<std::vector<Diagnostic>> diagnostics = {};  // once they are known
        bool is_published = false;
    };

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
        const Handler handler = handler_for(message.method, service_);
        if (handler == nullptr) {
            throw Failure(Failure::method_not_found,
                          "there is no method " + short_repr(message.method));
        }
        const std::string& uri = uri_in(message.params);
        const Query query{workspace_.text_at_uri(uri), workspace_,
                          [&] { return message.is_cancelled->load(); }};
        if (!query.text) {
            throw Failure(Failure::invalid_params,
                          "this document is not open, and cannot be read: " + uri);
        }
        stop_if_cancelled(query.cancel);
        return handler(
            {service_, *client_, name_, query, message.params, [&] { return diagnose(query); }});
    }

    Json initialize(const Json& params) {
        if (client_) throw Failure(Failure::invalid_request, "`initialize` comes only once");
        client_.emplace(params);
        workspace_ = {.encoding = client_->encoding, .folders = client_->folders};
        return {{"capabilities", server_capabilities(service_, *client_)},
                {"serverInfo", {{"name", name_}}}};
    }

    // The protocol has a server ignore the notifications that it does not know.
    void take_notification(const Message& message) {
        const Json& params = message.params;
        if (message.method == "textDocument/didOpen") {
            set_text(params, params.at("textDocument").at("text").get<std::string>());
        } else if (message.is_edit()) {
            set_text(params, edited(open_text(params), params.at("contentChanges")));
        } else if (message.method == "textDocument/didClose") {
            const std::string uri = open_text(params).uri();
            forget_diagnostics_that_depend_on(open_text(params));
            workspace_.open.erase(uri);
            documents_.erase(uri);
            publish(uri, nullptr, {});
        }
    }

    static const std::string& uri_in(const Json& params) {
        return params.at("textDocument").at("uri").get_ref<const std::string&>();
    }

    const Text& open_text(const Json& params) const {
        const auto found = workspace_.open.find(uri_in(params));
        if (found != workspace_.open.end()) return *found->second;
        throw Failure(Failure::invalid_params, "this document is not open: " + uri_in(params));
    }

    std::string edited(const Text& before, const Json& changes) const {
        std::string written(before.written());
        for (const Json& change : changes.get_ref<const Json::array_t&>()) {
            const auto& text = change.at("text").get_ref<const std::string&>();
            if (const auto range = change.find("range");
                range != change.end() && !range->is_null()) {
                replace_range(written, read_point(range->at("start")), read_point(range->at("end")),
                              text, workspace_.encoding);
            } else {
                written = text;
            }
        }
        return written;
    }

    void set_text(const Json& params, std::string written) {
        const std::string& uri = uri_in(params);
        workspace_.open[uri] =
            std::make_shared<const Text>(uri, std::move(written), workspace_.encoding);
        Document& document = documents_[uri] = Document();
        const Json& named = params.at("textDocument");
        if (named.contains("version") && named["version"].is_number_integer())
            document.version = named["version"].get<std::int64_t>();
        forget_diagnostics_that_depend_on(*workspace_.open[uri]);
    }

    void poll_disk() {
        const std::optional<DiskChange> change = service_.poll_disk();
        if (!change) return;
        forget_diagnostics();
        if (!change->error.empty()) show_error(change->error);
        publish("", nullptr, change->diagnostics);
        if (client_->refreshes_semantic_tokens && !documents_.empty())
            send({{"id", ++request_count_}, {"method", "workspace/semanticTokens/refresh"}});
    }

    void forget_diagnostics() {
        for (auto& [uri, document] : documents_) document = {.version = document.version};
    }

    void forget_diagnostics_that_depend_on(const Text& edited) {
        for (auto& [uri, document] : documents_) {
            if (service_.depends_on(*workspace_.open.at(uri), edited))
                document = {.version = document.version};
        }
    }

    std::vector<Diagnostic> diagnose(const Query& query) {
        const auto open = documents_.find(query.text->uri());
        if (open == documents_.end()) return service_.diagnose(query);
        auto& known = open->second.diagnostics;
        if (!known) known = service_.diagnose(query);
        return *known;
    }

    // Publishes the diagnostics of the documents that have changed. An edit that is waiting would
    // outdate them, so the work stops when one arrives.
    void check_documents() {
        const Cancel is_outdated = [&] { return inbox_.has_edit(); };
        for (auto& entry : documents_) {
            const std::string& uri = entry.first;
            Document& document = entry.second;
            if (document.is_published || is_outdated()) continue;
            const Query query{workspace_.open[uri], workspace_, is_outdated};
            const auto failure = failure_of([&] { publish(uri, query.text, diagnose(query)); });
            document.is_published = !failure || failure->code != Failure::request_cancelled;
            if (failure && document.is_published) {
                show_error(failure->what());
                publish(uri, query.text, {});
            }
        }
    }

    // Replaces all the diagnostics that came from checking `origin`, in whatever file they lie.
    void publish(const std::string& origin, const SharedText& text,
                 const std::vector<Diagnostic>& diagnostics) {
        std::set<std::string> changed;
        for (auto& [uri, by_origin] : shown_) {
            if (by_origin.erase(origin) != 0) changed.insert(uri);
        }
        DiagnosticWriter writer(*client_, name_, workspace_, text);
        for (const Diagnostic& diagnostic : diagnostics) {
            DiagnosticWriter::Written written = writer.write(diagnostic);
            if (!written.text) continue;
            shown_[written.text->uri()][origin].push_back(std::move(written.json));
            changed.insert(written.text->uri());
        }
        changed.erase(origin);
        for (const std::string& uri : changed) {
            // An open document that waits to be checked gets its whole list then.
            const auto open = documents_.find(uri);
            if (open == documents_.end() || open->second.is_published) send_diagnostics(uri);
        }
        if (!origin.empty()) send_diagnostics(origin);
    }

    void send_diagnostics(const std::string& uri) {
        Json all = Json::array();
        for (const auto& [origin, diagnostics] : shown_[uri]) {
            // Two documents that import one file find the same problems in it.
            const auto earlier = static_cast<std::ptrdiff_t>(all.size());
            for (const Json& one : diagnostics) {
                if (std::count(all.begin(), all.begin() + earlier, one) == 0) all.push_back(one);
            }
        }
        if (all.empty()) shown_.erase(uri);
        Json params = {{"uri", uri}, {"diagnostics", std::move(all)}};
        const auto open = documents_.find(uri);
        if (open != documents_.end() && open->second.version)
            params["version"] = *open->second.version;
        send({{"method", "textDocument/publishDiagnostics"}, {"params", std::move(params)}});
    }

    // Runs work that has no response to carry its error, and shows that error to the user instead.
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
    Workspace workspace_;
    std::map<std::string, Document> documents_;  // by URI
    // Checking one document can find problems in other files, and the client keeps one list for
    // each file. So this holds what is shown: by the file's URI, then by that of the document that
    // was checked. The latter is empty for the diagnostics of a DiskChange.
    std::map<std::string, std::map<std::string, std::vector<Json>>> shown_;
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
