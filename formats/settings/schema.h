// Describing settings once, as JSON Schema, and holding a file to that description.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/json.h"
#include "formats/settings/text_patterns.h"
#include "lib/base/bytes.h"
#include "lib/base/names.h"

namespace n64opt::formats {

namespace schema {

[[nodiscard]] Json boolean();
[[nodiscard]] Json integer(double least, double most);
[[nodiscard]] Json number(double least, double most);
[[nodiscard]] Json text();
[[nodiscard]] Json text(const TextPattern& pattern);
[[nodiscard]] Json word(std::span<const std::string_view> words);
[[nodiscard]] Json list(const Json& item, std::size_t least = 0, std::size_t most = 0);
/// It may have no other keys.
[[nodiscard]] Json object(const Json& properties, const std::vector<std::string>& required = {});
/// An object with any keys.
[[nodiscard]] Json named(const Json& item);
/// They are of different types.
[[nodiscard]] Json either(const std::vector<Json>& choices);
[[nodiscard]] Json null();
[[nodiscard]] Json described(Json schema, std::string_view help);

}  // namespace schema

/// Throws at the first fault, saying where it is and, for a misspelt key or word, what was meant.
void validate(const Value& value, const Json& schema, const std::string& where = "");

/// Parses a file that a person may have edited, with comments, and validates it. Throws if its `format` is
/// not the one that the schema names.
[[nodiscard]] Value parseValid(ByteView text, const Json& schema);

/// "; did you mean ...?" for the nearest, or a list of them all if none is near.
[[nodiscard]] std::string suggestionFor(std::string_view wrong, const std::vector<std::string>& known);

/// A key of an object that describes a `T`.
template <class T>
struct Field {
    std::string_view key;
    Json schema;
    std::string_view help;
    void (*apply)(T& into, const Value& valid);
};

[[nodiscard]] Json propertiesOf(const auto& fields) {
    Json properties = Json::object();
    for (const auto& field : fields) properties[field.key] = schema::described(field.schema, field.help);
    return properties;
}

/// In the order of the fields.
template <class T>
[[nodiscard]] T withFields(T into, const auto& fields, const Value& valid) {
    for (const auto& field : fields) {
        if (const auto value = valid.find(field.key); value != valid.end()) field.apply(into, *value);
    }
    return into;
}

template <class Enum, std::size_t N>
[[nodiscard]] Enum wordIn(const Value& valid, const EnumNames<Enum, N>& names) {
    return *names.find(valid.get<std::string>());
}

/// One item stands for a list of one.
[[nodiscard]] std::vector<std::string> textsIn(const Value& valid);

}  // namespace n64opt::formats
