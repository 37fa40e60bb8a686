#include "lib/image/edit.h"

#include <algorithm>

#include "lib/image/resample.h"

namespace n64opt {

Image resized(const Image& image, int width, int height, Wraps wraps) {
    if (width == image.width && height == image.height) return image;
    if (const int factor = image.width / width;
        factor > 0 && width * factor == image.width && height * factor == image.height &&
        std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel[3] == 255; })) {
        return boxFilter(image, factor);
    }
    return resampled(image, width, height, wraps);
}

glm::ivec2 halvedToFit(glm::ivec2 size, int side) {
    for (int axis = 0; axis < 2; ++axis) {
        while (size[axis] > std::max(side, 1)) size[axis] /= 2;
    }
    return size;
}

void spreadColors(Image& image, Wraps wraps) {
    // A flood from all visible pixels at once; each new pixel averages the neighbours reached before it.
    std::vector<int> distances(image.pixels.size(), -1);
    std::vector<int> queue;
    for (int i = 0; i < std::ssize(image.pixels); ++i) {
        if (image.pixels[i][3] == 0) continue;
        distances[i] = 0;
        queue.push_back(i);
    }
    if (queue.size() == image.pixels.size()) return;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const int at = queue[next];
        glm::vec4 sum{};
        for (int i = 0; i < 9; ++i) {
            const int other = wrapIndex(at / image.width + i / 3 - 1, image.height, wraps[1]) * image.width +
                              wrapIndex(at % image.width + i % 3 - 1, image.width, wraps[0]);
            if (distances[other] < 0) {
                distances[other] = distances[at] + 1;
                queue.push_back(other);
            } else if (distances[other] < distances[at]) {
                sum += glm::vec4(glm::vec3(toVector(image.pixels[other])), 1);
            }
        }
        if (sum.a > 0) image.pixels[at] = roundColor({glm::vec3(sum) / sum.a, 0});
    }
}

Image cropped(const Image& image, int left, int top, int width, int height, Wraps wraps) {
    Image piece(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            piece.at(x, y) = image.at(wrapIndex(left + x, image.width, wraps[0]),
                                      wrapIndex(top + y, image.height, wraps[1]));
        }
    }
    return piece;
}

}  // namespace n64opt
