// Classes, functions and their parameters.
#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "python.hpp"

namespace pyoutline {
namespace {

using Names = std::vector<std::string>;

struct Parameter {
    std::string_view mark;  // `*`, `**`, `/` or nothing
    std::string_view name;
    bool has_default = false;
};

// The order is: positional ones, `/`, more of them, `*` or `*args`, keyword ones, `**kwargs`.
Names checked_names(const std::vector<plyx::Located<Parameter>>& parameters,
                    plyx::Control& control) {
    enum Section { start, before_slash, after_slash, after_bare_star, after_star, end };
    Section section = start;
    bool needs_default = false;
    Names names;
    names.reserve(parameters.size());
    for (const auto& [parameter, span] : parameters) {
        if (section == end) {
            control.fail(span, "no parameter can follow the one with '**'");
        } else if (parameter.mark == "/") {
            if (section != before_slash)
                control.fail(span, "'/' comes once, after a parameter and before '*'");
            section = after_slash;
        } else if (parameter.mark == "*") {
            if (section > after_slash) control.fail(span, "only one parameter can have '*'");
            section = parameter.name.empty() ? after_bare_star : after_star;
        } else if (parameter.mark == "**") {
            if (section == after_bare_star) break;
            section = end;
        } else if (section > after_slash) {
            section = after_star;
        } else {
            if (needs_default && !parameter.has_default)
                control.fail(span, "this parameter needs a default, like the one before it");
            needs_default = parameter.has_default;
            section = std::max(section, before_slash);
        }
        names.emplace_back(parameter.mark).append(parameter.name);
    }
    if (section == after_bare_star) control.fail("a named parameter must follow a bare '*'");
    return names;
}

// A lambda's parameters are a function's, less the annotations.
void add_parameters(plyx::Spec& g) {
    using Text = std::string_view;
    g.rule("word : name",
           [](plyx::Span span, plyx::Skip, Context reader) { return reader->source->text(span); });
    g.rule("typed_word : word");
    g.rule("typed_word : word ':' expression", [](Text name, Form) { return name; });

    g.rule(R"(parameter        : typed_word ['=' expression]
              lambda_parameter : word ['=' expression])",
           [](Text name, std::optional<Form> value) {
               return Parameter{"", name, value.has_value()};
           });
    g.rule(R"(parameter        : '*' word | '**' typed_word
              lambda_parameter : '*' word | '**' word)",
           [](Text mark, Text name) {
               return Parameter{mark, name};
           });
    g.rule("parameter : '*' word ':' item", [](Text name, Form) { return Parameter{"*", name}; });
    g.rule(R"(parameter        : '*' | '/'
              lambda_parameter : '*' | '/')",
           [](Text mark) {
               return Parameter{mark, ""};
           });

    g.rule("parameters : %empty", [] { return Names(); });
    g.rule(R"(parameters        : parameter+ % ',' ','?
              lambda_parameters : lambda_parameter+ % ',' ','?)",
           checked_names);
}

// A scope opens once its head has been read, so a call in a default or a base is outside it.
void open_scope(Reader& reader, bool is_class, plyx::Span head, std::string_view name,
                Names items) {
    const Definition& definition = reader.outline.definitions.emplace_back(
        Definition{.is_class = is_class,
                   .name = std::string(name),
                   .scope = reader.scopes.back(),
                   .line = reader.source->position(head.begin).line,
                   .items = std::move(items)});
    reader.scopes.push_back(definition.full_name());
}

}  // namespace

void add_definitions(plyx::Spec& g) {
    add_parameters(g);
    g.rule(R"(decorator : '@' named NEWLINE
              lambda    : 'lambda' lambda_parameters? ':' expression
              result    : ['->' expression]
              generics        : type_parameters?
              type_parameters : '[' type_parameter+ % ',' ','? ']'
              type_parameter  : (name [':' expression] | '*' name | '**' name) ['=' item])");

    g.rule("function_head : 'async'? 'def' word generics '(' parameters ')' result ':'",
           [](std::string_view name, plyx::Skip, Names parameters, plyx::Skip, plyx::Span head,
              Context reader) {
               open_scope(*reader, /*is_class=*/false, head, name, std::move(parameters));
           });
    g.rule("class_head : 'class' word generics bases ':'",
           [](std::string_view name, plyx::Skip, Names bases, plyx::Span head, Context reader) {
               open_scope(*reader, /*is_class=*/true, head, name, std::move(bases));
           });
    g.rule(R"(function : function_head block
              class    : class_head block)",
           [](plyx::Skip, plyx::Skip, Context reader) { reader->scopes.pop_back(); });
}

}  // namespace pyoutline
