#include "sample_data/generator/map_builder.h"

#include <cstring>
#include <set>

#include <fmt/core.h>

#include "lib/rays/tracer.h"
#include "lib/scene/geometry.h"

namespace n64opt::samples {
namespace {

using formats::quake::kLightmapSide;

constexpr float kUnitsPerLightTexel = 16;

std::uint32_t sizeOf(const auto& lump) {
    return static_cast<std::uint32_t>(lump.size());
}

/// A side of a box, counter-clockwise from inside it.
std::array<glm::vec3, 4> sideOf(const Box& box, int axis, bool high) {
    std::array<glm::vec3, 4> corners{};
    const int across = axis == 0 ? 1 : 0;
    const int up = axis == 2 ? 1 : 2;
    for (int i = 0; i < 4; ++i)
        corners[i] =
            cornerOf(box, (high ? 1U : 0U) << axis | (i == 1 || i == 2 ? 1U : 0U) << across | (i / 2U) << up);
    if (high != (axis == 1)) corners = {corners[1], corners[0], corners[3], corners[2]};
    return corners;
}

}  // namespace

class MapBuilder::Compiler {
public:
    explicit Compiler(MapBuilder source) : source_(std::move(source)) {}

    Bsp run() {
        Box all;
        for (const Room& room : source_.rooms) all.add(room.box.grown(16));
        for (int axis = 0; axis < 3; ++axis) {
            std::set<float> places{all.low[axis], all.high[axis]};
            for (const Room& room : source_.rooms) places.insert({room.box.low[axis], room.box.high[axis]});
            lines_[axis].assign(places.begin(), places.end());
        }
        split({{0, 0, 0}, glm::ivec3(lines_[0].size(), lines_[1].size(), lines_[2].size()) - 1});

        Mesh walls{{}, {Material{}}, {Part{}}, {}, {}};
        for (const Sheet& sheet : source_.sheets_) {
            if (sheet.model != 0 || sheet.patchWidth != 0 || sheet.stretched) continue;
            for (const std::size_t i : {1, 2})
                walls.faces.push_back(
                    {{Corner{sheet.points[0]}, Corner{sheet.points[i]}, Corner{sheet.points[i + 1]}}});
        }
        const rays::Tracer tracer(walls);
        for (std::size_t model = 0; model < source_.models_; ++model) {
            const std::uint32_t first = sizeOf(bsp_.surfaces);
            for (const Sheet& sheet : source_.sheets_) {
                if (sheet.model == model) addSurface(sheet, tracer);
            }
            bsp_.models.push_back(
                {all, {first, sizeOf(bsp_.surfaces) - first}, {0, model == 0 ? sizeOf(bsp_.brushes) : 0}});
        }
        addVisibility(tracer);
        bsp_.entities.assign(source_.entities.c_str(),
                             source_.entities.c_str() + source_.entities.size() + 1);
        return bsp_;
    }

private:
    /// Of the grid that the rooms' sides make.
    using Region = Bounds<glm::ivec3>;

    [[nodiscard]] Box boxOf(const Region& region) const {
        const auto at = [&](glm::ivec3 i) {
            return glm::vec3(lines_[0][i.x], lines_[1][i.y], lines_[2][i.z]);
        };
        return {at(region.low), at(region.high)};
    }

    [[nodiscard]] const Room* roomAt(glm::ivec3 square) const {
        const glm::vec3 point = boxOf({square, square + 1}).center();
        const auto room = std::ranges::find_if(source_.rooms, [&](const Room& one) {
            return glm::clamp(point, one.box.low, one.box.high) == point;
        });
        return room == source_.rooms.end() ? nullptr : &*room;
    }

    static std::vector<glm::ivec3> squaresOf(const Region& region) {
        const glm::ivec3 size = region.size();
        std::vector<glm::ivec3> squares(static_cast<std::size_t>(size.x) * size.y * size.z);
        for (int i = 0; i < std::ssize(squares); ++i)
            squares[i] = region.low + glm::ivec3(i % size.x, i / size.x % size.y, i / (size.x * size.y));
        return squares;
    }

    std::uint32_t planeAt(int axis, float place, float sign) {
        Plane& plane = bsp_.planes.emplace_back(Plane{{}, place * sign});
        plane.normal[axis] = sign;
        return sizeOf(bsp_.planes) - 1;
    }

    std::uint32_t shaderNamed(const std::string& name) {
        const auto found =
            std::ranges::find_if(bsp_.shaders, [&](const Bsp::Shader& s) { return name == s.name.data(); });
        if (found != bsp_.shaders.end()) return static_cast<std::uint32_t>(found - bsp_.shaders.begin());
        Bsp::Shader& shader = bsp_.shaders.emplace_back(Bsp::Shader{{}, 0, Bsp::Shader::kSolid});
        name.copy(shader.name.data(), shader.name.size() - 1);
        return sizeOf(bsp_.shaders) - 1;
    }

    std::int32_t split(const Region& region) {
        const std::vector<glm::ivec3> squares = squaresOf(region);
        const Room* room = roomAt(region.low);
        if (std::ranges::all_of(squares, [&](glm::ivec3 square) { return roomAt(square) == room; }))
            return addLeaf(region, room);
        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int i) { return region.size()[i]; });
        Region front = region;
        Region back = region;
        front.low[axis] = back.high[axis] = region.center()[axis];
        const auto index = static_cast<std::int32_t>(bsp_.nodes.size());
        bsp_.nodes.push_back({planeAt(axis, lines_[axis][front.low[axis]], 1), {}, {}});
        const std::array children{split(front), split(back)};
        bsp_.nodes[index].children = children;
        return index;
    }

    std::int32_t addLeaf(const Region& region, const Room* room) {
        const Box box = boxOf(region);
        bsp_.leaves.push_back(
            {room != nullptr ? static_cast<std::int32_t>(clusters_.size()) : -1, 0, {}, {}, {}});
        if (room != nullptr) clusters_.push_back(box);
        if (room == nullptr) bsp_.brushes.push_back({{sizeOf(bsp_.brushSides), 6}, shaderNamed("noshader")});
        for (int side = 0; side < 6; ++side) {
            const int axis = side / 2;
            const bool high = side % 2 == 1;
            if (room == nullptr) {
                bsp_.brushSides.push_back(
                    {planeAt(axis, (high ? box.high : box.low)[axis], high ? 1 : -1), 0});
                continue;
            }
            for (const glm::ivec3 square : squaresOf(region)) {
                glm::ivec3 next = square;
                next[axis] += high ? 1 : -1;
                if (roomAt(next) == nullptr)
                    source_.addQuad(axis < 2 ? room->wall
                                    : high   ? room->ceiling
                                             : room->floor,
                                    sideOf(boxOf({square, square + 1}), axis, high));
            }
        }
        return -static_cast<std::int32_t>(bsp_.leaves.size());
    }

    /// As it is stored: a quarter of what shows.
    [[nodiscard]] Rgba lightAt(glm::vec3 point, glm::vec3 normal, const rays::Tracer& walls) const {
        glm::vec3 light(0.22F, 0.24F, 0.3F);
        for (const Lamp& lamp : source_.lamps) {
            const float distance = glm::distance(lamp.position, point);
            if (!walls.separates(glm::mix(point + normal, lamp.position, 0.01F), lamp.position))
                light += lamp.color * std::max(glm::dot(normal, lamp.position - point), 0.0F) * 192.0F /
                         (distance * (distance + 64));
        }
        return roundColor(glm::vec4(light / 4.0F, 1) * 255.0F);
    }

    /// Lays a quad's light in the next free place of the pages, and gives its corners their coordinates.
    void addLightmap(Bsp::Surface& surface, std::span<Bsp::Vertex> corners, const rays::Tracer& walls) {
        const glm::vec3 across = corners[1].position - corners[0].position;
        const glm::vec3 up = corners[3].position - corners[0].position;
        const glm::ivec2 steps =
            glm::min(glm::ceil(glm::vec2(glm::length(across), glm::length(up)) / kUnitsPerLightTexel), 63.0F);
        if (shelf_.x + steps.x >= kLightmapSide) shelf_ = {0, shelfTop_};
        if (bsp_.lightmaps.empty() || shelf_.y + steps.y >= kLightmapSide) {
            bsp_.lightmaps.emplace_back();
            shelf_ = {0, shelfTop_ = 0};
        }
        for (int i = 0; i < (steps.x + 1) * (steps.y + 1); ++i) {
            const glm::ivec2 texel(i % (steps.x + 1), i / (steps.x + 1));
            const glm::vec2 share =
                glm::mix(glm::vec2(0.01F), glm::vec2(0.99F), glm::vec2(texel) / glm::vec2(steps));
            const Rgba light =
                lightAt(corners[0].position + across * share.x + up * share.y, corners[0].normal, walls);
            bsp_.lightmaps.back()[(shelf_.y + texel.y) * kLightmapSide + shelf_.x + texel.x] = {
                light[0], light[1], light[2]};
        }
        for (int i = 0; i < 4; ++i)
            corners[i].lightUv = (glm::vec2(shelf_ + steps * glm::ivec2(i == 1 || i == 2, i / 2)) + 0.5F) /
                                 float{kLightmapSide};
        surface.lightmap = static_cast<std::int32_t>(bsp_.lightmaps.size() - 1);
        shelf_.x += steps.x + 1;
        shelfTop_ = std::max(shelfTop_, shelf_.y + steps.y + 1);
    }

    void addSurface(const Sheet& sheet, const rays::Tracer& walls) {
        const std::vector<glm::vec3>& points = sheet.points;
        const std::uint32_t width = sheet.patchWidth;
        Bsp::Surface& surface =
            bsp_.surfaces.emplace_back(Bsp::Surface{shaderNamed(sheet.shader),
                                                    -1,
                                                    width > 0 ? Bsp::Surface::kPatch : Bsp::Surface::kPlanar,
                                                    {sizeOf(bsp_.vertices), sizeOf(points)},
                                                    {0, width > 0 ? 0U : 6U},
                                                    -3,
                                                    {},
                                                    {},
                                                    width,
                                                    width > 0 ? sizeOf(points) / width : 0});
        bsp_.indices = {0, 2, 1, 0, 3, 2};
        for (std::size_t i = 0; i < points.size(); ++i) {
            Bsp::Vertex vertex{points[i], {}, {}, {}, {}};
            if (width > 0) {
                const glm::vec3 along =
                    points[i + (i % width + 1 < width ? 1 : 0)] - points[i - (i % width > 0 ? 1 : 0)];
                vertex.normal = unitOr(glm::cross(along, points[width] - points[0]), {0, 0, 1});
                vertex.uv = glm::vec2(i % width, i / width) / 4.0F;
            } else {
                vertex.normal = glm::normalize(glm::cross(points[1] - points[0], points[3] - points[0]));
                const glm::vec3 at = points[i] / 128.0F;
                vertex.uv = std::abs(vertex.normal.z) > 0.7F ? glm::vec2(at) : glm::vec2(at.x + at.y, -at.z);
                if (sheet.stretched) vertex.uv = {i == 1 || i == 2, i < 2};
            }
            vertex.color = lightAt(vertex.position, vertex.normal, walls);
            bsp_.vertices.push_back(vertex);
        }
        if (width == 0) addLightmap(surface, std::span(bsp_.vertices).last(4), walls);
    }

    void addVisibility(const rays::Tracer& walls) {
        const std::array size{sizeOf(clusters_), (sizeOf(clusters_) + 7) / 8};
        bsp_.visibility.resize(sizeof size + std::size_t{size[0]} * size[1]);
        std::memcpy(bsp_.visibility.data(), size.data(), sizeof size);
        const auto pointOf = [&](std::size_t cluster, int i) {
            const Box box = clusters_[cluster].grown(-1);
            return box.low + box.size() * glm::vec3(i % 4, i / 4 % 4, i / 16 % 4) / 3.0F;
        };
        for (std::size_t pair = 0; pair < clusters_.size() * clusters_.size(); ++pair) {
            const std::size_t from = pair / clusters_.size();
            const std::size_t to = pair % clusters_.size();
            bool seen = false;
            for (int i = 0; i < 64 * 64 && !seen; ++i)
                seen = !walls.separates(pointOf(from, i), pointOf(to, i / 64));
            if (seen) bsp_.visibility[sizeof size + from * size[1] + to / 8] |= 1U << to % 8;
        }
    }

    MapBuilder source_;
    Bsp bsp_;
    std::array<std::vector<float>, 3> lines_;
    std::vector<Box> clusters_;
    glm::ivec2 shelf_{};
    int shelfTop_ = 0;
};

void MapBuilder::addQuad(const std::string& shader, const std::array<glm::vec3, 4>& corners, bool stretched) {
    sheets_.push_back({shader, {corners.begin(), corners.end()}, 0, stretched, 0});
}

void MapBuilder::addPatch(const std::string& shader, std::span<const glm::vec3> points, std::uint32_t width) {
    sheets_.push_back({shader, {points.begin(), points.end()}, width, false, 0});
}

void MapBuilder::addMover(const std::string& className, const std::string& shader, const Box& box) {
    for (int side = 0; side < 6; ++side) {
        const std::array<glm::vec3, 4> inward = sideOf(box, side / 2, side % 2 == 1);
        sheets_.push_back({shader, {inward[1], inward[0], inward[3], inward[2]}, 0, false, models_});
    }
    entities += fmt::format("{{\n\"classname\" \"{}\"\n\"model\" \"*{}\"\n}}\n", className, models_++);
}

void MapBuilder::addEntity(const std::string& className, glm::vec3 origin, int angle) {
    entities += fmt::format("{{\n\"classname\" \"{}\"\n\"origin\" \"{} {} {}\"\n\"angle\" \"{}\"\n}}\n",
                            className, origin.x, origin.y, origin.z, angle);
}

Bsp MapBuilder::compile() const {
    return Compiler(*this).run();
}

Bytes writeBsp(const Bsp& bsp) {
    formats::quake::BspHeader header;
    Bytes bytes(sizeof header);
    Bsp::forEachLump(bsp, [&](std::size_t number, std::string_view /*name*/, const auto& lump) {
        const std::span<const std::byte> data = std::as_bytes(std::span(lump));
        header.lumps[number] = {sizeOf(bytes), sizeOf(data)};
        for (const std::byte byte : data) bytes.push_back(static_cast<std::uint8_t>(byte));
        bytes.resize(roundUp(bytes.size(), 4));
    });
    std::memcpy(bytes.data(), &header, sizeof header);
    return bytes;
}

}  // namespace n64opt::samples
