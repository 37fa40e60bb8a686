#include "formats/read/fast64_material.h"

#include <charconv>

#include "formats/read/fast64_combiner.h"
#include "formats/read/fast64_render_mode.h"

namespace n64opt::formats {
namespace {

using tinygltf::Value;

/// Half a step of a colour's eight bits.
constexpr float kSame = 0.5F / 255;

bool isNear(glm::vec4 a, glm::vec4 b) {
    return glm::all(glm::lessThanEqual(glm::abs(a - b), glm::vec4(kSame)));
}

std::string textOf(const Value& group, const std::string& name, const std::string& fallback = "") {
    return memberOf(group, name).IsString() ? memberOf(group, name).Get<std::string>() : fallback;
}

/// 0 if it is no segmented address, such as the name of a symbol.
std::uint32_t addressIn(const std::string& text) {
    std::uint32_t address = 0;
    if (lowerCase(text).starts_with("0x"))
        std::from_chars(text.data() + 2, text.data() + text.size(), address, 16);
    return address >> 24U >= 1 && address >> 24U <= 15 && address % 8 == 0 ? address : 0;
}

class Fast64Reader {
public:
    Fast64Reader(const Value& f3d, const ImageByName& imageNamed, GltfMaterial& into,
                 Diagnostics& diagnostics)
        : f3d_(f3d),
          rdp_(memberOf(f3d, "rdp_settings")),
          combiner_(f3d),
          imageNamed_(imageNamed),
          into_(into),
          material_(into.material),
          diagnostics_(diagnostics) {}

    void run() {
        readModes();
        std::array<std::shared_ptr<const SourceImage>, 2> images;
        for (std::size_t i = 0; i < images.size(); ++i) {
            if (combiner_.readsTexture(i)) images[i] = imageOf(i);
        }
        material_.image = images[0] ? images[0] : images[1];
        if (material_.image) readTile(memberOf(f3d_, images[0] ? "tex0" : "tex1"));
        readShade();
        if (material_.image) combine(images);
        // Super Mario 64's models have their colours in their lights.
        if (material_.lit() && settingOf(f3d_, "set_lights", 1) != 0 &&
            settingOf(f3d_, "use_default_lighting", 1) != 0)
            into_.tint *= glm::vec4(glm::vec3(colorOf(f3d_, "default_light_color")), 1);
    }

private:
    void warn(std::string_view text) {
        diagnostics_.warn(fmt::format("material \"{}\": {}", material_.name, text));
    }

    void readModes() {
        const SurfaceKind kind = surfaceKindOf(f3d_);
        material_.decal = kind == SurfaceKind::Decal;
        material_.layer = kind == SurfaceKind::Cutout ? Layer::Cutout
                          : kind == SurfaceKind::Translucent || kind == SurfaceKind::Decal
                              ? Layer::Translucent
                              : Layer::Opaque;
        // The RDP drops a pixel whose coverage times alpha is under an eighth.
        material_.cutoff = 0.125F;
        if (material_.layer == Layer::Opaque && settingOf(rdp_, "g_mdsft_alpha_compare", 0) == 1) {
            material_.layer = Layer::Cutout;
            material_.cutoff =
                settingOf(f3d_, "set_blend", 0) != 0 ? std::max(colorOf(f3d_, "blend_color").a, kSame) : 0.5F;
        }
        const bool cullsBack = settingOf(rdp_, "g_cull_back", into_.twoSided ? 0 : 1) != 0;
        into_.turnedOver = settingOf(rdp_, "g_cull_front", 0) != 0;
        into_.twoSided = !cullsBack && !into_.turnedOver;
        material_.nearest = settingOf(rdp_, "g_mdsft_text_filt", 2) == 0;
        material_.shading = settingOf(rdp_, "g_lighting", 1) != 0 ? Shading::Lit : Shading::Unlit;
        if (settingOf(rdp_, "g_tex_gen", 0) != 0)
            warn("its reflection mapping is left out, and its UVs are used");
    }

    /// With the colours that its format keeps.
    std::shared_ptr<const SourceImage> imageOf(std::size_t index) {
        using enum TextureFormat;
        constexpr std::array kMenu{I4, I8, Ia4, Ia8, Ia16, Ci4, Ci8, Rgba16, Rgba32};
        const Value& texture = memberOf(f3d_, index == 0 ? "tex0" : "tex1");
        const std::string name = textOf(memberOf(texture, "tex"), "name");
        const bool referenced = settingOf(texture, "use_tex_reference", 0) != 0;
        SourceImage source;
        if (referenced) {
            source = referencedImage(texture);
        } else if (!name.empty() || material_.image) {
            source = *(name.empty() ? material_.image : imageNamed_(name));
        } else {
            warn("its combiner reads a texture that it does not have, so white is used");
            return nullptr;
        }
        const int format = settingOf(texture, "tex_format", -1);
        if (format >= 0 && format < std::ssize(kMenu)) source.format = kMenu[format];
        const FormatTraits traits = traitsOf(source.format.value_or(Rgba32));
        for (Rgba& pixel : source.image.pixels) {
            if (!traits.grey) break;
            const auto intensity =
                roundColor(glm::vec4(glm::dot(toVector(pixel), {0.2126F, 0.7152F, 0.0722F, 0})))[0];
            pixel = {intensity, intensity, intensity, traits.alphaBits > 0 ? pixel[3] : intensity};
        }
        return std::make_shared<SourceImage>(std::move(source));
    }

    /// The game supplies it, so a plain one of its size stands in.
    SourceImage referencedImage(const Value& texture) {
        const glm::ivec2 size =
            glm::clamp(vectorOr(memberOf(texture, "tex_reference_size"), glm::dvec4(32)), 1.0, 1024.0);
        const std::string reference = textOf(texture, "tex_reference", "0x08000000");
        const Swap swap{addressIn(reference), addressIn(textOf(texture, "pal_reference"))};
        if (swap.texels == 0)
            warn(
                fmt::format("its texture reference \"{}\" is not a segmented address, so its texels are "
                            "exported for the game to fill",
                            reference));
        return {material_.name, Image(size.x, size.y, {200, 200, 200, 255}), TextureFormat::Rgba16, swap};
    }

    void readTile(const Value& texture) {
        const glm::dvec2 size(material_.image->image.width, material_.image->image.height);
        const glm::dvec2 scale = settingOf(f3d_, "scale_autoprop", 1) != 0
                                     ? glm::dvec4(1)
                                     : vectorOr(memberOf(f3d_, "tex_scale"), glm::dvec4(1));
        into_.uvSet = 0;
        into_.uvTransform = glm::dmat3x2(1);
        for (int axis = 0; axis < 2; ++axis) {
            const Value& tile = memberOf(texture, axis == 0 ? "S" : "T");
            const double low = numberOr(memberOf(tile, "low"), 0);
            // A clamp beyond the image lets it repeat or mirror until then.
            const bool clamped =
                settingOf(tile, "clamp", 0) != 0 && numberOr(memberOf(tile, "high"), 0) - low < size[axis];
            material_.wraps[axis] = clamped                             ? Wrap::Clamp
                                    : settingOf(tile, "mirror", 0) != 0 ? Wrap::Mirror
                                                                        : Wrap::Repeat;
            into_.uvTransform[axis][axis] =
                scale[axis] / std::exp2(std::clamp(settingOf(tile, "shift", 0), -5, 10));
            into_.uvTransform[2][axis] = -low / size[axis];
        }
    }

    /// What the combiner gives where the textures are white, and whether the shade has a part in it.
    void readShade() {
        const std::array white{glm::vec4(1), glm::vec4(1)};
        const std::array grey{glm::vec4(0.5F), glm::vec4(0.5F)};
        const glm::vec4 dark = combiner_(grey, glm::vec4(0));
        const glm::vec4 bright = combiner_(grey, glm::vec4(1));
        const bool shaded = glm::vec3(dark) != glm::vec3(bright);
        into_.factor = glm::dvec4(1);
        into_.tint = combiner_(white, glm::vec4(1));
        into_.usesVertexColor = {shaded, shaded, shaded, dark.a != bright.a};
        if (!shaded) material_.shading = Shading::Unlit;
        if (shaded && glm::vec3(dark) != glm::vec3(0))
            warn("its combiner adds to the shade or mixes with it, and is drawn as a product");
    }

    /// Unless the combiner only tints one texture, its result becomes the texture.
    void combine(const std::array<std::shared_ptr<const SourceImage>, 2>& images) {
        const SourceImage& own = *material_.image;
        Image combined(own.image.width, own.image.height);
        const glm::vec4 counts(1, 1, 1, material_.layer == Layer::Opaque ? 0 : 1);
        bool onlyTinted = true;
        for (int y = 0; y < combined.height; ++y) {
            for (int x = 0; x < combined.width; ++x) {
                const auto texelOf = [&](const std::shared_ptr<const SourceImage>& source) {
                    return source ? toVector(
                                        source->image.at(x % source->image.width, y % source->image.height)) /
                                        255.0F
                                  : glm::vec4(1);
                };
                const glm::vec4 result = combiner_({texelOf(images[0]), texelOf(images[1])}, glm::vec4(1));
                onlyTinted =
                    onlyTinted && isNear(result * counts, texelOf(material_.image) * into_.tint * counts);
                combined.at(x, y) = roundColor(result * 255.0F);
            }
        }
        if (images[0] && images[1]) warn("its two textures are combined into one, texel for texel");
        if (onlyTinted) return;
        if (own.swapped)
            return warn("its combiner does more than tint the game's texture, and only the tint is kept");
        material_.image =
            std::make_shared<SourceImage>(SourceImage{own.name, std::move(combined), std::nullopt});
        into_.tint = glm::vec4(1);
    }

    const Value& f3d_;
    const Value& rdp_;
    Fast64Combiner combiner_;
    const ImageByName& imageNamed_;
    GltfMaterial& into_;
    Material& material_;
    Diagnostics& diagnostics_;
};

}  // namespace

void readFast64Material(const Value& f3d, const ImageByName& imageNamed, GltfMaterial& into,
                        Diagnostics& diagnostics) {
    Fast64Reader(f3d, imageNamed, into, diagnostics).run();
}

}  // namespace n64opt::formats
