#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace n64opt {

/// The words for an enumeration's values, in the order of the values.
template <class Enum, std::size_t N>
struct EnumNames {
    std::array<std::string_view, N> words;

    [[nodiscard]] constexpr std::string_view operator[](Enum value) const {
        return words[static_cast<std::size_t>(value)];
    }
    [[nodiscard]] constexpr std::optional<Enum> find(std::string_view word) const {
        for (std::size_t i = 0; i < N; ++i) {
            if (words[i] == word) return static_cast<Enum>(i);
        }
        return std::nullopt;
    }
};

[[nodiscard]] inline std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return lower;
}

/// The same for any two spellings of a name that differ only in letter case, or in how accents are stored, as
/// macOS's do from others'.
[[nodiscard]] std::string folded(std::string_view name);

/// With an underscore for each character that C does not allow in a name.
[[nodiscard]] inline std::string identifierOf(std::string_view text) {
    std::string identifier(text);
    for (char& c : identifier) {
        if (!(c >= '0' && c <= '9') && !(c >= 'a' && c <= 'z') && !(c >= 'A' && c <= 'Z')) c = '_';
    }
    return identifier;
}

}  // namespace n64opt
