#include "lib/base/utf8.h"

#include <utf8proc.h>

namespace n64opt {

std::string asValidUtf8(std::string_view text) {
    std::string valid;
    while (!text.empty()) {
        utf8proc_int32_t character = 0;
        const utf8proc_ssize_t length = utf8proc_iterate(
            reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &character);
        valid += length > 0 ? text.substr(0, length) : "\uFFFD";
        text.remove_prefix(length > 0 ? length : 1);
    }
    return valid;
}

}  // namespace n64opt
