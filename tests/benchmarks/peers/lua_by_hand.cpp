// A hand-written recursive-descent parser of Lua 5.4: `lua_by_hand TASK INPUT`. It computes the sum
// that `add_summing_actions` gives on lua/lua.plyx. Its actions are inlined, it keeps no places,
// and padding its text is not timed.
#include "../harness.hpp"
#include "lua_scanner.hpp"

namespace hand_lua {
namespace {

using Sum = std::uint64_t;

// How tightly each binary operator holds its left and its right operand.
struct BindingPowers {
    std::array<std::uint8_t, 256> left{};
    std::array<std::uint8_t, 256> right{};

    constexpr void set(std::uint8_t to_left, std::uint8_t to_right, auto... operators) {
        ((left[operators] = to_left, right[operators] = to_right), ...);
    }
    constexpr BindingPowers() {
        set(1, 1, or_);
        set(2, 2, and_);
        set(3, 3, '<', '>', less_equal, greater_equal, not_equal, equal);
        set(4, 4, '|');
        set(5, 5, '~');
        set(6, 6, '&');
        set(7, 7, shift_left, shift_right);
        set(9, 8, concat);
        set(10, 10, '+', '-');
        set(11, 11, '*', '/', floor_divide, '%');
        set(14, 13, '^');
    }
};
constexpr BindingPowers powers;
constexpr int unary_power = 12;
constexpr int max_depth = 200;

class Parser : Scanner {
public:
    using Scanner::Scanner;

    Sum chunk() {
        next();
        const Sum sum = block();
        if (token() != end_of_text) fail();
        return sum;
    }

private:
    // What a prefix expression ends with.
    enum class Suffix { variable, call, bracket };

    [[gnu::always_inline]] bool accept(std::uint32_t kind) {
        if (token() != kind) return false;
        next();
        return true;
    }
    [[gnu::always_inline]] void expect(std::uint32_t kind) {
        if (token() != kind) [[unlikely]] {
            fail();
        }
        next();
    }
    [[gnu::always_inline]] Sum closed_by(std::uint32_t kind, Sum inside) {
        expect(kind);
        return inside;
    }
    [[gnu::always_inline]] void descend() {
        if (++depth_ > max_depth) [[unlikely]] {
            fail();
        }
    }
    [[gnu::always_inline]] Sum leaf() {
        const Sum size = token_size();
        next();
        return size;
    }
    [[gnu::always_inline]] Sum identifier() {
        const Sum size = token_size();
        expect(name);
        return size;
    }

    // --- Expressions

    [[gnu::always_inline]] Sum expressions() {
        Sum sum = expression();
        while (accept(',')) sum += 1 + expression();
        return sum;
    }

    Sum table() {
        next();
        if (accept('}')) return 1;
        Sum sum = field();
        while (token() == ',' || token() == ';') {
            next();
            if (token() == '}') break;
            sum += 1 + field();
        }
        return 1 + closed_by('}', sum);
    }

    [[gnu::always_inline]] Sum field() {
        if (token() == name) {
            const Sum key = leaf();
            if (accept('=')) return 1 + key + expression();
            Suffix last = Suffix::variable;
            return operators(suffixes(key, last), 0);
        }
        if (!accept('[')) return expression();
        const Sum key = closed_by(']', expression());
        expect('=');
        return 1 + key + expression();
    }

    [[gnu::always_inline]] Sum arguments() {
        if (accept('(')) return accept(')') ? 1 : 1 + closed_by(')', expressions());
        if (token() == string) return leaf();
        if (token() != '{') fail();
        return table();
    }

    [[gnu::always_inline]] Sum suffixes(Sum sum, Suffix& last) {
        for (;;) {
            if (accept('.')) {
                sum += 1 + identifier();
                last = Suffix::variable;
            } else if (token() == '(' || token() == string || token() == '{') {
                sum += 1 + arguments();
                last = Suffix::call;
            } else if (accept(':')) {
                sum += 1 + identifier();
                sum += arguments();
                last = Suffix::call;
            } else if (accept('[')) {
                sum += 1 + closed_by(']', expression());
                last = Suffix::variable;
            } else {
                return sum;
            }
        }
    }

    [[gnu::always_inline]] Sum prefix(Suffix& last) {
        Sum sum = 0;
        if (token() == name) {
            last = Suffix::variable;
            sum = leaf();
        } else {
            expect('(');
            sum = 1 + closed_by(')', expression());
            last = Suffix::bracket;
        }
        return suffixes(sum, last);
    }

    [[gnu::always_inline]] Sum operators(Sum sum, int limit) {
        while (powers.left[token()] > limit) {
            const int power = powers.right[token()];
            next();
            sum += 1 + expression(power);
        }
        return sum;
    }

    [[gnu::always_inline]] Sum operand() {
        Suffix last = Suffix::variable;
        if (token() == name || token() == '(') return prefix(last);
        if (token() == string || token() == number) return leaf();
        switch (token()) {
            case nil:
            case true_:
            case false_:
            case dots:
                next();
                return 1;
            case '{':
                return table();
            case function:
                next();
                return 1 + body();
            case not_:
            case '-':
            case '#':
            case '~':
                next();
                return 1 + expression(unary_power);
            default:
                fail();
        }
    }

    Sum expression(int limit = 0) {
        descend();
        const Sum sum = operators(operand(), limit);
        --depth_;
        return sum;
    }

    Sum body() {
        expect('(');
        Sum sum = 1;
        if (accept(dots)) {
            ++sum;
        } else if (token() != ')') {
            for (sum += identifier(); accept(',');) {
                ++sum;
                if (accept(dots)) break;
                sum += identifier();
            }
        }
        expect(')');
        return sum + closed_by(end, block());
    }

    // --- Statements

    [[gnu::always_inline]] Sum assignment_or_call() {
        Suffix last = Suffix::variable;
        Sum sum = prefix(last);
        if (last == Suffix::call) return sum;
        while (last == Suffix::variable && accept(',')) sum += 1 + prefix(last);
        if (last != Suffix::variable) fail();
        expect('=');
        return 1 + sum + expressions();
    }

    [[gnu::always_inline]] Sum local_name() {
        const Sum sum = identifier();
        return accept('<') ? 1 + sum + closed_by('>', identifier()) : sum;
    }

    [[gnu::always_inline]] Sum local_statement() {
        if (accept(function)) {
            const Sum sum = identifier();
            return 1 + sum + body();
        }
        Sum sum = 1 + local_name();
        while (accept(',')) sum += 1 + local_name();
        return accept('=') ? sum + expressions() : sum;
    }

    [[gnu::always_inline]] Sum branch() {
        const Sum condition = closed_by(then, expression());
        return 1 + condition + block();
    }

    [[gnu::always_inline]] Sum if_statement() {
        Sum sum = 1 + branch();
        while (accept(elseif)) sum += branch();
        if (accept(else_)) sum += block();
        return closed_by(end, sum);
    }

    [[gnu::always_inline]] Sum loop_body(Sum head) {
        expect(do_);
        return 1 + head + closed_by(end, block());
    }

    [[gnu::always_inline]] Sum for_statement() {
        Sum sum = identifier();
        if (accept('=')) {
            sum += closed_by(',', expression());
            sum += expression();
            if (accept(',')) sum += expression();
            return loop_body(sum);
        }
        while (accept(',')) sum += 1 + identifier();
        expect(in);
        return loop_body(sum + expressions());
    }

    [[gnu::always_inline]] Sum function_statement() {
        Sum sum = 1 + identifier();
        while (accept('.')) sum += 1 + identifier();
        if (accept(':')) sum += identifier();
        return sum + body();
    }

    [[gnu::always_inline]] Sum return_statement() {
        const bool is_bare = token() == end || token() == else_ || token() == elseif ||
                             token() == until || token() == end_of_text || token() == ';';
        const Sum sum = is_bare ? 1 : 1 + expressions();
        accept(';');
        return sum;
    }

    Sum block() {
        descend();
        for (Sum sum = 1;; ++sum) {
            switch (token()) {
                case name:
                case '(':
                    sum += assignment_or_call();
                    break;
                case local:
                    next();
                    sum += local_statement();
                    break;
                case if_:
                    next();
                    sum += if_statement();
                    break;
                case for_:
                    next();
                    sum += for_statement();
                    break;
                case function:
                    next();
                    sum += function_statement();
                    break;
                case while_:
                    next();
                    sum += loop_body(expression());
                    break;
                case do_:
                    sum += loop_body(0);
                    break;
                case repeat:
                    next();
                    sum += 1 + closed_by(until, block());
                    sum += expression();
                    break;
                case ';':
                case break_:
                    next();
                    ++sum;
                    break;
                case goto_:
                    next();
                    sum += 1 + identifier();
                    break;
                case label:
                    next();
                    sum += 1 + closed_by(label, identifier());
                    break;
                case return_:
                    next();
                    sum += 1 + return_statement();
                    [[fallthrough]];
                default:
                    --depth_;
                    return sum;
            }
        }
    }

    int depth_ = 0;
};

}  // namespace
}  // namespace hand_lua

int main(int /*argc*/, char** argv) {
    const std::string padded = bench::read_file(argv[2]).append(hand_lua::Scanner::padding, '\0');
    const std::string_view text(padded.data(), padded.size() - hand_lua::Scanner::padding);
    return bench::measure([&] { return hand_lua::Parser(text).chunk(); });
}
