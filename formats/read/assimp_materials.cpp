#include "formats/read/assimp_materials.h"

#include <algorithm>

#include <assimp/GltfMaterial.h>
#include <fmt/core.h>

#include "formats/read/color.h"

namespace n64opt::formats {
namespace {

template <class T>
T property(const aiMaterial& material, const char* key, unsigned type, unsigned index, T fallback) {
    material.Get(key, type, index, fallback);
    return fallback;
}

Wrap wrapOf(int mode) {
    return mode == aiTextureMapMode_Mirror                                    ? Wrap::Mirror
           : mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::Clamp
                                                                              : Wrap::Repeat;
}

/// Most formats have no word for what a texture's alpha means, so its values decide.
Layer layerShownBy(const Image& image) {
    const auto countFrom = [&](int low, int high) {
        return std::ranges::count_if(image.pixels, [&](Rgba p) { return p[3] >= low && p[3] <= high; });
    };
    const auto clear = countFrom(0, 31);
    const auto partial = countFrom(32, 223);
    // An alpha channel that is all zero was never meant as one.
    if (clear + partial == 0 || clear == std::ssize(image.pixels)) return Layer::Opaque;
    return partial <= clear / 2 ? Layer::Cutout : Layer::Translucent;
}

/// A mask has its opacity in its alpha or, failing that, in its brightness.
std::shared_ptr<const SourceImage> withMask(const SourceImage* color, const SourceImage& mask) {
    auto result = std::make_shared<SourceImage>(
        color != nullptr
            ? *color
            : SourceImage{mask.name, Image(mask.image.width, mask.image.height, {255, 255, 255, 255}),
                          mask.format});
    const int channel = layerShownBy(mask.image) == Layer::Opaque ? 1 : 3;
    Image& image = result->image;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(image.width, image.height);
            image.at(x, y)[3] = roundColor(sampleImage(mask.image, uv, {Wrap::Clamp, Wrap::Clamp}))[channel];
        }
    }
    return result;
}

}  // namespace

bool hasColors(const aiMesh& mesh) {
    return mesh.HasVertexColors(0) &&
           std::any_of(mesh.mColors[0], mesh.mColors[0] + mesh.mNumVertices,
                       [](const aiColor4D& color) { return color != aiColor4D(0); });
}

AssimpMaterial AssimpMaterials::read(const aiMesh& mesh) {
    const aiMaterial& source = *scene_.mMaterials[mesh.mMaterialIndex];
    AssimpMaterial result;
    Material& material = result.material;
    material.name =
        property(source, AI_MATKEY_NAME, aiString(fmt::format("material {}", mesh.mMaterialIndex))).C_Str();
    material.vertexColors = hasColors(mesh);
    result.twoSided = property(source, AI_MATKEY_TWOSIDED, 0) != 0;
    // OBJ's "illum 0" is written by exporters that mean nothing by it.
    if (property(source, AI_MATKEY_SHADING_MODEL, 0) == aiShadingMode_NoShading && extension_ != ".obj")
        material.shading = Shading::Unlit;
    if (mesh.HasTextureCoords(0)) readTextures(source, result);

    // In modelling programs a texture takes the place of the colour, which they leave at some grey. Only OBJ
    // and glTF multiply the two, and in OBJ a grey is still more likely a leftover than a choice.
    const aiColor4D diffuse = property(source, AI_MATKEY_COLOR_DIFFUSE, aiColor4D(0.8F, 0.8F, 0.8F, 1));
    const bool grey = diffuse.r == diffuse.g && diffuse.g == diffuse.b;
    const bool replaced = material.image ? grey || extension_ != ".obj" : material.vertexColors && grey;
    if (linear_ || !replaced) result.color = {diffuse.r, diffuse.g, diffuse.b, 1};
    if (linear_) result.color = toDisplay(result.color);

    // Exporters disagree on whether 0 is clear or opaque, and nobody draws a material that is wholly clear.
    const float opacity = property(source, AI_MATKEY_OPACITY, 1.0F);
    if (opacity > 0 && opacity < 1) {
        result.color.a = opacity;
        material.layer = Layer::Translucent;
    }
    if (const aiString mode = property(source, AI_MATKEY_GLTF_ALPHAMODE, aiString()); mode.length > 0) {
        material.layer = mode == aiString("MASK")    ? Layer::Cutout
                         : mode == aiString("BLEND") ? Layer::Translucent
                                                     : Layer::Opaque;
        material.cutoff = property(source, AI_MATKEY_GLTF_ALPHACUTOFF, material.cutoff);
    }
    return result;
}

void AssimpMaterials::readTextures(const aiMaterial& source, AssimpMaterial& into) {
    Material& material = into.material;
    aiString path;
    // Assimp makes up a name for a Quake model with no skin.
    if (source.GetTexture(aiTextureType_DIFFUSE, 0, &path) == AI_SUCCESS &&
        path == aiString("$texture_dummy.bmp"))
        return;
    for (const aiTextureType type : {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}) {
        if (material.image || source.GetTexture(type, 0, &path) != AI_SUCCESS || path.length == 0) continue;
        material.image = image(path);
        material.wraps = {wrapOf(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                          wrapOf(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
        into.uvSet = property(source, AI_MATKEY_UVWSRC(type, 0), 0);
    }
    if (source.GetTexture(aiTextureType_OPACITY, 0, &path) == AI_SUCCESS && path.length > 0) {
        const std::shared_ptr<const SourceImage> mask = image(path);
        if (mask != material.image) material.image = withMask(material.image.get(), *mask);
    }
    if (material.image) material.layer = layerShownBy(material.image->image);
}

std::shared_ptr<const SourceImage> AssimpMaterials::image(const aiString& path) {
    const aiTexture* texture = scene_.GetEmbeddedTexture(path.C_Str());
    if (texture == nullptr) return builder_.images.load(path.C_Str());
    std::shared_ptr<const SourceImage>& image = embedded_[texture];
    if (image) return image;
    const std::string name =
        aiScene::GetShortFilename((texture->mFilename.length > 0 ? texture->mFilename : path).C_Str());
    if (texture->mHeight == 0)
        return image = decodeImage({reinterpret_cast<const std::uint8_t*>(texture->pcData), texture->mWidth},
                                   name);
    Image pixels(static_cast<int>(texture->mWidth), static_cast<int>(texture->mHeight));
    std::transform(texture->pcData, texture->pcData + pixels.pixels.size(), pixels.pixels.begin(),
                   [](aiTexel t) { return Rgba{t.r, t.g, t.b, t.a}; });
    return image = std::make_shared<SourceImage>(SourceImage{name, std::move(pixels), std::nullopt});
}

}  // namespace n64opt::formats
