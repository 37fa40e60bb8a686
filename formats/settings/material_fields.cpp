#include "formats/settings/material_fields.h"

#include "lib/base/console.h"

namespace n64opt::formats {
namespace {

using namespace schema;
using R = passes::MaterialRule&;
using V = const Value&;

constexpr EnumNames<Wrap, 3> kWrapNames{{"repeat", "mirror", "clamp"}};
constexpr std::array<std::string_view, 2> kFilters{"bilinear", "nearest"};

const auto& fields() {
    // clang-format off
    static const std::vector<Field<passes::MaterialRule>> kFields{
        {"match", text(), "A glob for materials' names", [](R r, V v) { r.match = v; }},
        {"layer", word(kLayerNames.words), "What its alpha means", [](R r, V v) { r.layer = wordIn(v, kLayerNames); }},
        {"cutoff", number(0.01, 1), "The alpha below which a cut-out has a hole", [](R r, V v) { r.cutoff = v.get<float>(); }},
        {"decal", boolean(), "It lies in the plane of another surface, and is blended over it", [](R r, V v) { r.decal = v.get<bool>(); }},
        {"double_sided", boolean(), "Draw the backs of its faces", [](R r, V v) { r.twoSided = v.get<bool>(); }},
        {"lit", boolean(), "Whether light falls on it", [](R r, V v) { r.lit = v.get<bool>(); }},
        {"tint", colorSchema(), "A colour to multiply it by, as RRGGBB", [](R r, V v) { r.tint = colorIn(v); }},
        {"opacity", number(0, 1), "Its alpha; under 1, it is translucent", [](R r, V v) { r.opacity = v.get<float>(); }},
        {"filter", word(kFilters), "How its texels are blended", [](R r, V v) { r.nearest = v == "nearest"; }},
        {"wrap", word(kWrapNames.words), "What lies beyond its texture's edges", [](R r, V v) { r.wrap = wordIn(v, kWrapNames); }},
        {"texture_format", word(kTextureFormatNames.words), "Its texture's format", [](R r, V v) { r.format = wordIn(v, kTextureFormatNames); }},
        {"texture_size", integer(1, 1024), "The longest that a side of its texture may be", [](R r, V v) { r.textureSize = v.get<int>(); }},
        {"texture_segment", integer(1, 15), "The game points this segment at the texels to draw",
         [](R r, V v) { r.swapped = Swap{segmented(v, 0)}; }},
    };
    // clang-format on
    return kFields;
}

}  // namespace

Json colorSchema() {
    return text(kHexColorPattern);
}

Rgba colorIn(const Value& valid) {
    return fromRgba32(static_cast<std::uint32_t>(std::stoul(valid.get<std::string>(), nullptr, 16)) << 8U |
                      0xFFU);
}

Json materialRuleSchema() {
    return object(propertiesOf(fields()), {"match"});
}

passes::MaterialRule materialRuleIn(const Value& valid) {
    return withFields(passes::MaterialRule{}, fields(), valid);
}

}  // namespace n64opt::formats
