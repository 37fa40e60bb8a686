#include "lib/rdp/surface.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace n64opt::rdp {
namespace {

std::size_t bytesPerPixel(const Surface& surface) {
    return std::max(1U, bitsOf(surface.size) / 8);
}

}  // namespace

Image Surface::picture() const {
    Image image(width, height);
    const auto convert = [&](auto toColor) {
        const std::uint32_t* from = pixels.data();
        Rgba* to = image.pixels.data();
        for (std::size_t i = 0, count = image.pixels.size(); i < count; ++i) {
            const auto color = toColor(from[i]);
            std::memcpy(to + i, &color, sizeof(Rgba));
        }
    };
    if (size == TexelSize::Bits16) {
        // `fromRgba16` on whole words, which the compiler vectorises.
        convert([](std::uint32_t p) {
            const std::uint32_t fives = (p >> 8U & 0xF8U) | (p << 5U & 0xF800U) | (p << 18U & 0xF80000U);
            return fives | (fives >> 5U & 0x070707U) | 0xFF000000U;
        });
    } else if (size == TexelSize::Bits32) {
        convert([](std::uint32_t p) { return fromRgba32(p | 0xFFU); });
    } else {
        convert([](std::uint32_t p) { return fromRgba32((p & 0xFFU) * 0x01010100U | 0xFFU); });
    }
    return image;
}

Bytes Surface::bytes(std::size_t from, std::size_t count) const {
    const std::size_t each = bytesPerPixel(*this);
    Bytes out(std::min(count, static_cast<std::size_t>(width) * height * each - from));
    for (std::size_t i = from; i < from + out.size(); ++i)
        out[i - from] = static_cast<std::uint8_t>(pixels[i / each] >> (8 * (each - 1 - i % each)));
    return out;
}

void Surfaces::reset() {
    for (Surface& surface : surfaces_) surface.width = 0;
    made_ = 0;
}

Surface& Surfaces::at(std::uint32_t address, int width, int rows, int reach, const Surface* spared) {
    Surface* surface = std::ranges::find_if(
        surfaces_, [&](const Surface& s) { return s.width != 0 && s.address == address; });
    if (surface == surfaces_.end()) {
        if (&surfaces_[made_ % surfaces_.size()] == spared) ++made_;
        surface = &surfaces_[made_++ % surfaces_.size()];
        surface->address = address;
        surface->width = 0;
        surface->size = TexelSize::Bits16;
        surface->pixels.clear();
        surface->overdraw.clear();
    }
    surface->height = surface->width == width ? std::max(surface->height, rows) : rows;
    surface->width = width;
    const std::size_t needed = static_cast<std::size_t>(width) * surface->height + reach;
    if (surface->pixels.size() < needed) surface->pixels.resize(needed);
    return *surface;
}

const Surface* Surfaces::holding(std::uint32_t address) const {
    for (const Surface& surface : surfaces_) {
        if (address - surface.address < bytesPerPixel(surface) * surface.width * surface.height)
            return &surface;
    }
    return nullptr;
}

}  // namespace n64opt::rdp
