// The forms that a text in the settings may be held to.
#pragma once

#include <string_view>

namespace n64opt::formats {

struct TextPattern {
    std::string_view regex;    ///< For editors, which read it in the schema.
    std::string_view meaning;  ///< For errors.
    bool (*matches)(std::string_view text);
};

extern const TextPattern kHexColorPattern;
extern const TextPattern kSymbolPrefixPattern;
extern const TextPattern kHeaderNamePattern;

/// `regex` must be that of one of these.
[[nodiscard]] const TextPattern& patternOf(std::string_view regex);

}  // namespace n64opt::formats
