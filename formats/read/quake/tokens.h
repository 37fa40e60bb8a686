// The text that shader scripts and entities are written in.
#pragma once

#include <string_view>
#include <vector>

namespace n64opt::formats::quake {

struct Token {
    std::string_view text;
    bool startsLine;
    bool quoted;

    [[nodiscard]] bool is(char brace) const { return !quoted && text.size() == 1 && text[0] == brace; }
};

/// Words and quoted strings, without the comments.
[[nodiscard]] std::vector<Token> tokenize(std::string_view text);

/// The number that the text starts with, or 0 if there is none that is finite.
[[nodiscard]] float numberIn(std::string_view text);

}  // namespace n64opt::formats::quake
