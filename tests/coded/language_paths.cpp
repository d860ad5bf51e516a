// One language on each of the engine's paths: the loop over the tables with its lanes, generated
// code, and single steps, which a trace brings about.
#include <fmt/format.h>

#include <map>
#include <memory>
#include <sstream>

#include "api/built.hpp"
#include "coded/languages.hpp"
#include "scan/token_walk.hpp"

namespace coded_test {
namespace {

using namespace plyx::detail;

struct Parsers {
    Parsers(const plyx::Spec& g, const plyx::BuildOptions& options)
        : typed(g.build<std::string>(options)), tree(g.build_tree(options)) {}

    plyx::Parser<std::string> typed;
    plyx::Parser<plyx::Tree> tree;
};

const Parsers& parsers_of(std::size_t number, bool is_generated) {
    static std::map<std::pair<std::size_t, bool>, Parsers> all;
    const std::pair key(number, is_generated);
    if (all.contains(key)) return all.at(key);
    const plyx::BuildOptions options{.tables = is_generated ? language_tables()[number] : nullptr,
                                     .cache = false};
    return all.try_emplace(key, language_spec(number), options).first->second;
}

std::string observed(const Parsers& parsers, std::string_view text, const plyx::Options& options) {
    std::ostringstream out;
    const auto typed = parsers.typed.try_parse(text, options);
    if (typed.has_value()) out << typed.value();
    const auto tree = parsers.tree.try_parse(text, options);
    if (tree.has_value()) {
        tree.value().walk([&](plyx::Tree::Node node) {
            out << node.symbol() << node.size() << ':' << node.span().begin << '-'
                << node.span().end;
        });
    }
    for (const auto* all : {&typed.diagnostics(), &tree.diagnostics()}) {
        for (const plyx::Diagnostic& error : *all) out << error.span.begin << error.message;
    }
    for (const plyx::Token& token : parsers.typed.lexer().try_tokenize(text)) {
        out << token.id() << ':' << token.span().begin << '-' << token.span().end << ' ';
    }
    return out.str();
}

// From each offset and in each state, a quick scan must find what the walk finds, or not decide.
bool scans_as_the_walk(const Matcher& matcher, std::string_view text) {
    for (const LexerStateId state : matcher.lexicon.states.ids()) {
        const Lease lease{text.data(), matcher.quick_limit(text), matcher.scanner(state)};
        for (std::size_t at = 0; at < text.size(); ++at) {
            const Hit quick = lease.scanner.scan(lease, at).hit();
            if (quick.outcome == Hit::undecided) continue;
            TokenWalk walk(matcher, {text, matcher.lexicon.flags.bytes});
            Hit slow = walk.match(state, at);
            while (slow.outcome == Hit::dropped) slow = walk.match(state, slow.end);
            if (quick.outcome != slow.outcome || quick.span() != slow.span()) return false;
        }
    }
    return true;
}

}  // namespace

std::string compare_paths(std::size_t number, std::string_view given) {
    // A buffer of its own, so that AddressSanitizer sees any read outside it.
    const auto buffer = std::make_unique<char[]>(given.size());
    const std::string_view text(buffer.get(), given.copy(buffer.get(), given.size()));
    const Parsers& looping = parsers_of(number, false);
    const Parsers& coded = parsers_of(number, true);
    const Built& code = *Built::of(coded.typed);
    if (code.program->coded() == nullptr || code.matcher.scans_table()) return "no code is used";

    const std::string stepped =
        observed(looping, text, {.max_errors = 1000, .trace = [](const plyx::Step&) {}});
    if (observed(looping, text, {.max_errors = 1000}) != stepped) return "the loop differs";
    if (observed(coded, text, {.max_errors = 1000}) != stepped) return "the code differs";
    const std::string_view start = text.substr(0, 200);
    if (!scans_as_the_walk(Built::of(looping.typed)->matcher, start))
        return "the table scan differs";
    return scans_as_the_walk(code.matcher, start) ? "" : "the generated scan differs";
}

}  // namespace coded_test
