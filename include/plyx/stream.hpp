// A parse to which the caller writes the text, in pieces of any size.
#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "plyx/options.hpp"
#include "plyx/result.hpp"

namespace plyx {

namespace detail {

struct CompiledGrammar;
class Streaming;

// The part of a Stream that does not depend on the result's type.
class StreamBase {
public:
    StreamBase(StreamBase&&) noexcept;
    StreamBase& operator=(StreamBase&&) noexcept;
    ~StreamBase();

    // Copies the bytes as they are, and parses as far as they allow. Returns false once an error
    // has ended the parse.
    bool write(std::string_view bytes);
    // The errors so far, in the order in which they were found. `finish` takes them away.
    const std::vector<Diagnostic>& diagnostics() const;

protected:
    StreamBase(std::shared_ptr<const CompiledGrammar> compiled, std::string name,
               const Options& options);
    void write_all(std::istream& in, bool is_verbatim);
    void finish_into(ResultBase& result);

private:
    Streaming& unfinished() const;

    std::unique_ptr<Streaming> state_;
};

}  // namespace detail

// Made by `Parser::stream`. It keeps its parser alive, and serves one parse.
template <class T>
class Stream : public detail::StreamBase {
public:
    // Ends the input.
    Result<T> finish() {
        Result<T> result;
        finish_into(result);
        return result;
    }

private:
    friend class Parser<T>;
    Stream(std::shared_ptr<const detail::CompiledGrammar> compiled, std::string name,
           const Options& options)
        : StreamBase(std::move(compiled), std::move(name), options) {}
};

}  // namespace plyx
