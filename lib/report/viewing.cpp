#include "lib/report/viewing.h"

#include <algorithm>

#include <fmt/core.h>

#include "lib/judge/likeness.h"
#include "lib/targets/view.h"

namespace n64opt::report {
Image pictureOf(const targets::Frame& frame, rdp::Options options, int supersample) {
    options.magnify = supersample;
    const Image picture = boxFilter(frame.simulate(options).picture, supersample);
    return picture.pixels.empty() ? Image(kScreenWidth, kScreenHeight, {0, 0, 0, 255}) : picture;
}

Image overdrawOf(const targets::Frame& frame, rdp::Options options) {
    constexpr std::array<Rgba, 7> kHeat{{{0, 0, 0, 255},
                                         {40, 70, 200, 255},
                                         {30, 170, 110, 255},
                                         {230, 220, 50, 255},
                                         {245, 140, 30, 255},
                                         {220, 40, 40, 255},
                                         {255, 255, 255, 255}}};
    options.overdraw = true;
    rdp::Result result = frame.simulate(options);
    std::ranges::transform(result.overdraw, result.picture.pixels.begin(),
                           [&](std::size_t count) { return kHeat[std::min(count, kHeat.size() - 1)]; });
    return result.picture.pixels.empty() ? Image(kScreenWidth, kScreenHeight, kHeat[0]) : result.picture;
}

Rgba unusedBackground(const std::function<Image(Rgba background)>& draw) {
    constexpr std::array<Rgba, 6> kCandidates{{targets::kBackground,
                                               {0, 255, 0, 255},
                                               {0, 255, 255, 255},
                                               {0, 0, 255, 255},
                                               {255, 0, 132, 255},
                                               {132, 0, 255, 255}}};
    const auto pixelsNear = [&](Rgba candidate) {
        const Image picture = draw(candidate == kCandidates[0] ? kCandidates[1] : kCandidates[0]);
        return std::ranges::count_if(picture.pixels, [&](Rgba pixel) {
            return std::ranges::all_of(std::array{0, 1, 2}, [&](int c) {
                return std::abs(pixel[c] - candidate[c]) <= judge::kChannelTolerance;
            });
        });
    };
    return pixelsNear(targets::kBackground) == 0 ? targets::kBackground
                                                 : std::ranges::min(kCandidates, {}, pixelsNear);
}

}  // namespace n64opt::report
