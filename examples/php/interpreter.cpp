#include "interpreter.hpp"

#include <cctype>
#include <iterator>
#include <map>
#include <ostream>

#include "value.hpp"

namespace {

// A stack machine: each node, as it is left, replaces its children's values with its own.
class Interpreter {
public:
    explicit Interpreter(std::ostream& out) : out_(out) {}

    void enter(const Node& node, std::size_t depth) {
        if (depth != 1) return;
        stack_.clear();
        is_echoing_ = node.label == "echo";
    }

    void leave(const Node& node, std::size_t depth) {
        if (node.is_leaf) return;
        evaluate(node);
        // body, echo, args: each argument is printed before the next is evaluated.
        if (is_echoing_ && depth == 3) out_ << to_text(pop());
    }

private:
    void evaluate(const Node& node) {
        const std::vector<Node>& parts = node.children;
        if (node.label == "assign") {
            variables_[parts[0].label] = pop();
        } else if (node.label == "var") {
            const auto found = variables_.find(parts[0].label);
            if (found == variables_.end())
                throw RunError("undefined variable " + std::string(parts[0].label));
            stack_.push_back(found->second);
        } else if (node.label == "arg" && parts[0].is_leaf) {
            stack_.push_back(number_literal(parts[0].label));
        } else if (node.label == "str") {
            stack_.emplace_back(interpolate(parts));
        } else if (node.label == "func") {
            stack_.push_back(call(parts[0].label, pop(parts[1].children.size())));
        } else if (node.label.size() == 1) {
            const std::vector<Value> operands = pop(2);
            stack_.push_back(calculate(node.label[0], operands[0], operands[1]));
        }
    }

    std::string interpolate(const std::vector<Node>& parts) {
        std::size_t variable_count = 0;
        for (const Node& part : parts) variable_count += part.is_leaf ? 0 : 1;
        const std::vector<Value> values = pop(variable_count);
        auto value = values.begin();
        std::string text;
        for (const Node& part : parts) {
            if (part.is_leaf)
                refuse_fancy_variable(part.label, &part != &parts.front(), &part != &parts.back());
            text += part.is_leaf ? unescaped(part.label) : to_text(*value++);
        }
        return text;
    }

    // PHP would not take these as text.
    static void refuse_fancy_variable(std::string_view text, bool follows_variable,
                                      bool precedes_variable) {
        const bool has_property = text.size() > 2 && text.starts_with("->") &&
                                  std::isalpha(static_cast<unsigned char>(text[2])) != 0;
        if ((follows_variable && (text.starts_with('[') || has_property)) ||
            (precedes_variable && text.ends_with('{') && !text.ends_with("\\{"))) {
            throw RunError("{$x}, $x[...] and $x->y in a string are not in this subset of PHP");
        }
    }

    Value pop() { return std::move(pop(1)[0]); }
    std::vector<Value> pop(std::size_t count) {
        const auto first = stack_.end() - static_cast<std::ptrdiff_t>(count);
        std::vector<Value> values(std::make_move_iterator(first),
                                  std::make_move_iterator(stack_.end()));
        stack_.erase(first, stack_.end());
        return values;
    }

    std::ostream& out_;
    std::map<std::string_view, Value> variables_;
    std::vector<Value> stack_;
    bool is_echoing_ = false;
};

}  // namespace

void run(const Node& program, const plyx::Source& source, std::ostream& out) {
    Interpreter interpreter(out);
    walk(
        program, [&](const Node& node, std::size_t depth) { interpreter.enter(node, depth); },
        [&](const Node& node, std::size_t depth) {
            try {
                interpreter.leave(node, depth);
            } catch (const RunError& error) {
                throw plyx::ParseError({source.error(node.span, error.what())});
            }
        });
}
