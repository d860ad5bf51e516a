#include "tools/command/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "support/text/escape.hpp"
#include "support/text/wording.hpp"

namespace plyx::command {
namespace {

struct NamedLimit {
    std::string_view name;
    std::size_t* value;
};

std::vector<NamedLimit> name_each(Limits& limits) {
    return {
        {"pattern_size", &limits.build.pattern_size},
        {"dfa_states", &limits.build.dfa_states},
        {"lr_states", &limits.build.lr_states},
        {"expansions", &limits.build.expansions},
        {"max_errors", &limits.parse.max_errors},
        {"max_repair_steps", &limits.parse.max_repair_steps},
        {"max_glr_steps", &limits.parse.max_glr_steps},
        {"max_glr_memory", &limits.parse.max_glr_memory},
        {"max_token_size", &*limits.parse.max_token_size},
        {"max_depth", &*limits.parse.max_depth},
        {"max_kept_text", &limits.parse.max_kept_text},
        {"max_repeats", &limits.max_repeats},
        {"max_steps", &limits.examples.max_steps},
    };
}

}  // namespace

void Limits::set(std::string_view assignment) {
    const std::string_view name = assignment.substr(0, assignment.find('='));
    const std::vector<NamedLimit> all = name_each(*this);
    const auto limit = std::ranges::find(all, name, &NamedLimit::name);
    if (limit == all.end()) {
        throw std::invalid_argument(fmt::format("there is no limit {}: use {}",
                                                detail::short_repr(name),
                                                detail::join_words(limit_names(), "or")));
    }
    const std::string_view digits = assignment.substr(std::min(name.size() + 1, assignment.size()));
    const char* const end = digits.data() + digits.size();
    const auto [stop, error] = std::from_chars(digits.data(), end, *limit->value);
    if (error != std::errc() || stop != end || *limit->value == 0) {
        throw std::invalid_argument(
            fmt::format("write the limit as {}=N, where N is a whole number above 0", name));
    }
}

std::vector<std::string> limit_names() {
    Limits limits;
    std::vector<std::string> names;
    for (const NamedLimit& limit : name_each(limits)) names.emplace_back(limit.name);
    return names;
}

}  // namespace plyx::command
