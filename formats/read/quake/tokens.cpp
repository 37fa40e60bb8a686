#include "formats/read/quake/tokens.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace n64opt::formats::quake {

std::vector<Token> tokenize(std::string_view text) {
    const auto isSpace = [](unsigned char c) { return c <= ' '; };
    const auto takeUpTo = [&](std::size_t end, std::size_t skipped) {
        const std::string_view taken = text.substr(0, end);
        text.remove_prefix(std::min(taken.size() + skipped, text.size()));
        return taken;
    };
    std::vector<Token> tokens;
    bool startsLine = true;
    while (!text.empty()) {
        if (isSpace(text[0])) {
            startsLine = startsLine || text[0] == '\n' || text[0] == '\r';
            text.remove_prefix(1);
        } else if (text.starts_with("//")) {
            takeUpTo(text.find_first_of("\r\n"), 0);
        } else if (text.starts_with("/*")) {
            takeUpTo(text.find("*/", 2), 2);
        } else {
            const bool quoted = text[0] == '"';
            text.remove_prefix(quoted ? 1 : 0);
            tokens.push_back({quoted ? takeUpTo(text.find('"'), 1)
                                     : takeUpTo(std::ranges::find_if(text, isSpace) - text.begin(), 0),
                              startsLine, quoted});
            startsLine = false;
        }
    }
    return tokens;
}

float numberIn(std::string_view text) {
    float number = 0;
    std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), text.data() + text.size(), number);
    return std::isfinite(number) ? number : 0;
}

}  // namespace n64opt::formats::quake
