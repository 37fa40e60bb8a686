#include "formats/settings/text_patterns.h"

#include <algorithm>
#include <cctype>
#include <stdexcept>

namespace n64opt::formats {
namespace {

bool hasOnlyLettersDigitsAnd(std::string_view others, std::string_view text) {
    return std::ranges::all_of(text, [&](char c) {
        return std::isalnum(static_cast<unsigned char>(c)) != 0 || others.find(c) != std::string_view::npos;
    });
}

bool isHexColor(std::string_view text) {
    return text.size() == 6 && text.find_first_not_of("0123456789ABCDEFabcdef") == std::string_view::npos;
}

bool isSymbolPrefix(std::string_view text) {
    return hasOnlyLettersDigitsAnd("_", text);
}

bool isHeaderName(std::string_view text) {
    if (text.starts_with('<') && text.ends_with('>')) text = text.substr(1, text.size() - 2);
    return !text.empty() && hasOnlyLettersDigitsAnd("_./ +-", text);
}

}  // namespace

const TextPattern kHexColorPattern{"^[0-9A-Fa-f]{6}$", "six hexadecimal digits", isHexColor};
const TextPattern kSymbolPrefixPattern{"^[A-Za-z0-9_]*$", "letters, digits and underscores", isSymbolPrefix};
const TextPattern kHeaderNamePattern{"^(<[A-Za-z0-9_./ +-]+>|[A-Za-z0-9_./ +-]+)$", "a header's name",
                                     isHeaderName};

const TextPattern& patternOf(std::string_view regex) {
    for (const TextPattern* pattern : {&kHexColorPattern, &kSymbolPrefixPattern, &kHeaderNamePattern}) {
        if (pattern->regex == regex) return *pattern;
    }
    throw std::logic_error("a schema has an unknown pattern");
}

}  // namespace n64opt::formats
