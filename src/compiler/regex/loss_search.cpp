#include "compiler/regex/loss_search.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <set>

#include "compiler/regex/code_set.hpp"
#include "support/text/utf8.hpp"

namespace plyx::detail {
namespace {

// Lower is better for an example.
int awkwardness(char32_t character) {
    if (character >= 0x7F || character < ' ') return character == '\n' || character > 0xA0 ? 4 : 5;
    const auto ascii = static_cast<int>(character);
    return std::islower(ascii) != 0 ? 0 : std::isalnum(ascii) != 0 ? 1 : ascii != ' ' ? 2 : 3;
}

// A character of each class that has one, the most readable first.
std::vector<std::pair<char32_t, std::uint32_t>> sample_characters(const Alphabet& alphabet,
                                                                  bool bytes) {
    std::vector<char32_t> characters(0x80);
    std::iota(characters.begin(), characters.end(), 0);
    for (const char32_t start : alphabet.run_starts) {
        if (start >= 0x80 && start <= (bytes ? 0xFF : last_code_point)) characters.push_back(start);
    }
    std::ranges::stable_sort(characters, {}, awkwardness);
    std::vector<std::pair<char32_t, std::uint32_t>> samples;
    std::vector<bool> has_sample(alphabet.size);
    for (const char32_t character : characters) {
        const std::uint32_t its_class = alphabet.class_of(character);
        if (!has_sample[its_class]) samples.emplace_back(character, its_class);
        has_sample[its_class] = true;
    }
    return samples;
}

struct LossVisit {
    std::uint32_t alone;
    std::uint32_t all;
    Loss loss = {};
};

Loss settled(const Dfa& all, const LossVisit& visit, std::uint32_t next) {
    const std::uint32_t accept = all.accept(visit.all, next);
    return accept == Accept::nothing ? visit.loss
                                     : Loss{visit.loss.text, accept, visit.loss.text.size()};
}

}  // namespace

LossSearch::LossSearch(const Alphabet& alphabet, bool bytes)
    : alphabet_(alphabet), bytes_(bytes), samples_(sample_characters(alphabet, bytes)) {}

std::optional<Loss> LossSearch::find(const Dfa& alone, const Dfa& all,
                                     const std::function<bool(const Loss&)>& is_wanted) const {
    std::vector<LossVisit> visits;
    std::set<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> seen;
    const auto visit = [&](LossVisit next) {
        const std::uint32_t winner = next.all == Dfa::dead ? next.loss.winner : 0;
        if (next.alone != Dfa::dead && seen.emplace(next.alone, next.all, winner).second)
            visits.push_back(std::move(next));
    };
    const auto is_loss = [&](const LossVisit& here, std::uint32_t next) {
        const bool matches = alone.accept(here.alone, next) != Accept::nothing ||
                             alone.states[here.alone].prefiltered != 0;
        return matches && is_wanted(settled(all, here, next));
    };
    const std::uint32_t edge = alphabet_.class_of(text_edge);
    visit({alone.starts[edge], all.starts[edge]});
    for (const auto& [character, before] : samples_)
        visit({alone.starts[before], all.starts[before]});
    for (std::size_t i = 0; i < visits.size() && i < max_states; ++i) {
        const LossVisit here = visits[i];
        if (is_loss(here, edge)) return settled(all, here, edge);
        for (const auto& [character, next] : samples_) {
            if (all.next(here.all, next) == Dfa::dead && is_loss(here, next))
                return settled(all, here, next);
            if (alone.next(here.alone, next) == Dfa::dead) continue;
            LossVisit further{alone.next(here.alone, next), all.next(here.all, next),
                              settled(all, here, next)};
            if (bytes_) further.loss.text += static_cast<char>(character);
            if (!bytes_) append_utf8(further.loss.text, character);
            visit(std::move(further));
        }
    }
    return std::nullopt;
}

bool is_catch_all(const Dfa& alone, const Alphabet& alphabet) {
    std::size_t count = 0;
    for (char32_t first = '!'; first <= '~'; ++first) {
        count +=
            alone.next(alone.starts[alphabet.class_of(' ')], alphabet.class_of(first)) != Dfa::dead
                ? 1
                : 0;
    }
    return count >= 80;
}

}  // namespace plyx::detail
