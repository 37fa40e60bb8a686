#include "lib/base/base64.h"

#include <algorithm>
#include <string_view>

namespace n64opt {

std::string toBase64(ByteView bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    // Each three bytes make four digits of six bits. A shorter group at the end is padded.
    for (std::size_t start = 0; start < bytes.size(); start += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - start);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < count; ++i) group |= bytes[start + i] << (16 - 8 * i);
        for (std::size_t i = 0; i < 4; ++i)
            text += i <= count ? kDigits[(group >> (18 - 6 * i)) & 0x3FU] : '=';
    }
    return text;
}

}  // namespace n64opt
