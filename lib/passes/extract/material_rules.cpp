#include "lib/passes/extract/material_rules.h"

#include <map>

#include "lib/base/glob.h"
#include "lib/image/edit.h"

namespace n64opt::passes {
namespace {

/// The last rule for a material to say anything of `member`.
template <class T>
std::optional<T> lastWord(std::span<const MaterialRule* const> rules,
                          std::optional<T> MaterialRule::* member) {
    std::optional<T> word;
    for (const MaterialRule* rule : rules) {
        if (rule->*member) word = rule->*member;
    }
    return word;
}

class RuleApplier {
public:
    /// Returns what is left for its faces.
    MaterialRule apply(Material& material, std::span<const MaterialRule* const> rules) {
        const auto said = [&](auto member) { return lastWord(rules, member); };
        material.decal = said(&MaterialRule::decal).value_or(material.decal);
        material.layer =
            said(&MaterialRule::layer)
                .value_or(material.decal || said(&MaterialRule::opacity).value_or(1) < 1 ? Layer::Translucent
                                                                                         : material.layer);
        material.cutoff = said(&MaterialRule::cutoff).value_or(material.cutoff);
        material.nearest = said(&MaterialRule::nearest).value_or(material.nearest);
        if (const auto lit = said(&MaterialRule::lit))
            material.shading = *lit ? Shading::Lit : Shading::Unlit;
        if (const auto wrap = said(&MaterialRule::wrap)) material.wraps = {*wrap, *wrap};
        if (material.image)
            changeImage(material, said(&MaterialRule::format), said(&MaterialRule::textureSize),
                        said(&MaterialRule::swapped));
        return {.match = {},
                .twoSided = said(&MaterialRule::twoSided),
                .tint = said(&MaterialRule::tint),
                .opacity = said(&MaterialRule::opacity)};
    }

private:
    void changeImage(Material& material, std::optional<TextureFormat> format, std::optional<int> side,
                     std::optional<Swap> swapped) {
        if (!format && !side && !swapped) return;
        const SourceImage& source = *material.image;
        const glm::ivec2 whole(source.image.width, source.image.height);
        const glm::ivec2 size = side ? halvedToFit(whole, *side) : whole;
        // Shrinking filters across an edge that repeats, and not across one that is clamped.
        const Wraps edges = size == whole ? Wraps{} : material.wraps;
        std::shared_ptr<const SourceImage>& changed = changed_[{
            material.image, format, side, swapped ? std::optional(swapped->texels) : std::nullopt, edges}];
        if (!changed) {
            changed = std::make_shared<SourceImage>(
                SourceImage{source.name, resized(source.image, size.x, size.y, material.wraps),
                            format ? format : source.format, swapped ? swapped : source.swapped});
        }
        material.image = changed;
    }

    /// Materials that share an image, and change it alike, still share it.
    std::map<std::tuple<std::shared_ptr<const SourceImage>, std::optional<TextureFormat>, std::optional<int>,
                        std::optional<std::uint32_t>, Wraps>,
             std::shared_ptr<const SourceImage>>
        changed_;
};

}  // namespace

void applyMaterialRules(Mesh& mesh, std::span<const MaterialRule> rules) {
    if (rules.empty()) return;
    RuleApplier applier;
    std::vector<MaterialRule> forFaces;
    for (Material& material : mesh.materials) {
        std::vector<const MaterialRule*> matching;
        for (const MaterialRule& rule : rules) {
            if (nameMatches(rule.match, material.name)) matching.push_back(&rule);
        }
        forFaces.push_back(applier.apply(material, matching));
    }
    for (Face& face : mesh.faces) {
        const MaterialRule& rule = forFaces[face.material];
        face.twoSided = rule.twoSided.value_or(face.twoSided);
        for (Corner& corner : face.corners) {
            if (rule.tint) corner.color *= toVector(*rule.tint) / 255.0F;
            corner.color.a = rule.opacity.value_or(corner.color.a);
        }
    }
}

}  // namespace n64opt::passes
