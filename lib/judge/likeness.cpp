#include "lib/judge/likeness.h"

#include <algorithm>

#include "lib/image/lanes.h"

namespace n64opt::judge {
namespace {

bool anyColorLane(Int4 mask) {
    return (mask[0] | mask[1] | mask[2]) != 0;
}

bool outsideNeighbours(Int4 color, const Image& other, int x, int y, int tolerance) {
    Int4 low = splat(255);
    Int4 high = splat(0);
    for (int row = std::max(y - 1, 0); row <= std::min(y + 1, other.height - 1); ++row) {
        for (int column = std::max(x - 1, 0); column <= std::min(x + 1, other.width - 1); ++column) {
            low = minLanes(low, toLanes(other.at(column, row)));
            high = maxLanes(high, toLanes(other.at(column, row)));
        }
    }
    return anyColorLane((color < low - tolerance) | (color > high + tolerance));
}

}  // namespace

Difference compare(const Image& a, const Image& b, Rgba background, int channelTolerance) {
    const auto word = [](Rgba color) { return std::bit_cast<std::uint32_t>(color); };
    Difference difference;
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x) {
            if (word(a.at(x, y)) == word(background) && word(b.at(x, y)) == word(background)) continue;
            ++difference.covered;
            const Int4 first = toLanes(a.at(x, y));
            const Int4 second = toLanes(b.at(x, y));
            const Int4 apart = maxLanes(first - second, second - first);
            difference.absolute += apart[0] + apart[1] + apart[2];
            if (!anyColorLane(apart > channelTolerance)) continue;
            if (outsideNeighbours(first, b, x, y, channelTolerance) ||
                outsideNeighbours(second, a, x, y, channelTolerance))
                ++difference.wrong;
        }
    }
    return difference;
}

}  // namespace n64opt::judge
