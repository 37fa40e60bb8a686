#include "lib/report/advice/remedies.h"

#include <cmath>

#include <fmt/format.h>

namespace n64opt::report {
namespace {

using namespace budget;

std::string describe(const TextureSummary& texture) {
    return fmt::format("\"{}\" ({}x{} {}, {} bytes)", texture.name, texture.width, texture.height,
                       kTextureFormatNames[texture.format], texture.bytes);
}

/// `kept` is the share of them that may stay.
std::string fewerTriangles(const Summary& asset, double kept) {
    const auto triangles = static_cast<double>(asset.meshes.front().triangles);
    const std::string text =
        fmt::format("Remove about {:.0f} of its {} triangles",
                    std::ceil(std::clamp(1 - kept, 0.0, 1.0) * triangles - 1e-6), triangles);
    const bool byPart = !asset.frames && asset.parts.size() > 1 && !asset.parts[0].name.empty();
    if (!byPart && asset.materials.size() < 2) return text + ".";
    const Share& most = byPart ? asset.parts[0] : asset.materials[0];
    return fmt::format("{}; {} \"{}\" has the most, {}.", text, byPart ? "part" : "material", most.name,
                       most.amount);
}

std::string lessGeometry(const Summary& asset, double kept) {
    const std::size_t drawn = asset.inGame.triangles;
    if (drawn == asset.meshes.front().triangles) return fewerTriangles(asset, kept);
    // A LOD has as many triangles as the model's look needs, however many the model has.
    return fmt::format(
        "At this size it needs {} triangles, and {:.0f} would fit. Give it plainer shapes, or set \"fit\".",
        drawn, std::floor(kept * static_cast<double>(drawn)));
}

std::string fewerVertices(const Summary& asset, double kept) {
    // A smooth, closed surface has one vertex to two triangles.
    const MeshSummary& mesh = asset.meshes.front();
    if (mesh.vertices < mesh.triangles * 3 / 2 || kept < 0.4) return fewerTriangles(asset, kept);
    return "Smooth its hard edges and join its UV islands: each seam makes two vertices of one.";
}

std::string smallerTextures(const Summary& asset) {
    if (asset.textures.empty()) return "Set impostor_pixels to 0: its only textures are its impostor's.";
    const TextureSummary& largest = asset.textures.front();
    return fmt::format("Shrink its textures, starting with {}: halve it{}.", describe(largest),
                       traitsOf(largest.format).bits > 4 ? ", or give it 16 colours" : "");
}

std::string fewerBytes(const Summary& asset, double most) {
    const double excess = static_cast<double>(asset.bytes) - most;
    if (excess <= static_cast<double>(asset.lodBytes) / 2) {
        return fmt::format("Set lod_bytes to {:.0f}: its LODs take {} bytes.",
                           static_cast<double>(asset.lodBytes) - excess, asset.lodBytes);
    }
    if (2 * asset.textureBytes > asset.bytes) return smallerTextures(asset);
    return fewerTriangles(asset, 1 - excess / static_cast<double>(asset.bytes - asset.textureBytes));
}

std::string lessFill(const Summary& asset, double kept) {
    if (asset.antialiasing == Antialiasing::Full && kept > 0.85)
        return "Set antialiasing to \"reduced\", which saves up to a fifth of the time for each pixel.";
    if (asset.drawTimes.size() < 2)
        return "Cover fewer pixels: remove faces that overlap, or that lie behind others.";
    return fmt::format("Cover fewer pixels with material \"{}\", which takes {:.0f}% of the RDP's time.",
                       asset.drawTimes[0].name, 100 * asset.drawTimes[0].amount);
}

std::string fasterFrames(const Summary& asset, const FrameSummary& frames, double kept) {
    return fmt::format("It is slow at {}. {}", frames.place,
                       frames.rdpLimits
                           ? lessFill(asset, kept)
                           : fmt::format("Hide or remove {:.0f}% of the triangles in view there.",
                                         std::ceil(100 * (1 - kept))));
}

std::string otherFormat(const Summary& asset, const Limit& limit) {
    const TextureSummary& texture =
        *std::ranges::find_if(asset.textures, [&](const auto& one) { return !limit.allows(one.format); });
    std::vector<std::string_view> names;
    names.reserve(limit.formats.size());
    for (const TextureFormat format : limit.formats) names.push_back(kTextureFormatNames[format]);
    return fmt::format("Give {} one of the formats {}, as in a name that ends \".{}.png\".",
                       describe(texture), fmt::join(names, ", "), names.front());
}

std::string remedyForRate(const ScenarioBudget& scenario, const Game& game) {
    // The choices are listed with those that change the game least first.
    for (const PricedChoice& choice : scenario.choices) {
        const bool fits =
            scenario.bytes() + static_cast<double>(choice.moreBytes) <= game.megabytes * double{kMegabyte};
        if (!choice.current && fits && choice.result.slowRate >= game.frameRate &&
            !choice.topic.starts_with("Audio"))
            return fmt::format("{}: {} would give {:.1f}.", choice.topic, choice.option, choice.result.rate);
    }
    if (scenario.limit == "CPU") return "The CPU limits it, so cheaper art would not help.";
    const auto time = scenario.limit == "RSP" ? &ScenarioLoad::rsp : &ScenarioLoad::rdp;
    const ScenarioLoad& heaviest = *std::ranges::max_element(scenario.loads, {}, time);
    return fmt::format("The {} limits it, and \"{}\" takes most of that, {:.1f} ms.", scenario.limit,
                       heaviest.name, heaviest.*time);
}

std::string remedyFor(const Summary& asset, const Limit& limit) {
    const double kept = limit.most / valueOf(asset, limit).value_or(1);
    switch (limit.metric) {
        case Metric::Triangles: return fewerTriangles(asset, kept);
        case Metric::Rsp: return lessGeometry(asset, kept);
        case Metric::Vertices: return fewerVertices(asset, kept);
        case Metric::Bones:
            return "Remove the keys of small bones, such as fingers: only the bones that a clip moves are "
                   "kept.";
        case Metric::Materials:
            return fmt::format("Merge material \"{}\", which has only {} triangles, into another.",
                               asset.materials.back().name, asset.materials.back().amount);
        case Metric::TextureSize:
            return fmt::format("Shrink {} to {} each way.",
                               describe(std::ranges::max(asset.textures, {}, &TextureSummary::side)),
                               limit.most);
        case Metric::TextureFormats: return otherFormat(asset, limit);
        case Metric::TextureBytes: return smallerTextures(asset);
        case Metric::Bytes: return fewerBytes(asset, limit.most);
        case Metric::Rdp: return lessFill(asset, kept);
        case Metric::Frame: return fasterFrames(asset, asset.frames.value_or(FrameSummary{}), kept);
    }
    return {};
}

std::string remedyForMemory(const ScenarioBudget& scenario) {
    const Share& largest = *std::ranges::max_element(scenario.memory, {}, &Share::amount);
    return fmt::format("The largest part is \"{}\", with {:.0f} KB.", largest.name, largest.amount / 1024);
}

}  // namespace

std::vector<Finding> withRemedies(std::vector<Finding> findings, const Summary& asset) {
    for (Finding& finding : findings) {
        if (finding.goal) finding.remedy = remedyFor(asset, *finding.goal);
    }
    return findings;
}

std::vector<Finding> withRemedies(std::vector<Finding> findings, const ScenarioBudget& scenario,
                                  const Game& game) {
    for (Finding& finding : findings)
        finding.remedy =
            finding.metric == kMemoryKey ? remedyForMemory(scenario) : remedyForRate(scenario, game);
    return findings;
}

}  // namespace n64opt::report
