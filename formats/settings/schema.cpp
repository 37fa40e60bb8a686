#include "formats/settings/schema.h"

#include <numeric>

#include <fmt/format.h>

#include "lib/base/error.h"

namespace n64opt::formats {

namespace schema {

Json boolean() {
    return {{"type", "boolean"}};
}
Json integer(double least, double most) {
    return {{"type", "integer"}, {"minimum", std::llround(least)}, {"maximum", std::llround(most)}};
}
Json number(double least, double most) {
    return {{"type", "number"}, {"minimum", least}, {"maximum", most}};
}
Json text() {
    return {{"type", "string"}};
}
Json text(const TextPattern& pattern) {
    return {{"type", "string"}, {"pattern", pattern.regex}, {"title", pattern.meaning}};
}
Json word(std::span<const std::string_view> words) {
    return {{"type", "string"}, {"enum", std::vector(words.begin(), words.end())}};
}
Json list(const Json& item, std::size_t least, std::size_t most) {
    Json json{{"type", "array"}, {"items", item}};
    if (least > 0) json["minItems"] = least;
    if (most > 0) json["maxItems"] = most;
    return json;
}
Json object(const Json& properties, const std::vector<std::string>& required) {
    Json json{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
    if (!required.empty()) json["required"] = required;
    return json;
}
Json named(const Json& item) {
    return {{"type", "object"}, {"additionalProperties", item}};
}
Json either(const std::vector<Json>& choices) {
    return {{"anyOf", choices}};
}
Json null() {
    return {{"type", "null"}};
}
Json described(Json schema, std::string_view help) {
    schema["description"] = help;
    return schema;
}

}  // namespace schema

namespace {

constexpr std::size_t kLargestTextBytes = std::size_t{64} << 20U;
constexpr std::size_t kLongestQuote = 80;

std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i)
            diagonal = std::exchange(
                row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter == b[i - 1] ? 0 : 1)}));
    }
    return row.back();
}

bool hasType(const Value& value, const Json& schema) {
    if (schema["type"] == "integer")
        return value.is_number() && std::floor(value.get<double>()) == value.get<double>();
    return schema["type"] == value.type_name();
}

std::string expected(const Json& schema) {
    if (schema.contains("anyOf")) {
        std::string text;
        for (const Json& choice : schema["anyOf"]) text += (text.empty() ? "" : ", or ") + expected(choice);
        return text;
    }
    const std::string type = schema["type"];
    if (schema.contains("title")) return schema["title"];
    if (schema.contains("minimum")) {
        return fmt::format("a {}number from {} to {}", type == "integer" ? "whole " : "",
                           schema["minimum"].get<double>(), schema["maximum"].get<double>());
    }
    if (schema.contains("maxItems")) return fmt::format("a list of {}", schema["maxItems"].get<int>());
    if (type == "array") return schema.contains("minItems") ? "a list that is not empty" : "a list";
    return type == "boolean"  ? "true or false"
           : type == "string" ? "text in quotes"
           : type == "object" ? "an object"
                              : type;
}

bool isWithin(const Value& value, const Json& schema) {
    if (schema.contains("minimum"))
        return value.get<double>() >= schema["minimum"].get<double>() &&
               value.get<double>() <= schema["maximum"].get<double>();
    if (schema.contains("pattern"))
        return patternOf(schema["pattern"].get<std::string>()).matches(value.get<std::string>());
    return value.size() >= schema.value("minItems", 0U) &&
           value.size() <= schema.value("maxItems", value.size());
}

std::string quoted(const Value& value) {
    // A list could nest too deep to print.
    if (value.is_structured())
        return value.is_array() ? fmt::format("a list of {}", value.size()) : "an object";
    return value.dump(-1, ' ', false, Value::error_handler_t::replace).substr(0, kLongestQuote);
}

[[noreturn]] void refuse(const std::string& where, const std::string& cause) {
    throw Error(where.empty() ? cause : where + ": " + cause);
}

void validateMembers(const Value& value, const Json& schema, const std::string& where) {
    const Json& others = schema["additionalProperties"];
    for (const auto& [key, member] : value.items()) {
        if (!others.is_object() && !schema["properties"].contains(key)) {
            std::vector<std::string> known;
            for (const auto& property : schema["properties"].items()) known.push_back(property.key());
            refuse(where, "unknown key " + quoted(Value(key)) + suggestionFor(key, known));
        }
        validate(member, others.is_object() ? others : schema["properties"][key],
                 where.empty() ? key : fmt::format("{}.{}", where, key));
    }
    for (const std::string& key : schema.value("required", std::vector<std::string>{})) {
        if (!value.contains(key)) refuse(where, fmt::format("the key \"{}\" is missing", key));
    }
}

}  // namespace

std::string suggestionFor(std::string_view wrong, const std::vector<std::string>& known) {
    if (known.empty()) return "; there are none";
    const std::string typed = lowerCase(wrong.substr(0, kLongestQuote));
    const auto distanceTo = [&](const std::string& word) {
        const std::string lower = lowerCase(word);
        const bool within = typed.size() > 2 && (lower.find(typed) != std::string::npos ||
                                                 typed.find(lower) != std::string::npos);
        const std::size_t distance = editDistance(typed, lower);
        return std::pair(std::min(distance, within ? 2 : kLongestQuote), distance);
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distanceTo);
    if (distanceTo(nearest).first <= std::max<std::size_t>(2, typed.size() / 3))
        return fmt::format("; did you mean \"{}\"?", nearest);
    constexpr std::size_t kMostListed = 60;
    return fmt::format("; the choices are {}{}",
                       fmt::join(std::span(known).first(std::min(known.size(), kMostListed)), ", "),
                       known.size() > kMostListed ? " and more" : "");
}

void validate(const Value& value, const Json& schema, const std::string& where) {
    if (schema.contains("anyOf")) {
        for (const Json& choice : schema["anyOf"]) {
            if (hasType(value, choice)) return validate(value, choice, where);
        }
    }
    if (schema.contains("anyOf") || !hasType(value, schema) || !isWithin(value, schema))
        refuse(where, fmt::format("expected {}, and found {}", expected(schema), quoted(value)));
    if (schema.contains("enum")) {
        const std::vector<std::string> words = schema["enum"];
        if (std::ranges::count(words, value.get<std::string>()) == 0)
            refuse(where, "unknown value " + quoted(value) + suggestionFor(value.get<std::string>(), words));
    }
    if (value.is_object()) validateMembers(value, schema, where);
    for (std::size_t i = 0; value.is_array() && i < value.size(); ++i)
        validate(value[i], schema["items"], fmt::format("{}[{}]", where, i));
}

Value parseValid(ByteView text, const Json& schema) {
    if (text.size() > kLargestTextBytes)
        throw Error(fmt::format("is over {} MB, which is the limit", kLargestTextBytes >> 20U));
    Value value;
    try {
        value = Value::parse(text, nullptr, true, true);
    } catch (const Value::exception& error) {
        // Its message begins with a code, in brackets.
        const std::string_view message = error.what();
        throw Error(fmt::format("is not JSON in UTF-8: {}", message.substr(message.find(']') + 2, 400)));
    }
    const int format = schema["properties"]["format"]["maximum"];
    if (value.contains("format") && value["format"].is_number() && value["format"] > format)
        throw Error(fmt::format("is of format {}, and this version reads {}; use a newer n64opt",
                                value["format"].dump(), format));
    validate(value, schema);
    return value;
}

std::vector<std::string> textsIn(const Value& valid) {
    return valid.is_array() ? valid.get<std::vector<std::string>>() : std::vector{valid.get<std::string>()};
}

}  // namespace n64opt::formats
