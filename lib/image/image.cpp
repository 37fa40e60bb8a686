#include "lib/image/image.h"

#include "lib/image/lanes.h"

namespace n64opt {

Image boxFilter(const Image& image, int factor) {
    if (factor == 1) return image;
    Image small(image.width / factor, image.height / factor);
    const float share = 1.0F / static_cast<float>(factor * factor);
    for (int y = 0; y < small.height; ++y) {
        for (int x = 0; x < small.width; ++x) {
            Int4 sum{};
            for (int j = 0; j < factor; ++j) {
                const Rgba* row = &image.at(x * factor, y * factor + j);
                for (int i = 0; i < factor; ++i) sum += toLanes(row[i]);
            }
            small.at(x, y) = toRgba(truncateLanes(toFloats(sum) * share + 0.5F));
        }
    }
    return small;
}

}  // namespace n64opt
