// The images that the RDP draws into.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lib/base/bytes.h"
#include "lib/image/image.h"
#include "lib/rdp/modes.h"

namespace n64opt::rdp {

/// A colour or depth image. They live apart from `Memory`, so that a frame can be drawn larger than the
/// console could.
struct Surface {
    /// RDRAM has a ninth bit in each byte, which only the RDP sees. A 16-bit pixel keeps its two here.
    static constexpr unsigned kHiddenShift = 16;

    std::uint32_t address = 0;
    TexelSize size = TexelSize::Bits16;
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;
    std::vector<std::uint8_t> overdraw;

    [[nodiscard]] Image picture() const;
    /// Up to `count` of its bytes, as they would lie in RDRAM.
    [[nodiscard]] Bytes bytes(std::size_t from, std::size_t count) const;
};

class Surfaces {
public:
    /// Forgets every image, and keeps their memory for the next task.
    void reset();

    /// The image at `address`, with room for `rows` rows that are `reach` pixels long: a row longer than the
    /// image's width runs on into the next. `spared` is never the one that makes way for it.
    [[nodiscard]] Surface& at(std::uint32_t address, int width, int rows, int reach, const Surface* spared);

    /// The image whose bytes include `address`, if any.
    [[nodiscard]] const Surface* holding(std::uint32_t address) const;

private:
    std::array<Surface, 8> surfaces_;
    std::size_t made_ = 0;
};

}  // namespace n64opt::rdp
