#include "lib/passes/light/choose_shading.h"

#include <algorithm>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

/// Less than a step of the 5-bit frame buffer.
constexpr float kSameColor = 4.0F / 255;
/// Beyond this, colours are painted face by face, and a change of primitive colour for each would cost more
/// than the vertices do.
constexpr std::size_t kMostFaceColors = 64;

glm::vec3 meanColor(const Face& face) {
    return cornerAt(face, glm::vec3(1.0F / 3)).color;
}

bool hasOneColor(const Face& face) {
    const glm::vec3 mean = meanColor(face);
    return std::ranges::all_of(face.corners, [&](const Corner& corner) {
        return glm::all(glm::lessThanEqual(glm::abs(glm::vec3(corner.color) - mean), glm::vec3(kSameColor)));
    });
}

}  // namespace

bool isPainted(const Mesh& mesh) {
    Numbering<Rgba> colors;
    for (const Face& face : mesh.faces) {
        const Material& material = mesh.materials[face.material];
        if (!material.lit() || !material.vertexColors) continue;
        colors(roundColor(glm::vec4(meanColor(face), 1) * 255.0F));
        if (!hasOneColor(face) || colors.size() > kMostFaceColors) return true;
    }
    return false;
}

void chooseShading(Mesh& mesh, const ShadingOptions& options, Diagnostics& diagnostics) {
    // One choice for the whole model: a lit face on an unlit body would look like a mask.
    const auto hasColors = [](const Material& material) { return material.lit() && material.vertexColors; };
    const bool painted = options.lit && std::ranges::any_of(mesh.materials, hasColors) &&
                         (options.paintedElsewhere || isPainted(mesh));
    for (Material& material : mesh.materials) {
        if (!options.lit) material.shading = Shading::Unlit;
        if (painted && hasColors(material)) {
            material.shading = options.litColors ? Shading::LitAndColored : Shading::Unlit;
        }
    }
    if (painted && !options.litColors) {
        diagnostics.note(
            "kept the painted vertex colours and left them unlit, since this microcode cannot light a "
            "coloured vertex; --lighting baked or --microcode f3dex3 gives both");
    }
    for (Face& face : mesh.faces) {
        const Material& material = mesh.materials[face.material];
        if (material.shading != Shading::Lit || !material.vertexColors) continue;
        const glm::vec3 mean = meanColor(face);
        for (Corner& corner : face.corners) corner.color = {mean, corner.color.a};
        diagnostics.note(
            "each face has one vertex colour, so the colours became primitive colours and the model is lit");
    }
}

}  // namespace n64opt::passes
