// What a log resolves to, as bytes. With these, a build reads no notation.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "language/language.hpp"
#include "language/registration.hpp"
#include "plyx/diagnostic.hpp"

namespace plyx::detail {

struct StoredLanguage {
    Language language;
    Bindings bindings;
    Place place;  // of the whole definition
    std::vector<Diagnostic> warnings;
};

// A copy in which each entry stands at the line of its own number, in a file that no user can name.
// What is stored then holds no path and no line, and so serves wherever the program is compiled.
Log without_places(const Log& log);

// `stored` must have been resolved from `log`, which came from `without_places`.
std::string encode_language(const StoredLanguage& stored, const Log& log);
// With the places of `log`. Nothing, unless the bytes are valid, and were made from a log with the
// same texts, and with code in the same entries.
std::optional<StoredLanguage> decode_language(std::string_view bytes, const Log& log);

}  // namespace plyx::detail
