#include "formats/report/data_url.h"

#include <algorithm>

#include "formats/write/png.h"
#include "lib/base/base64.h"

namespace n64opt::formats {
namespace {

std::string dataUrl(const std::string& type, ByteView bytes) {
    return "data:image/" + type + ";base64," + toBase64(bytes);
}

}  // namespace

std::string asPngUrl(const Image& image) {
    return dataUrl("png", encodePng(image));
}

std::string asJpegUrl(const Image& image) {
    return dataUrl("jpeg", encodeJpeg(image));
}

Image sideBySide(std::span<const Image> images) {
    const int width = images.front().width;
    Image strip(width * static_cast<int>(images.size()), images.front().height);
    for (int i = 0; i < std::ssize(images); ++i) {
        for (int y = 0; y < strip.height; ++y)
            std::copy_n(&images[i].at(0, y), width, &strip.at(i * width, y));
    }
    return strip;
}

}  // namespace n64opt::formats
