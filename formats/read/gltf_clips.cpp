#include "formats/read/gltf_clips.h"

namespace n64opt::formats {
namespace {

/// A spline becomes straight pieces, this many to a second, and at least four between its own keys.
constexpr double kSplineRate = 120;

std::vector<Key> keysOf(const GltfDocument& document, const tinygltf::AnimationSampler& sampler,
                        SourceBuilder& builder) {
    const Elements times = document.elements(sampler.input);
    const Elements values = document.elements(sampler.output);
    const bool spline = sampler.interpolation == "CUBICSPLINE";
    if (values.size() != times.size() * (spline ? 3 : 1)) throw Error("has more or fewer values than times");
    builder.countKeys(times.size());
    std::vector<Key> keys;
    for (std::size_t i = 0; i < times.size(); ++i) {
        const Key key{times.at(i).x, values.at(spline ? 3 * i + 1 : i)};
        if (i > 0 && sampler.interpolation == "STEP") keys.push_back({key.seconds, keys.back().value});
        if (i > 0 && spline && key.seconds > keys.back().seconds) {
            const Key last = keys.back();
            const double span = key.seconds - last.seconds;
            const auto steps = static_cast<int>(std::clamp(span * kSplineRate, 4.0, 64.0));
            builder.countKeys(steps);
            for (int step = 1; step < steps; ++step) {
                const double t = static_cast<double>(step) / steps;
                const glm::dvec4 bend =
                    (values.at(3 * i - 1) * (1 - t) - values.at(3 * i) * t) * (span * t * (1 - t));
                keys.push_back(
                    {last.seconds + span * t, glm::mix(last.value, key.value, t * t * (3 - 2 * t)) + bend});
            }
        }
        keys.push_back(key);
    }
    return keys;
}

}  // namespace

void readGltfClips(const GltfDocument& document, std::span<const std::uint32_t> bones,
                   SourceBuilder& builder) {
    for (const tinygltf::Animation& animation : document.model.animations) {
        builder.addClip(animation.name, [&](Clip& clip) {
            for (const tinygltf::AnimationChannel& source : animation.channels) {
                const std::optional<Channel> channel = kChannelNames.find(source.target_path);
                if (!channel) builder.leaveOutMorphing();
                if (!channel || source.target_node < 0 || source.target_node >= std::ssize(bones)) continue;
                clip.tracks.push_back(
                    {bones[source.target_node], *channel,
                     keysOf(document, itemOf(animation.samplers, source.sampler, "sampler"), builder)});
            }
        });
    }
}

}  // namespace n64opt::formats
