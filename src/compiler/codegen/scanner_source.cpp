#include "compiler/codegen/scanner_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <random>
#include <span>
#include <tuple>
#include <utility>

#include "plyx/detail/generated_moves.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t vector_size = sizeof(Bytes);
// A token with more states than this is scanned on the table.
constexpr std::size_t max_function_states = 150;
// A token function checks its limit only in cycles, and after this many steps without a check.
constexpr std::size_t max_unchecked_steps = GeneratedParser::margin - 2 * vector_size;

std::uint64_t word_of(std::string text) {
    text.resize(word_size);
    return load_word(text.data());
}

// The runs of a set, with its bytes taken as signed numbers.
std::vector<std::pair<int, int>> signed_ranges(const ByteSet& bytes) {
    std::vector<std::pair<int, int>> ranges;
    for (int byte = -128; byte < 128; ++byte) {
        if (!bytes[static_cast<unsigned char>(byte)]) continue;
        if (ranges.empty() || ranges.back().second != byte - 1) ranges.emplace_back(byte, byte);
        ranges.back().second = byte;
    }
    return ranges;
}

// A function that counts the next bytes which are in a set, up to `most` of them.
struct RunCounter {
    ByteSet bytes;
    std::string function;
    std::size_t most = vector_size;
};

// A set with many ranges loses its shortest. The bytes of those take an ordinary transition.
RunCounter run_counter_for(ByteSet wanted) {
    constexpr std::size_t max_ranges = 6;
    const auto size_of = [](std::pair<int, int> range) { return range.second - range.first; };
    while (std::min(signed_ranges(wanted).size(), signed_ranges(~wanted).size()) > max_ranges) {
        const auto [first, last] = std::ranges::min(signed_ranges(wanted), {}, size_of);
        for (int byte = first; byte <= last; ++byte)
            wanted[static_cast<unsigned char>(byte)] = false;
    }
    const auto cost = [](const ByteSet& bytes) {
        std::size_t operations = 0;
        for (const auto& [first, last] : signed_ranges(bytes))
            operations += first == last || first == -128 || last == 127 ? 2 : 3;
        return operations;
    };
    const bool counts_inside = cost(wanted) <= cost(~wanted);
    std::string function = fmt::format("count_run<{}", counts_inside);
    for (const auto& [first, last] : signed_ranges(counts_inside ? wanted : ~wanted))
        function += fmt::format(", ByteRangeTest<{}, {}>", first, last);
    return {wanted, function + '>'};
}

// A loop over a few neighbouring bytes, as digits are, mostly ends soon.
RunCounter loop_counter_for(const ByteSet& loop) {
    constexpr std::size_t max_short_loop = 10;
    const auto ranges = signed_ranges(loop);
    const auto [first, last] = ranges.front();
    if (ranges.size() > 1 || first < 0 || loop.count() > max_short_loop)
        return run_counter_for(loop);
    return {loop, fmt::format("count_short_run<{}, {}>", first, last), word_size};
}

// Maps each word to a cell of its own, by `word * factor >> (64 - bits)`.
struct PerfectHash {
    std::uint64_t factor = 1;
    int bits = 1;

    std::size_t cell(std::uint64_t word) const { return word * factor >> (64 - bits); }
};

PerfectHash find_perfect_hash(const std::map<std::uint64_t, std::uint32_t>& words) {
    constexpr int tries_for_each_size = 2'000;
    std::mt19937_64 random(1);
    PerfectHash hash{.bits = static_cast<int>(std::bit_width(words.size())) + 1};
    for (int tries = 1;; ++tries) {
        hash.factor = random() | 1;
        std::vector<bool> is_taken(std::size_t{1} << hash.bits);
        const auto takes_cell = [&](const auto& word) {
            const bool is_free = !is_taken[hash.cell(word.first)];
            is_taken[hash.cell(word.first)] = true;
            return is_free;
        };
        if (std::ranges::all_of(words, takes_cell)) return hash;
        if (tries % tries_for_each_size == 0) ++hash.bits;
    }
}

}  // namespace

std::string switch_source(const std::string& subject, const SwitchCases& cases,
                          const std::string& otherwise) {
    std::string arms;
    for (const auto& [code, values] : cases) {
        if (code == otherwise) continue;
        for (const std::uint32_t value : values) arms += fmt::format("case {}: ", value);
        arms += fmt::format("{{ {} }} ", code);
    }
    if (arms.empty()) return otherwise;
    return fmt::format("switch ({}) {{ {}default: {{ {} }} }}", subject, arms, otherwise);
}

// Eight sets share one table of 256 bytes.
std::string ScannerSource::is_in(const ByteSet& bytes, const std::string& byte) {
    if (bytes.count() == 1 || bytes.count() == bytes.size() - 1) {
        const bool is_member = bytes.count() == 1;
        std::size_t only = 0;
        while (bytes[only] != is_member) ++only;
        return fmt::format("({} {} {})", byte, is_member ? "==" : "!=", only);
    }
    const auto index = static_cast<std::size_t>(std::ranges::find(sets_, bytes) - sets_.begin());
    if (index == sets_.size()) sets_.push_back(bytes);
    return fmt::format("((sets[{}][{}] & {}) != 0)", index / 8, byte, 1 << index % 8);
}

std::string ScannerSource::starts_with(const std::string& text) {
    if (text.size() == 2)
        return fmt::format("m.byte(1) == {}", static_cast<unsigned char>(text[1]));
    return fmt::format("m.starts_with({:#x}, {})", word_of(text), text.size());
}

std::string ScannerSource::scan(std::size_t byte) {
    if (!tokens_.of(byte)->is_word) return scan(byte, "frame.fast_path", "m.text", "m.at");
    uses_words_ = true;
    return "scan_word(m)";
}

std::string ScannerSource::scan(std::size_t byte, const std::string& fast_path,
                                const std::string& text, const std::string& at) {
    const std::optional<std::uint32_t> first = tokens_.first_state(byte);
    if (first && !token_functions_.contains(*first))
        token_functions_[*first] = token_function(states_from(*first));
    if (!first || token_functions_[*first].empty())
        return fmt::format("scan_on_table({}, {})", fast_path, at);
    return fmt::format("scan_{}({}, {} + 1, limit)", *first, text, at);
}

// Lists in breadth-first order the states that a scan can come to, but stops once they are too
// many. It leaves out a state that only leads to itself and decides nothing.
std::vector<std::uint32_t> ScannerSource::states_from(std::uint32_t first) const {
    const auto is_dead_end = [&](std::uint32_t state) {
        return tokens_.outcome_of(state) == TokenMatch::undecided &&
               (tokens_.loop_of(state) | tokens_.ends_of(state)).set(0).all();
    };
    std::vector<std::uint32_t> states{first};
    std::set<std::uint32_t> seen{first};
    for (std::size_t i = 0; i < states.size() && states.size() <= max_function_states; ++i) {
        for (std::size_t byte = 1; byte < 256; ++byte) {
            const std::optional<std::uint32_t> after = tokens_.next(states[i], byte);
            if (after && seen.insert(*after).second && !is_dead_end(*after))
                states.push_back(*after);
        }
    }
    return states;
}

// Each cycle has a transition to a state that is no later in the list, and that state checks.
std::set<std::uint32_t> ScannerSource::states_that_check_limit(
    const std::vector<std::uint32_t>& states) const {
    std::set<std::uint32_t> checking;
    std::set<std::uint32_t> passed;
    std::map<std::uint32_t, std::size_t> steps_since_check;
    for (const std::uint32_t from : states) {
        passed.insert(from);
        std::size_t steps = steps_since_check[from] + 1;
        if (steps > max_unchecked_steps) {
            checking.insert(from);
            steps = 1;
        }
        for (std::size_t byte = 1; byte < 256; ++byte) {
            const std::optional<std::uint32_t> to = tokens_.next(from, byte);
            if (to && passed.contains(*to)) checking.insert(*to);
            if (to) steps_since_check[*to] = std::max(steps_since_check[*to], steps);
        }
    }
    return checking;
}

std::string ScannerSource::token_function(const std::vector<std::uint32_t>& states) {
    if (states.size() > max_function_states) return "";
    const std::set<std::uint32_t> checking = states_that_check_limit(states);
    std::string body;
    for (const std::uint32_t state : states) {
        body +=
            fmt::format("state_{}: {}{}\n", state,
                        checking.contains(state)
                            ? "if (at >= limit) [[unlikely]] return {TokenMatch::undecided, at}; "
                            : "",
                        state_source(state, states));
    }
    return fmt::format(
        "PLYX_GENERATED_FUNCTION [[maybe_unused, gnu::{0}]] inline Scanned "
        "scan_{1}([[maybe_unused]] const char* text, "
        "std::size_t at, [[maybe_unused]] std::size_t limit) {{\ngoto state_{1};\n{2}}}\n",
        states.size() == 1 ? "always_inline" : "noinline", states[0], body);
}

std::string ScannerSource::state_source(std::uint32_t state,
                                        const std::vector<std::uint32_t>& states) {
    const auto finish_with = [](std::uint32_t outcome) {
        return fmt::format("return {{{}, at}};", outcome);
    };
    const std::string finish = finish_with(tokens_.outcome_of(state));
    const std::string give_up = finish_with(TokenMatch::undecided);
    std::string code;
    ByteSet skipped;
    if (const ByteSet loop = tokens_.loop_of(state); loop.count() > 1) {
        const RunCounter counter = loop_counter_for(loop);
        skipped = counter.bytes;
        code = fmt::format(
            "{{ const std::size_t run = {0}(text + at); "
            "if (run == {1}) {{ at += {1}; goto state_{2}; }} at += run; }} ",
            counter.function, counter.most, state);
    }

    std::map<std::string, ByteSet> steps;
    steps[give_up][0] = true;
    for (std::size_t byte = 1; byte < 256; ++byte) {
        if (skipped[byte]) continue;
        const std::optional<std::uint32_t> after = tokens_.next(state, byte);
        const bool goes_on = after && std::ranges::count(states, *after) != 0;
        steps[goes_on ? fmt::format("++at; goto state_{};", *after)
              : after ? give_up
                      : finish][byte] = true;
    }
    // The likeliest step is tested first. That is the end of the token, and then a single byte such
    // as a closing quote. Bytes beyond ASCII and errors come last.
    std::vector<std::pair<std::string, ByteSet>> ordered(steps.begin(), steps.end());
    std::ranges::sort(ordered, {}, [&](const auto& step) {
        std::size_t least = 0;
        while (!step.second[least]) ++least;
        return std::tuple(step.first == give_up, step.first != finish, least >= 0x80,
                          (step.second.count() == 1) == (least >= 0x80), least);
    });
    for (const auto& [step, bytes] : std::span(ordered).first(ordered.size() - 1))
        code += fmt::format("if {} {{ {} }} ", is_in(bytes, "byte_at(text, at)"), step);
    return code + ordered.back().first;
}

std::string ScannerSource::word_function() {
    const Words& words = tokens_.words();
    // Only the start of a long keyword is hashed. A longer word that has that start goes to the
    // table.
    std::map<std::uint64_t, std::uint32_t> starts;
    for (const auto& [text, outcome] : words.keywords)
        starts.emplace(word_of(text), text.size() > word_size ? words.name : outcome);
    const PerfectHash hash = find_perfect_hash(starts);
    std::vector<std::uint64_t> texts(std::size_t{1} << hash.bits);
    std::vector<std::uint32_t> outcomes(texts.size(), words.name);
    for (const auto& [start, outcome] : starts) {
        texts[hash.cell(start)] = start;
        outcomes[hash.cell(start)] = outcome;
    }
    std::vector<std::uint64_t> masks(vector_size + 2, ~std::uint64_t{0});
    for (std::size_t size = 0; size < word_size; ++size)
        masks[size] = (std::uint64_t{1} << 8 * size) - 1;

    return fmt::format(R"(constexpr std::uint64_t keyword_texts[] = {{{:#x}}};
constexpr std::uint32_t keyword_outcomes[] = {{{}}};
constexpr std::uint64_t word_masks[] = {{{:#x}}};
[[maybe_unused, gnu::always_inline]] inline Scanned scan_word(const GeneratedMoves& m) {{
const std::size_t size = 1 + {}(m.text + m.at + 1);
const std::uint64_t word = load_word(m.text + m.at) & word_masks[size];
const auto cell = static_cast<std::size_t>(word * {:#x} >> {});
const bool is_keyword = keyword_texts[cell] == word;
if (!{} || (is_keyword && size > {})) [[unlikely]] return scan_on_table(m.frame.fast_path, m.at);
return {{is_keyword ? keyword_outcomes[cell] : {}, m.at + size}};
}}
)",
                       fmt::join(texts, ", "), fmt::join(outcomes, ", "), fmt::join(masks, ", "),
                       run_counter_for(words.bytes).function, hash.factor, 64 - hash.bits,
                       is_in(words.ends, "m.byte(size)"), word_size, words.name);
}

// One space is skipped in line, and anything more by a call.
std::string ScannerSource::skip(const std::string& otherwise) {
    std::string code = "if (m.at >= limit) [[unlikely]] " + otherwise;
    if (tokens_.blanks()[' ']) code += " m.skip_one_space();";
    const ByteSet dropped = tokens_.blanks() | tokens_.comment_starts();
    if (dropped.none()) return code;
    return code + fmt::format(
                      " if {} {{ token.end = skip_dropped(frame.fast_path, m.text, m.at, limit); "
                      "if (token.end >= limit) [[unlikely]] {} m.at = token.end; }}",
                      is_in(dropped, "m.byte()"), otherwise);
}

// The function returns where the next token starts, or the limit if it cannot tell.
std::string ScannerSource::skip_function() {
    std::string blanks;
    if (tokens_.blanks().any()) {
        blanks = fmt::format("at += {}(text + at); if {} {{ ++at; continue; }}",
                             run_counter_for(tokens_.blanks()).function,
                             is_in(tokens_.blanks(), "byte_at(text, at)"));
    }
    SwitchCases comments;
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        if (tokens_.comment_starts()[byte])
            comments[fmt::format("token = {}; break;", scan(byte, "fast_path", "text", "at"))]
                .push_back(byte);
    }
    return fmt::format(
        R"(PLYX_GENERATED_FUNCTION [[maybe_unused, gnu::noinline]] inline std::size_t skip_dropped([[maybe_unused]] const FastPath& fast_path, [[maybe_unused]] const char* text, std::size_t at, std::size_t limit) {{
while (at < limit) {{
Scanned token{{}};
{}
{}
if (token.outcome != TokenMatch::dropped) return token.outcome == TokenMatch::undecided ? limit : at;
at = token.end;
}}
return limit;
}}
)",
        blanks, switch_source("byte_at(text, at)", comments, "return at;"));
}

std::string ScannerSource::set_tables() const {
    std::string tables;
    for (std::size_t first = 0; first < sets_.size(); first += 8) {
        std::array<unsigned, 256> bits{};
        for (std::size_t i = first; i < std::min(first + 8, sets_.size()); ++i) {
            for (std::size_t byte = 0; byte < bits.size(); ++byte)
                bits[byte] |= sets_[i][byte] ? 1U << (i - first) : 0;
        }
        tables += fmt::format("{{{}}},\n", fmt::join(bits, ","));
    }
    return tables.empty()
               ? ""
               : fmt::format("[[maybe_unused]] constexpr unsigned char sets[][256] = {{\n{}}};\n",
                             tables);
}

std::string ScannerSource::definitions() {
    // These two may add token functions and sets, which must be defined before them.
    std::string callers = skip_function();
    if (uses_words_) callers += word_function();
    std::string functions;
    for (const auto& [first, source] : token_functions_) functions += source;
    return set_tables() + functions + callers;
}

}  // namespace plyx::detail
