#include "plyx/stream.hpp"

#include <stdexcept>

#include "api/streaming.hpp"

namespace plyx::detail {

StreamBase::StreamBase(std::shared_ptr<const CompiledGrammar> compiled, std::string name,
                       const Options& options)
    : state_(std::make_unique<Streaming>(std::move(compiled), std::move(name), options)) {}

StreamBase::StreamBase(StreamBase&&) noexcept = default;
StreamBase& StreamBase::operator=(StreamBase&&) noexcept = default;
StreamBase::~StreamBase() = default;

Streaming& StreamBase::unfinished() const {
    if (!state_) throw std::logic_error("plyx: this parse is finished already");
    if (state_->is_running()) throw std::logic_error("plyx: an action cannot feed its own stream");
    return *state_;
}

bool StreamBase::write(std::string_view bytes) {
    return unfinished().write(bytes);
}

void StreamBase::write_all(std::istream& in, bool is_verbatim) {
    unfinished().write_all(in, is_verbatim);
}

const std::vector<Diagnostic>& StreamBase::diagnostics() const {
    static const std::vector<Diagnostic> none;
    return state_ ? state_->diagnostics() : none;
}

// The text is freed here, so that a sanitizer sees any later use of it.
void StreamBase::finish_into(ResultBase& result) {
    unfinished().finish(result);
    state_.reset();
}

}  // namespace plyx::detail
