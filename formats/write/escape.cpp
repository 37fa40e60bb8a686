#include "formats/write/escape.h"

#include <fmt/core.h>

#include "lib/base/names.h"
#include "lib/base/utf8.h"

namespace n64opt::formats {
namespace {

/// `form` takes the character's code.
std::string replacing(std::string_view text, std::string_view special, fmt::format_string<int> form) {
    std::string result;
    for (const char c : text)
        result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                            : fmt::format(form, static_cast<int>(c));
    return result;
}

}  // namespace

std::string onOneLine(std::string_view text) {
    std::string line;
    for (const char c : asValidUtf8(text)) {
        const bool control = (c >= 0 && c < ' ') || c == '\x7F';
        if (!control || !line.ends_with(' ')) line += control ? ' ' : c;
    }
    return line;
}

std::string inMarkup(std::string_view text) {
    return replacing(onOneLine(text), "<>&\"'", "&#{};");
}

std::string inMarkdown(std::string_view text) {
    // GitHub finds links, mentions and references in text even after it has been unescaped, unless something
    // comes between their parts: here, a word joiner, which shows as nothing.
    std::string result;
    for (const char c : onOneLine(text)) {
        if ((c == '/' && result.ends_with(':')) || (c == '.' && lowerCase(result).ends_with("www")))
            result += "&#8288;";
        result +=
            replacing(std::string_view(&c, 1), "<>&", "&#{};")
                .insert(0, std::string_view("\\`*_[]|~$").find(c) == std::string_view::npos ? "" : "\\");
        if (c == '@' || c == '#') result += "&#8288;";
    }
    return result;
}

std::string inAnnotation(std::string_view text, bool property) {
    return replacing(text, property ? "%\r\n:," : "%\r\n", "%{:02X}");
}

}  // namespace n64opt::formats
