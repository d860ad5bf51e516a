#include "emit/scanner_source.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "emit/row_source.hpp"
#include "emit/switch_text.hpp"
#include "emit/word_filter.hpp"

namespace plyx::detail {
namespace {

constexpr std::size_t max_coded_rows = 3000;
// More first bytes than this would turn each `switch` of the parser into a table.
constexpr std::size_t most_cases = 3;

class ScannerWriter {
public:
    ScannerWriter(const ByteRows& rows, const Outcomes& outcomes)
        : rows_(rows), outcomes_(outcomes.of_quick_scan()), writer_(rows) {}

    ScannerSource write() {
        ScannerSource source;
        std::string scans;
        for (const LexerStateId state : rows_.starts.ids()) {
            source.openings.add(open(state));
            write_scan(state, source.openings.back());
            scans += fmt::format("scan_{}, ", state.index);
        }
        std::string assumptions;
        for (const std::uint32_t accept : assumed_) {
            assumptions += fmt::format("{{{}, {}}}, ", accept, outcomes_[accept]);
        }
        source.definitions = fmt::format(
            "{}{}constexpr Scanner::Scan scans[] = {{{}}};\n"
            "constexpr GeneratedCode::Assumption assumptions[] = {{{}}};\n\n",
            writer_.sets(), functions_, scans, assumptions);
        return source;
    }

private:
    // First bytes whose tokens may come to the same rows. They share a function.
    struct Family {
        std::vector<std::uint32_t> bytes;
        std::set<std::uint32_t> rows;
    };

    std::vector<Opening> open(LexerStateId state) {
        const ByteRows::Start& start = rows_.starts[state];
        Opening blank{Opening::Kind::blank, {}, fmt::format("blanks_{}", state.index)};
        std::vector<Opening> openings;
        std::vector<Family> families;
        for (std::uint32_t byte = 0; byte < start.blanks.size(); ++byte) {
            const std::optional<std::uint32_t> row = rows_.first_row(start, byte);
            const std::uint32_t accept = row ? rows_.accepts[*row] : Accept::nothing;
            if (start.blanks[byte]) {
                blank.bytes.push_back(byte);
            } else if (outcomes_[accept] < Hit::undecided && rows_.is_last(*row)) {
                assumed_.insert(accept);
                openings.push_back(
                    {Opening::Kind::one_byte, {byte}, {}, {outcomes_[accept]}, outcomes_[accept]});
            } else {
                join({{byte}, rows_after(start, byte)}, families);
            }
        }
        for (const Family& family : families) openings.push_back(write_family(start, family));
        if (blank.bytes.empty()) return openings;

        assumed_.insert(start.blank_accepts.begin(), start.blank_accepts.end());
        functions_ += fmt::format(
            "[[gnu::noinline]] std::size_t many_{0}(const Lease& lease, std::size_t at) {{\n"
            "    return {2};\n}}\n\n"
            "[[gnu::always_inline]] inline std::size_t {0}(const Lease& lease, std::size_t at) {{\n"
            "    return at < lease.limit && {1} ? many_{0}(lease, at) : at;\n}}\n\n",
            blank.function, writer_.test(start.blanks, "lease.byte(at)"),
            RowWriter::skip(start.blanks));
        blank.test = test_in_line(start.blanks);
        openings.push_back(std::move(blank));
        return openings;
    }

    std::set<std::uint32_t> rows_after(const ByteRows::Start& start, std::size_t first_byte) const {
        std::set<std::uint32_t> reached;
        std::vector<std::uint32_t> waiting;
        const auto reach = [&](std::uint32_t row) {
            if (!reached.contains(row) && writer_.is_live(row)) {
                reached.insert(row);
                waiting.push_back(row);
            }
        };
        for (const std::uint32_t entry : start.distinct_entries) {
            reach(rows_.cell(entry, first_byte) & ~ByteRows::ends);
        }
        while (!waiting.empty()) {
            const std::size_t width = rows_.kinds.all.size();
            const auto cells = std::span(rows_.cells).subspan(waiting.back() * width, width);
            waiting.pop_back();
            for (const std::uint32_t next : cells) {
                if ((next & ByteRows::ends) == 0) reach(next);
            }
        }
        return reached;
    }

    static void join(Family added, std::vector<Family>& families) {
        if (added.rows.empty()) return;
        std::erase_if(families, [&](Family& other) {
            const auto is_shared = [&](std::uint32_t row) { return added.rows.contains(row); };
            if (std::ranges::none_of(other.rows, is_shared)) return false;
            added.bytes.insert(added.bytes.begin(), other.bytes.begin(), other.bytes.end());
            added.rows.insert(other.rows.begin(), other.rows.end());
            return true;
        });
        families.push_back(std::move(added));
    }

    std::string test_in_line(const ByteSet& bytes) {
        return writer_.test(bytes, "frame.lease.byte(m.at)");
    }

    Opening write_family(const ByteRows::Start& start, const Family& family) {
        // The more rows have an outcome, the more texts have it.
        Opening opening{Opening::Kind::longer, family.bytes, fmt::format("token_{}", families_++)};
        std::map<std::uint32_t, std::size_t> row_counts;
        for (const std::uint32_t row : family.rows) {
            const std::uint32_t outcome = outcomes_[rows_.accepts[row]];
            opening.outcomes.insert(outcome);
            if (outcome < Hit::undecided && ++row_counts[outcome] > row_counts[opening.likeliest]) {
                opening.likeliest = outcome;
            }
        }
        ByteSet bytes;
        for (const std::uint32_t byte : family.bytes) bytes[byte] = true;
        if (bytes.count() > most_cases) opening.test = test_in_line(bytes);
        Cases cases;
        for (const std::uint32_t byte : family.bytes) {
            const std::optional<std::uint32_t> row = rows_.first_row(start, byte);
            cases[row ? writer_.enter(*row) : enter_by_byte_before(start, byte)].push_back(byte);
        }
        const std::optional<WordFilter> filter = find_word_filter(rows_, start, family.bytes);
        const std::string first_step =
            (filter ? take_name(*filter) : "") + switch_on("lease.byte(begin)", cases);
        functions_ += fmt::format(
            "Ending {}(const Lease& lease, std::size_t begin) {{\n"
            "    std::size_t at = begin + 1;\n{}{}}}\n\n",
            opening.function, first_step, writer_.take_blocks());
        return opening;
    }

    // The skip may stop short of the word's end, and then the rows take it.
    std::string take_name(const WordFilter& filter) {
        constexpr std::size_t ascii_end = WordFilter::ascii_end;
        return fmt::format(
            R"(    static constexpr unsigned short by_first[] = {{{}}};
    static constexpr unsigned short by_second[] = {{{}}};
    if (const std::size_t end = {}; end < lease.limit && lease.byte(begin) < {} && {}) {{
        const std::size_t size = end - begin < {} ? end - begin : {};
        const unsigned sizes = by_first[lease.byte(begin)] & by_second[lease.byte(at)];
        if ((sizes >> size & 1) == 0) return accepted(lease, {}, end);
    }}
)",
            fmt::join(filter.by_first, ","), fmt::join(filter.by_second, ","),
            RowWriter::skip(filter.letters), ascii_end,
            writer_.test((~filter.letters << ascii_end) >> ascii_end, "lease.byte(end)"),
            WordFilter::longest, WordFilter::longest, rows_.accepts[filter.name_row]);
    }

    std::string enter_by_byte_before(const ByteRows::Start& start, std::size_t byte) {
        Cases cases;
        for (std::uint32_t before = 0; before < start.entries.size(); ++before) {
            const std::uint32_t row = rows_.cell(start.entries[before], byte) & ~ByteRows::ends;
            cases[writer_.enter(row)].push_back(before);
        }
        return switch_on(fmt::format("begin == 0 ? {} : lease.byte(begin - 1)", ByteRows::no_byte),
                         cases);
    }

    void write_scan(LexerStateId state, const std::vector<Opening>& openings) {
        Cases cases;
        for (const Opening& opening : openings) {
            const std::string statement =
                opening.kind == Opening::Kind::one_byte
                    ? fmt::format("return {{{}, 1, at + 1}};", *opening.outcomes.begin())
                : opening.kind == Opening::Kind::blank
                    ? fmt::format("at = {}(lease, at + 1); continue;", opening.function)
                    : fmt::format("found = {}(lease, at); break;", opening.function);
            cases[statement].insert(cases[statement].end(), opening.bytes.begin(),
                                    opening.bytes.end());
        }
        functions_ += fmt::format(
            "Found scan_{}(const Lease& lease, std::size_t at) {{\n"
            "  for (Ending found{{}}; at < lease.limit;) {{\n{}"
            "    if (found.outcome != Hit::dropped) return Found::between(found.outcome, at, "
            "found.end);\n"
            "    at = found.end;\n  }}\n"
            "  return Found::undecided(at);\n}}\n\n",
            state.index, switch_on("lease.byte(at)", cases, "return Found::undecided(at);"));
    }

    const ByteRows& rows_;
    const std::vector<std::uint32_t>& outcomes_;
    RowWriter writer_;
    std::string functions_;
    std::size_t families_ = 0;
    std::set<std::uint32_t> assumed_{Accept::ignored};
};

}  // namespace

std::optional<ScannerSource> scanner_source(const Matcher& matcher) {
    const ByteRows rows(matcher.tables, matcher.outcomes, matcher.lexicon.flags.bytes,
                        max_coded_rows);
    if (rows.starts.empty()) return std::nullopt;
    return ScannerWriter(rows, matcher.outcomes).write();
}

}  // namespace plyx::detail
