#include "model/tables/encoding.hpp"

#include <limits>

namespace plyx::detail {

std::uint64_t Decoder::long_number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && next_ != end_; shift += 7) {
        const auto byte = static_cast<unsigned char>(*next_++);
        value |= std::uint64_t{byte & 0x7FU} << shift;
        if (byte < 0x80) return value;
    }
    throw Malformed();
}

std::size_t Decoder::size() {
    const std::uint64_t count = number();
    if (count > static_cast<std::size_t>(end_ - next_)) throw Malformed();
    return static_cast<std::size_t>(count);
}

std::uint32_t Decoder::index() {
    const std::uint64_t value = number();
    if (value > std::numeric_limits<std::uint32_t>::max()) throw Malformed();
    return static_cast<std::uint32_t>(value);
}

void Decoder::read(SymbolId& symbol) {
    if (number() != 0) {
        TerminalId terminal;
        read(terminal);
        symbol = terminal;
    } else {
        NonterminalId nonterminal;
        read(nonterminal);
        symbol = nonterminal;
    }
}

void Decoder::read(std::string_view& text) {
    const std::size_t count = size();
    text = {next_, count};
    next_ += count;
}

void Decoder::read(std::string& text) {
    std::string_view view;
    read(view);
    text = view;
}

void Decoder::read(std::vector<bool>& values) {
    values.resize(size());
    for (auto&& value : values) value = number() != 0;
}

}  // namespace plyx::detail
