#include "formats/read/gltf_materials.h"

#include <cmath>

#include "formats/read/fast64_combiner.h"
#include "formats/read/fast64_material.h"

namespace n64opt::formats {
namespace {

using tinygltf::Value;

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

double brightest(glm::dvec3 color) {
    return std::max({color.r, color.g, color.b});
}

}  // namespace

struct GltfMaterials::TextureUse {
    int index;
    int uvSet;
    Value transform;

    explicit TextureUse(const tinygltf::TextureInfo& info)
        : index(info.index),
          uvSet(info.texCoord),
          transform(extensionIn(info.extensions, "KHR_texture_transform")) {}
    explicit TextureUse(const Value& info)
        : index(static_cast<int>(numberOr(memberOf(info, "index"), -1))),
          uvSet(static_cast<int>(numberOr(memberOf(info, "texCoord"), 0))),
          transform(memberOf(memberOf(info, "extensions"), "KHR_texture_transform")) {}
};

const GltfMaterial& GltfMaterials::operator[](int index) {
    const auto known = materials_.find(index);
    return (known != materials_.end() ? known : materials_.emplace(index, read(index)).first)->second;
}

GltfMaterial GltfMaterials::read(int index) {
    GltfMaterial result;
    Material& material = result.material;
    material.name = "default";
    if (index < 0) return result;
    const tinygltf::Material& source = itemOf(document_.model.materials, index, "material");
    material.name = source.name.empty() ? fmt::format("material {}", index) : source.name;
    material.layer = source.alphaMode == "MASK"    ? Layer::Cutout
                     : source.alphaMode == "BLEND" ? Layer::Translucent
                                                   : Layer::Opaque;
    material.cutoff = static_cast<float>(source.alphaCutoff);
    if (material.layer == Layer::Cutout && material.cutoff <= 0) material.layer = Layer::Opaque;
    if (source.extensions.contains("KHR_materials_unlit")) material.shading = Shading::Unlit;
    result.twoSided = source.doubleSided;

    result.factor = vectorOr(source.pbrMetallicRoughness.baseColorFactor, result.factor);
    TextureUse texture(source.pbrMetallicRoughness.baseColorTexture);
    if (const Value& older = extensionIn(source.extensions, "KHR_materials_pbrSpecularGlossiness");
        older.IsObject()) {
        result.factor = vectorOr(older.Get("diffuseFactor"), glm::dvec4(1));
        texture = TextureUse(older.Get("diffuseTexture"));
    }

    // A material that mostly glows is drawn unlit, in its glow.
    const glm::dvec3 glow = vectorOr(source.emissiveFactor, {});
    const bool glowIsMapped = source.emissiveTexture.index >= 0;
    const bool sameMap = source.emissiveTexture.index == texture.index;
    if (brightest(glow) > 0 &&
        (sameMap ? brightest(glow) >= brightest(result.factor) / 2 : brightest(result.factor) < 0.05)) {
        material.shading = Shading::Unlit;
        result.factor = {glm::min(glow + glm::dvec3(result.factor) / 2.0, 1.0), result.factor.a};
        if (glowIsMapped || material.layer == Layer::Opaque) texture = TextureUse(source.emissiveTexture);
    } else if (brightest(glow) > 0 && material.lit()) {
        builder_.diagnostics.warn(fmt::format("material \"{}\": its emission is left out", material.name));
    }
    if (source.extensions.contains("KHR_materials_transmission")) {
        builder_.diagnostics.warn(fmt::format(
            "material \"{}\": transmission is left out; use alpha blending for glass", material.name));
    }
    if (texture.index >= 0) useTexture(result, texture);
    // Once Fast64 is enabled, Blender gives every material these properties.
    if (const Value& f3d = memberOf(source.extras, "f3d_mat");
        f3d.IsObject() &&
        (!memberOf(f3d, "combiner1").Keys().empty() || settingOf(source.extras, "is_f3d", 0) != 0))
        readFast64Material(
            f3d, [&](const std::string& name) { return blenderImage(name); }, result, builder_.diagnostics);
    return result;
}

void GltfMaterials::useTexture(GltfMaterial& into, const TextureUse& use) {
    const tinygltf::Texture& texture = itemOf(document_.model.textures, use.index, "texture");
    if (texture.source < 0)
        throw Error(
            fmt::format("material \"{}\": its texture has no PNG or JPEG image; KTX2 and WebP cannot be read",
                        into.material.name));
    into.material.image = image(texture.source);
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = itemOf(document_.model.samplers, texture.sampler, "sampler");
        into.material.wraps = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
        into.material.nearest = sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    into.uvSet = static_cast<int>(numberOr(memberOf(use.transform, "texCoord"), use.uvSet));
    const glm::dvec2 scale = vectorOr(memberOf(use.transform, "scale"), glm::dvec4(1));
    const double angle = numberOr(memberOf(use.transform, "rotation"), 0);
    into.uvTransform = {glm::dvec2(std::cos(angle), -std::sin(angle)) * scale.x,
                        glm::dvec2(std::sin(angle), std::cos(angle)) * scale.y,
                        glm::dvec2(vectorOr(memberOf(use.transform, "offset"), {}))};
}

std::shared_ptr<const SourceImage> GltfMaterials::blenderImage(const std::string& name) {
    // Blender numbers the images that have one name, as in "wall.png.001", and its exporter drops the ".png".
    const std::string suffix = extensionOf(name);
    const bool numbered = suffix.size() == 4 && suffix.find_first_not_of(".0123456789") == std::string::npos;
    const std::string file = name.substr(0, name.size() - (numbered ? 4 : 0));
    for (int i = 0; i < std::ssize(document_.model.images); ++i) {
        const std::string& own = document_.model.images[i].name;
        if (own == name || own == file || own == Path(file).stem()) return image(i);
    }
    return builder_.images.load(
        !builder_.finder.find(file) && builder_.finder.find(file + ".png") ? file + ".png" : file);
}

std::shared_ptr<const SourceImage> GltfMaterials::image(int index) {
    const tinygltf::Image& source = itemOf(document_.model.images, index, "image");
    std::shared_ptr<const SourceImage>& image = images_[index];
    if (image) return image;
    const std::string name = !source.uri.empty()   ? Path(source.uri).filename().string()
                             : source.name.empty() ? fmt::format("image {}", index)
                                                   : source.name;
    if (source.bufferView >= 0) return image = decodeImage(document_.viewBytes(source.bufferView), name);
    // TinyGLTF reads a plus in a file's name as a space, so the name gets a second chance as it is written.
    return image = source.image.empty() ? builder_.images.load(source.uri) : decodeImage(source.image, name);
}

}  // namespace n64opt::formats
