// A queue between one thread that puts and one that takes. Either can close it.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

template <class T>
class BoundedQueue {
public:
    // Waits for room. False once the queue is closed.
    bool put(T item) {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || items_.size() < capacity; });
        if (is_closed_) return false;
        items_.push_back(std::move(item));
        changed_.notify_all();
        return true;
    }

    // Waits for an item. Nothing once the queue is closed and empty.
    std::optional<T> take() {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return is_closed_ || !items_.empty(); });
        if (items_.empty()) return std::nullopt;
        T item = std::move(items_.front());
        items_.pop_front();
        changed_.notify_all();
        return item;
    }

    void close() {
        const std::lock_guard lock(mutex_);
        is_closed_ = true;
        changed_.notify_all();
    }

private:
    static constexpr std::size_t capacity = 64;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::deque<T> items_;
    bool is_closed_ = false;
};
