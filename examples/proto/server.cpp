#include "server.hpp"

#include <algorithm>
#include <plyx/lsp.hpp>

#include "checker.hpp"
#include "formatter.hpp"

int serve(const std::vector<std::filesystem::path>& folders) {
    using Document = plyx::Document<proto::Ast>;
    const auto analysis_of = [&](const Document& document) {
        std::vector<std::filesystem::path> all = folders;
        all.push_back(std::filesystem::path(document.source().name()).parent_path());
        return analyze(document.value(), all, std::bind_front(&Document::read, document));
    };
    plyx::ServeOptions<proto::Ast> options{.name = "proto"};
    options.check = [&](const Document& document) { return analysis_of(document).errors; };
    options.format = [](const Document& document) { return format(document.value()); };
    options.definition = [&](const Document& document, std::size_t offset) {
        std::vector<plyx::Location> places;
        if (const auto type = analysis_of(document).type_at(offset))
            places.push_back({type->file.source(), type->span});
        return places;
    };
    options.hover = [&](const Document& document, std::size_t offset) {
        std::string text;
        if (const auto type = analysis_of(document).type_at(offset)) {
            for (const plyx::Comment& line : type->node.comments()) (text += line.text()) += '\n';
            text += type->file.source().text({type->node.span().begin, type->span.end});
        }
        return text;
    };
    options.complete = [&](const Document& document, const plyx::Completion& here) {
        std::vector<plyx::Suggestion> names;
        if (std::ranges::count(here.starting, "type") + std::ranges::count(here.rules, "type") == 0)
            return names;
        // A suggestion replaces all that was typed of a name such as `google.protobuf.Any`.
        const std::string_view before = document.source().text({0, here.span.begin});
        const plyx::Span typed{before.find_last_of(" \t\n;{}()<,/") + 1, here.span.end};
        for (const DefinedType& type : analysis_of(document).types)
            names.push_back({type.name, "struct", type.file.source().name(), typed});
        return names;
    };
    return plyx::serve(proto::parser(), options);
}
