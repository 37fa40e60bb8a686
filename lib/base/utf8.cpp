#include "lib/base/utf8.h"

#include <array>

#include <utf8proc.h>

namespace n64opt {

std::u32string decodeUtf8(std::string_view text) {
    std::u32string characters;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length =
            utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
        const bool valid = length > 0;
        characters += valid ? static_cast<char32_t>(character) : U'\uFFFD';
        text.remove_prefix(valid ? length : 1);
    }
    return characters;
}

std::string asValidUtf8(std::string_view text) {
    std::string valid;
    for (const char32_t character : decodeUtf8(text)) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        const utf8proc_ssize_t length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
        valid.append(bytes.begin(), bytes.begin() + length);
    }
    return valid;
}

}  // namespace n64opt
