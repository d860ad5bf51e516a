#include "checker.hpp"

#include <cctype>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

namespace {

using Token = plyx::Tree::Node;

constexpr std::int64_t max_field_number = (1 << 29) - 1;
constexpr std::int64_t min_int32 = std::numeric_limits<std::int32_t>::min();
constexpr std::int64_t max_int32 = std::numeric_limits<std::int32_t>::max();

const std::set<std::string> key_types = {"bool",   "fixed32",  "fixed64",  "int32",
                                         "int64",  "sfixed32", "sfixed64", "sint32",
                                         "sint64", "string",   "uint32",   "uint64"};

// ---- Values

std::int64_t value_of(const proto::Number& number) {
    const std::int64_t magnitude =
        std::strtoll(std::string(number.digits().text()).c_str(), nullptr, 0);
    return number.minus() ? -magnitude : magnitude;
}

// The names and paths that are checked here need no escapes, so those stay as they are written.
std::string value_of(const proto::String& string) {
    std::string value;
    for (const Token piece : string.pieces()) {
        if (!piece.is_invented()) value += piece.text().substr(1, piece.text().size() - 2);
    }
    return value;
}

std::string value_of(const proto::Path& path) {
    std::string value;
    for (const Token name : path.names())
        value.append(value.empty() ? "" : ".").append(name.text());
    return value;
}

std::string value_of(const proto::Type& type) {
    return (type.absolute() ? "." : "") + value_of(type.path());
}

bool is_scalar(const std::string& type) {
    return key_types.contains(type) || type == "bytes" || type == "double" || type == "float";
}

// A group's name is that of its message, and its field has that name in lower case.
std::string name_of(const proto::Field& field) {
    std::string name(field.name().text());
    if (field.group()) {
        for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
    }
    return name;
}

// ---- Files and their symbols

struct File {
    explicit File(proto::Ast parsed) : ast(std::move(parsed)) {}

    proto::Ast ast;
    bool is_proto3 = false;
    bool is_sound = false;           // it and all that it imports could be read and parsed
    std::string package;             // with a dot before each name, as all full names have here
    std::set<const File*> exported;  // itself, and what it imports as `public`
    std::set<const File*> visible;   // itself, and what its imports export
};

struct Symbol {
    enum class Kind { package, message, enumeration, service, other };

    Kind kind;
    const File* file;
    plyx::AstView node;
    plyx::Span span;

    bool is_type() const { return kind == Kind::message || kind == Kind::enumeration; }
};

// By full name. Only a package can have several entries, one for each of its files.
using Symbols = std::multimap<std::string, Symbol>;

// `user` can leave its own package out of the name.
DefinedType type_of(const Symbols::value_type& entry, const File& user) {
    const auto& [name, symbol] = entry;
    const std::size_t skipped = name.starts_with(user.package + '.') ? user.package.size() : 0;
    return {name.substr(skipped + 1), symbol.file->ast, symbol.node, symbol.span};
}

// The numbers and the names that are taken in one message or enum.
struct Taken {
    struct Numbers {
        std::int64_t first;
        std::int64_t last;
        plyx::Span span;
    };

    std::int64_t min;
    std::int64_t max;
    std::vector<Numbers> ranges = {};
    std::map<std::string, plyx::Span> names = {};
    std::map<std::int64_t, plyx::Span> used = {};
};

// Checks one file, once its imports have been checked.
class FileChecker {
public:
    FileChecker(const File& file, Symbols& symbols)
        : file_(file), source_(file.ast.source()), symbols_(symbols) {}

    // A type may be used before it is defined, so this takes two walks.
    Analysis run() {
        using enum Symbol::Kind;
        file_.ast.walk([&](const proto::Package& line) { define_package(line.name()); },
                       [&](const proto::Message& node) { define(node, node.name(), message); },
                       [&](const proto::Enum& node) { define(node, node.name(), enumeration); },
                       [&](const proto::Service& node) { define(node, node.name(), service); },
                       [&](const proto::EnumValue& node) { define(node, node.name(), other); },
                       [&](const proto::Oneof& node) { define(node, node.name(), other); },
                       [&](const proto::Method& node) { define(node, node.name(), other); },
                       [&](const proto::Field& field) {
                           define(scope_of(field) + '.' + name_of(field), field,
                                  field.name().span(), other);
                           if (field.group()) define(field, field.name(), message);
                       });
        file_.ast.walk([&](const proto::Body& body) { check_numbers(body); },
                       [&](const proto::Enum& node) { check_values(node); },
                       [&](const proto::Field& field) { check_field(field); },
                       [&](const proto::Extend& extend) { check_is_message(extend.type()); },
                       [&](const proto::Method& method) {
                           check_is_message(method.request());
                           check_is_message(method.response());
                       });
        for (const Symbols::value_type& entry : symbols_) {
            if (entry.second.is_type() && file_.visible.contains(entry.second.file))
                found_.types.push_back(type_of(entry, file_));
        }
        return std::move(found_);
    }

private:
    plyx::Diagnostic& error(plyx::Span span, std::string message) {
        return found_.errors.emplace_back(source_.error(span, std::move(message)));
    }

    // ---- Names

    // The full name of the message or the service around `view`. An enum is no scope.
    std::string scope_of(const plyx::AstView& view) const {
        using Scope = plyx::AstUnion<proto::Message, proto::Field, proto::Service>;
        std::string scope;
        for (plyx::Tree::Node node = view.node().parent(); node != node.parent();
             node = node.parent()) {
            const auto field = plyx::as<proto::Field>(node);
            if (const auto owner = plyx::as<Scope>(node); owner && (!field || field->group())) {
                const Token name = owner->visit([](const auto& named) { return named.name(); });
                scope.insert(0, '.' + std::string(name.text()));
            }
        }
        return file_.package + scope;
    }

    void define(const plyx::AstView& node, const Token& name, Symbol::Kind kind) {
        define(scope_of(node) + '.' + std::string(name.text()), node, name.span(), kind);
    }

    void define(const std::string& name, const plyx::AstView& node, plyx::Span span,
                Symbol::Kind kind) {
        const auto first = symbols_.find(name);
        if (first == symbols_.end() ||
            (kind == Symbol::Kind::package && first->second.kind == kind)) {
            symbols_.emplace(name, Symbol{kind, &file_, node, span});
            return;
        }
        error(span, "'" + name.substr(1) + "' is already defined")
            .note(first->second.file->ast.source(), first->second.span, "first defined here");
    }

    void define_package(const proto::Path& path) {
        std::string package;
        for (const Token name : path.names())
            define(package.append(".").append(name.text()), path, name.span(),
                   Symbol::Kind::package);
    }

    const Symbols::value_type* find(const std::string& name) const {
        for (auto [entry, end] = symbols_.equal_range(name); entry != end; ++entry) {
            if (file_.visible.contains(entry->second.file)) return &*entry;
        }
        return nullptr;
    }

    // As in C++, the innermost scope that has the first name of the path must have the rest too.
    const Symbols::value_type* resolve(const proto::Type& type, bool wants_type) const {
        const std::string path = '.' + value_of(type.path());
        if (type.absolute()) return find(path);
        const std::string first = path.substr(0, path.find('.', 1));
        for (std::string scope = scope_of(type); !scope.empty(); scope.erase(scope.rfind('.'))) {
            const auto* const found = find(scope + first);
            if (found == nullptr) continue;
            if (first == path ? found->second.is_type() || !wants_type
                              : found->second.kind != Symbol::Kind::other)
                return find(scope + path);
        }
        return find(path);
    }

    const Symbol* look_up(const proto::Type& type, bool wants_type) {
        const Symbols::value_type* const entry = resolve(type, wants_type);
        if (entry == nullptr) return nullptr;
        if (entry->second.is_type()) found_.uses.emplace_back(type.span(), type_of(*entry, file_));
        return &entry->second;
    }

    void check_is_type(const proto::Type& type) {
        if (is_scalar(value_of(type))) return;
        const Symbol* const symbol = look_up(type, /*wants_type=*/true);
        if (symbol == nullptr || !symbol->is_type()) report_wrong(type, symbol, "a type");
    }

    void check_is_message(const proto::Type& type) {
        const Symbol* const symbol = look_up(type, /*wants_type=*/false);
        if (symbol == nullptr || symbol->kind != Symbol::Kind::message)
            report_wrong(type, symbol, "a message");
    }

    void report_wrong(const proto::Type& type, const Symbol* found, const std::string& wanted) {
        const std::string subject = "'" + value_of(type) + "' is not ";
        if (found == nullptr) {
            error(type.span(), subject + "defined in this file or its imports");
        } else {
            error(type.span(), subject + wanted)
                .note(found->file->ast.source(), found->span, "defined here");
        }
    }

    // ---- Fields

    void check_field(const proto::Field& field) {
        const std::optional<proto::Map> map =
            field.type() ? field.type()->as<proto::Map>() : std::nullopt;
        const bool is_in_oneof = plyx::as<proto::Oneof>(field.node().parent()).has_value();
        if (const std::optional<Token> label = field.label()) {
            if (map || is_in_oneof)
                error(label->span(), "a map or a field of a oneof takes no label");
            if (file_.is_proto3 && label->text() == "required")
                error(label->span(), "proto3 has no required fields");
        } else if (!file_.is_proto3 && !map && !is_in_oneof) {
            error(field.span(), "in proto2, a field is optional, required or repeated");
        }
        if (map && is_in_oneof) error(map->span(), "a oneof cannot hold a map");

        const std::int64_t number = value_of(field.number());
        if (number < 1 || number > max_field_number) {
            error(field.number().span(),
                  "a field number is from 1 to " + std::to_string(max_field_number));
        } else if (number >= 19'000 && number <= 19'999) {
            error(field.number().span(), "the numbers 19000 to 19999 are kept for the library");
        }

        if (field.group()) {
            if (file_.is_proto3) error(field.name().span(), "proto3 has no groups");
            if (std::isupper(std::string(field.name().text())[0]) == 0)
                error(field.name().span(), "the name of a group starts with a capital");
            return;
        }
        field.type()->visit([&](const proto::Type& type) { check_is_type(type); },
                            [&](const proto::Map& entry) {
                                if (!key_types.contains(value_of(entry.key())))
                                    error(entry.key().span(),
                                          "a key is an integer, a bool or a string");
                                check_is_type(entry.value());
                            });
    }

    // ---- Numbers

    void check_numbers(const proto::Body& body) {
        Taken taken{.min = 1, .max = max_field_number};
        std::vector<proto::Field> fields;
        for (const proto::Member member : body.members()) {
            member.visit([&](const proto::Field& field) { fields.push_back(field); },
                         [&](const proto::Oneof& oneof) {
                             for (const auto choice : oneof.members()) {
                                 if (const auto field = choice.as<proto::Field>())
                                     fields.push_back(*field);
                             }
                         },
                         [&](const proto::Reserved& line) { reserve(line, taken); },
                         [&](const proto::Extensions& line) {
                             if (file_.is_proto3)
                                 error(line.span(), "proto3 has no extension ranges");
                             reserve(line.ranges(), taken);
                         },
                         [](const proto::Definition& /*nested*/) {});
        }
        for (const proto::Field& field : fields) {
            check_not_reserved(name_of(field), field.name(), field.number(), taken);
            check_unique("field", field.number(), taken);
        }
    }

    void check_values(const proto::Enum& enumeration) {
        Taken taken{.min = min_int32, .max = max_int32};
        std::vector<proto::EnumValue> values;
        bool allows_aliases = false;
        for (const auto member : enumeration.members()) {
            member.visit([&](const proto::EnumValue& value) { values.push_back(value); },
                         [&](const proto::Reserved& line) { reserve(line, taken); },
                         [&](const proto::Option& option) {
                             if (option.setting().key().text() == "allow_alias")
                                 allows_aliases = option.setting().value().text() == "true";
                         },
                         [](const proto::Empty& /*semicolon*/) {});
        }
        if (values.empty()) {
            error(enumeration.name().span(), "an enum needs a value");
        } else if (file_.is_proto3 && value_of(values.front().number()) != 0) {
            error(values.front().number().span(), "in proto3, the first value of an enum is 0");
        }
        for (const proto::EnumValue& value : values) {
            const std::int64_t number = value_of(value.number());
            if (number < min_int32 || number > max_int32)
                error(value.number().span(), "the value of an enum has 32 bits");
            check_not_reserved(std::string(value.name().text()), value.name(), value.number(),
                               taken);
            if (!allows_aliases) check_unique("enum value", value.number(), taken);
        }
    }

    void reserve(const proto::Reserved& line, Taken& taken) {
        reserve(line.ranges(), taken);
        for (const proto::String name : line.names()) {
            const auto [first, is_new] = taken.names.emplace(value_of(name), name.span());
            if (!is_new)
                error(name.span(), "this name is reserved twice")
                    .note(source_, first->second, "first here");
        }
    }

    void reserve(const plyx::Range<proto::Range>& ranges, Taken& taken) {
        for (const proto::Range range : ranges) {
            const std::int64_t first = value_of(range.first());
            const std::int64_t last =
                range.max() ? taken.max : value_of(range.last().value_or(range.first()));
            if (first < taken.min) error(range.span(), "this range starts too low");
            // Like protoc, this lets the reserved range of a message be empty.
            const auto body = plyx::as<proto::Body>(range.node().parent().parent());
            const bool may_be_empty = body && plyx::as<proto::Reserved>(range.node().parent());
            if (last < first && !may_be_empty)
                error(range.span(), "this range ends before it starts");
            for (const Taken::Numbers& other : taken.ranges) {
                if (first <= other.last && other.first <= last)
                    error(range.span(), "this range overlaps another")
                        .note(source_, other.span, "the other is here");
            }
            taken.ranges.push_back({first, last, range.span()});
        }
    }

    void check_not_reserved(const std::string& name, const Token& place,
                            const proto::Number& number, const Taken& taken) {
        if (const auto reserved = taken.names.find(name); reserved != taken.names.end())
            error(place.span(), "the name '" + name + "' is reserved")
                .note(source_, reserved->second, "reserved here");
        const std::int64_t value = value_of(number);
        for (const Taken::Numbers& range : taken.ranges) {
            if (range.first <= value && value <= range.last) {
                error(number.span(), "the number " + std::to_string(value) + " is reserved")
                    .note(source_, range.span, "reserved here");
            }
        }
    }

    void check_unique(const std::string& what, const proto::Number& number, Taken& taken) {
        const auto [first, is_new] = taken.used.emplace(value_of(number), number.span());
        if (is_new) return;
        error(number.span(), "duplicate " + what + " number " + std::to_string(first->first))
            .note(source_, first->second, "first used here");
    }

    const File& file_;
    const plyx::Source& source_;
    Symbols& symbols_;
    Analysis found_;
};

// Reads a file and what it imports, each once, and checks each after its imports.
class Loader {
public:
    Loader(const std::vector<std::filesystem::path>& folders, const ReadFile& read)
        : folders_(folders), read_(read) {}

    // The errors go to `errors`. An editor needs the types of a file that is not sound too, but its
    // errors would only follow from the first.
    Analysis add(const proto::Ast& ast) {
        const std::filesystem::path path = std::filesystem::weakly_canonical(ast.source().name());
        File& file = files_[path].emplace(ast);
        const bool is_repaired = ast.root().is_repaired();
        const std::size_t known_errors = errors.size();
        open_.insert(path);
        file.is_sound = read_head(file) && !is_repaired;
        open_.erase(path);
        if (is_repaired) errors.resize(known_errors);
        Analysis found = FileChecker(file, symbols_).run();
        if (file.is_sound) errors.insert(errors.end(), found.errors.begin(), found.errors.end());
        return found;
    }

    std::vector<plyx::Diagnostic> errors;

private:
    // Null if the file cannot be parsed.
    const File* load(const plyx::Source& source) {
        const auto [entry, is_new] =
            files_.try_emplace(std::filesystem::weakly_canonical(source.name()));
        if (is_new) {
            const auto result = proto::parser().try_parse(source, {.repair = true});
            errors.insert(errors.end(), result.diagnostics().begin(), result.diagnostics().end());
            if (result.ok()) add(result.value());
        }
        return entry->second ? &*entry->second : nullptr;
    }

    // Reads the syntax, the package and the imports. False if an import is missing.
    bool read_head(File& file) {
        const plyx::Source& source = file.ast.source();
        bool has_all_imports = true;
        std::set<std::string> imported;
        file.visible = file.exported = {&file};
        file.ast.walk(
            [&](const proto::Syntax& syntax) {
                const std::string version = value_of(syntax.version());
                file.is_proto3 = version == "proto3";
                if (!file.is_proto3 && version != "proto2")
                    errors.push_back(
                        source.error(syntax.version().span(), "the syntax is proto2 or proto3"));
            },
            [&](const proto::Package& package) {
                if (!file.package.empty())
                    errors.push_back(source.error(package.span(), "a file has only one package"));
                file.package = '.' + value_of(package.name());
            },
            [&](const proto::Import& line) {
                if (!imported.insert(value_of(line.path())).second)
                    errors.push_back(source.error(line.span(), "this file is imported twice"));
                const File* const other = load_import(line, source);
                has_all_imports = has_all_imports && other != nullptr && other->is_sound;
                if (other == nullptr) return;
                file.visible.insert(other->exported.begin(), other->exported.end());
                if (line.kind() && line.kind()->text() == "public")
                    file.exported.insert(other->exported.begin(), other->exported.end());
            });
        return has_all_imports;
    }

    const File* load_import(const proto::Import& line, const plyx::Source& source) {
        for (const std::filesystem::path& folder : folders_) {
            const std::filesystem::path path = folder / value_of(line.path());
            const std::optional<plyx::Source> other = read_(path.string());
            if (!other) continue;
            if (!open_.contains(std::filesystem::weakly_canonical(path))) return load(*other);
            errors.push_back(source.error(line.path().span(), "this import makes a cycle"));
            return nullptr;
        }
        errors.push_back(source.error(line.path().span(), "no folder of -I has this file"));
        return nullptr;
    }

    const std::vector<std::filesystem::path>& folders_;
    const ReadFile& read_;
    std::map<std::filesystem::path, std::optional<File>> files_;
    std::set<std::filesystem::path> open_;  // the files whose imports are being read
    Symbols symbols_;
};

}  // namespace

std::optional<DefinedType> Analysis::type_at(std::size_t offset) const {
    for (const auto& [span, type] : uses) {
        if (span.begin <= offset && offset <= span.end) return type;
    }
    return std::nullopt;
}

Analysis analyze(const proto::Ast& ast, const std::vector<std::filesystem::path>& folders,
                 const ReadFile& read) {
    Loader loader(folders, read);
    Analysis found = loader.add(ast);
    found.errors = std::move(loader.errors);
    return found;
}
