// A lexer written by hand, as state functions that each return the next. It runs in a thread.
#pragma once

#include <plyx/span.hpp>
#include <string_view>
#include <thread>

#include "bounded_queue.hpp"

struct Item {
    const char* terminal;  // null for an error
    plyx::Span span;
    const char* error = nullptr;
};

class HandLexer {
public:
    explicit HandLexer(std::string_view text);
    // Ends the thread, whether or not all items were taken.
    ~HandLexer() { items_.close(); }

    std::optional<Item> next() { return items_.take(); }

private:
    struct State {
        State (HandLexer::*run)() = nullptr;
    };

    State between_tokens();
    State name();
    State number();
    State string();

    void skip(std::string_view characters);
    State emit(const char* terminal, const char* error = nullptr);

    std::string_view text_;
    std::size_t start_ = 0;
    std::size_t offset_ = 0;
    BoundedQueue<Item> items_;
    std::jthread thread_;
};
