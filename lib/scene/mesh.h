// Faces and their materials. Plain data, in game units with Y up, and in display colours.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <glm/mat4x4.hpp>

#include "lib/image/texture.h"
#include "lib/scene/bounds.h"
#include "lib/scene/rig.h"

namespace n64opt {

/// Lists are drawn in this order.
enum class Layer : std::uint8_t { Opaque, Cutout, Translucent };
inline constexpr EnumNames<Layer, 3> kLayerNames{{"opaque", "cutout", "translucent"}};

enum class Shading : std::uint8_t {
    Lit,            ///< By the game's lights. Once `chooseShading` has run, each face has one colour.
    Unlit,          ///< Each corner has its own colour.
    LitAndColored,  ///< Both, which only F3DEX3 can do.
};

enum class Role : std::uint8_t {
    Surface,
    SkyWindow,  ///< The sky shows through it, and nothing else that lies behind it does.
    Backdrop,   ///< Behind everything, so it needs no Z.
};

/// A surface shows its texture, times its corners' colours, times the light.
struct Material {
    std::string name;
    std::shared_ptr<const SourceImage> image;
    std::shared_ptr<const Texture> texture;  ///< What `fitTextures` makes of the image.
    Wraps wraps{};
    bool nearest = false;  ///< Texels are hard squares.
    Layer layer = Layer::Opaque;
    float cutoff = 0.5F;  ///< The alpha below which a cut-out has a hole.
    Shading shading = Shading::Lit;
    bool vertexColors = false;  ///< The source has them.
    Role role = Role::Surface;
    bool decal = false;  ///< It is translucent, and lies in the plane of another surface.

    [[nodiscard]] bool lit() const { return shading != Shading::Unlit; }
    /// Neither what is behind it nor the game changes its colours.
    [[nodiscard]] bool hasFixedLook() const {
        return layer != Layer::Translucent && !(image && image->swapped);
    }
};

struct Corner {
    glm::vec3 position{};
    glm::vec3 normal{};
    glm::vec2 uv{};
    glm::vec4 color{1};      ///< From 0 to 1, with the material's colour multiplied in.
    std::uint32_t bone = 0;  ///< The one of a `Rig`'s matrices that moves it.
};

/// Faces own their corners, so that a pass can change one face without a thought for its neighbours. Equal
/// corners become one vertex in the code generator.
struct Face {
    std::array<Corner, 3> corners;  ///< Counter-clockwise from the front.
    std::uint32_t material = 0;
    std::uint32_t part = 0;
    bool twoSided = false;

    /// No pose changes its shape.
    [[nodiscard]] bool rigid() const {
        return corners[0].bone == corners[1].bone && corners[0].bone == corners[2].bone;
    }
};

/// One object of the source file.
struct Part {
    std::string name;
    int shape = -1;                  ///< Parts with the same shape were one mesh in the source.
    glm::dmat4 placement{1};         ///< Of that mesh. The faces already have it applied.
    std::vector<glm::dmat4> copies;  ///< Its faces are drawn again, moved by each of these.
    bool culledAlone = false;        ///< It has a culling volume of its own.
    int mover = 0;                   ///< In a level, the number of the door or platform that it belongs to.
    int lightmap = -1;               ///< In a map, the page that lights it.
};

enum class Antialiasing : std::uint8_t { Full, Reduced, Off };
inline constexpr EnumNames<Antialiasing, 3> kAntialiasingNames{{"full", "reduced", "off"}};

/// Choices that passes have measured, for the code generator to carry out.
struct DrawPlan {
    bool scheduleVertices = false;  ///< Reorder faces, and keep shared vertices from one load to the next.
    bool flatShading = false;
    bool modifyVertices = false;
    bool cullVolume = false;
    Antialiasing antialiasing = Antialiasing::Full;
};

/// The points that a 16-bit vertex can be at.
struct Grid {
    int precision = 0;  ///< There are 2^precision steps to a game unit.
    glm::vec3 origin{};

    [[nodiscard]] bool isGameUnits() const { return precision == 0 && origin == glm::vec3(0); }
};

struct Mesh {
    std::vector<Face> faces;
    std::vector<Material> materials;
    std::vector<Part> parts;
    Grid grid;
    DrawPlan plan;
    std::shared_ptr<const Poses> poses = {};  ///< If a rig moves it.
};

}  // namespace n64opt
