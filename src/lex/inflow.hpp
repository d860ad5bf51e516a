// Puts a stream's bytes before its tokenizer: those that are offered, or those of a std::istream.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string_view>

#include "input/window.hpp"
#include "lex/tokenizer.hpp"
#include "text/chunk_reader.hpp"

namespace plyx::detail {

class Inflow {
public:
    // Adds what the reader of the tokens needs of the text so far.
    using AddNeeds = std::function<void(TextNeeds&)>;

    // Makes the run one over a stream. Both must outlive it.
    Inflow(Run& run, Tokenizer& tokenizer, AddNeeds add_needs = {});
    Inflow(const Inflow&) = delete;
    Inflow& operator=(const Inflow&) = delete;

    // For a reader that may look at any of the text, which is then no longer than a whole one.
    void keep_all() { keeps_all_ = true; }

    // Either must be valid until it is used up, or another is given.
    void offer(std::string_view bytes) { offered_ = bytes; }
    void read_from(std::istream& in) { reader_.emplace(in, run_.input().name()); }

    // For when the tokenizer has no token yet. Takes bytes until it may have one, and says if so.
    bool feed();
    // The input has ended.
    void close();
    // For after a run has ended: takes only what the excerpts of its errors still lack.
    void finish_excerpts();

private:
    // False if there are no bytes at hand. A callback that runs may hold views from `viewed_from`.
    bool take_some(std::optional<std::size_t> viewed_from = {});
    TextNeeds find_needs(std::optional<std::size_t> viewed_from);

    Run& run_;
    Tokenizer& tokenizer_;
    AddNeeds add_needs_;
    Window window_;
    bool keeps_all_ = false;
    bool has_ended_ = false;
    std::string_view offered_;
    std::optional<ChunkReader> reader_;
};

}  // namespace plyx::detail
