#include "value.hpp"

#include <array>
#include <charconv>
#include <ostream>

namespace {

void move_children(Value& parent, std::vector<Value>& to) {
    if (auto* array = std::get_if<Value::Array>(&parent.data)) {
        for (Value& element : *array) to.push_back(std::move(element));
    } else if (auto* object = std::get_if<Value::Object>(&parent.data)) {
        for (Value::Member& member : *object) to.push_back(std::move(member.value));
    }
    parent.data = nullptr;
}

void print_string(std::ostream& out, const std::string& text) {
    constexpr const char* digits = "0123456789abcdef";
    out << '"';
    for (const char byte : text) {
        if (static_cast<unsigned char>(byte) < 0x20) {
            out << "\\u00" << digits[byte / 16] << digits[byte % 16];
        } else {
            out << (byte == '"' || byte == '\\' ? "\\" : "") << byte;
        }
    }
    out << '"';
}

void print_scalar(std::ostream& out, const Value::Data& data) {
    if (const auto* text = std::get_if<std::string>(&data)) {
        print_string(out, *text);
    } else if (const auto* number = std::get_if<double>(&data)) {
        std::array<char, 32> digits{};
        out << std::string(
            digits.data(),
            std::to_chars(digits.data(), digits.data() + digits.size(), *number).ptr);
    } else if (const auto* truth = std::get_if<bool>(&data)) {
        out << (*truth ? "true" : "false");
    } else {
        out << "null";
    }
}

}  // namespace

Value::Value(Data given) : data(std::move(given)) {}
Value::Value(Value&&) noexcept = default;

Value::~Value() {
    std::vector<Value> orphans;
    move_children(*this, orphans);
    while (!orphans.empty()) {
        Value last = std::move(orphans.back());
        orphans.pop_back();
        move_children(last, orphans);
    }
}

std::ostream& operator<<(std::ostream& out, const Value& root) {
    std::vector<std::pair<const Value*, std::size_t>> path{{&root, 0}};
    while (!path.empty()) {
        const Value::Data& data = path.back().first->data;
        const std::size_t index = path.back().second++;
        const auto* array = std::get_if<Value::Array>(&data);
        const auto* object = std::get_if<Value::Object>(&data);
        if (array == nullptr && object == nullptr) {
            print_scalar(out, data);
            path.pop_back();
            continue;
        }
        if (index == 0) out << (array != nullptr ? '[' : '{');
        if (index == (array != nullptr ? array->size() : object->size())) {
            out << (array != nullptr ? ']' : '}');
            path.pop_back();
            continue;
        }
        if (index > 0) out << ',';
        if (object != nullptr) {
            print_string(out, (*object)[index].name);
            out << ':';
        }
        path.emplace_back(array != nullptr ? &(*array)[index] : &(*object)[index].value, 0);
    }
    return out;
}
