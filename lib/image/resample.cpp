#include "lib/image/resample.h"

#include <new>

// stb has two versions of its resizer, with different calls. The first is used wherever it is still shipped.
#if __has_include(<stb_image_resize.h>)
#include <stb_image_resize.h>
#define N64OPT_STB_RESIZE 1
#else
// Systems do not all build the second into their stb library, so it is compiled here.
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_STATIC
#include <stb_image_resize2.h>
#define N64OPT_STB_RESIZE 2
#endif

namespace n64opt {
namespace {

/// As a stride, it tells stb that the rows have no gaps between them.
constexpr int kPackedRows = 0;

stbir_edge edgeFor(Wrap wrap) {
    return wrap == Wrap::Repeat ? STBIR_EDGE_WRAP : STBIR_EDGE_CLAMP;
}

stbir_filter filterFor(int from, int to) {
    return to > from ? STBIR_FILTER_TRIANGLE : STBIR_FILTER_BOX;
}

/// Fails only for want of memory.
bool resampleInto(Image& to, const Image& from, Wraps wraps) {
#if N64OPT_STB_RESIZE == 1
    constexpr int kChannels = 4;
    constexpr int kAlphaChannel = 3;
    constexpr int kNoFlags = 0;
    return stbir_resize(from.pixels.data(), from.width, from.height, kPackedRows, to.pixels.data(), to.width,
                        to.height, kPackedRows, STBIR_TYPE_UINT8, kChannels, kAlphaChannel, kNoFlags,
                        edgeFor(wraps[0]), edgeFor(wraps[1]), filterFor(from.width, to.width),
                        filterFor(from.height, to.height), STBIR_COLORSPACE_LINEAR, nullptr) != 0;
#else
    STBIR_RESIZE job;
    stbir_resize_init(&job, from.pixels.data(), from.width, from.height, kPackedRows, to.pixels.data(),
                      to.width, to.height, kPackedRows, STBIR_RGBA, STBIR_TYPE_UINT8);
    stbir_set_edgemodes(&job, edgeFor(wraps[0]), edgeFor(wraps[1]));
    stbir_set_filters(&job, filterFor(from.width, to.width), filterFor(from.height, to.height));
    return stbir_resize_extended(&job) != 0;
#endif
}

}  // namespace

Image resampled(const Image& image, int width, int height, Wraps wraps) {
    Image result(width, height);
    if (!resampleInto(result, image, wraps)) throw std::bad_alloc();
    return result;
}

}  // namespace n64opt
