#include "lib/targets/f3dex/files/level_header.h"

#include <fmt/core.h>

namespace n64opt::f3dex {
namespace {

std::string stringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char c : text) {
        // A question mark could begin a trigraph.
        const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
        literal += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
    }
    return literal + '"';
}

std::string placeOf(const Entity& entity) {
    return fmt::format("{:.2f}f, {:.2f}f, {:.2f}f, {:.2f}f", entity.origin.x, entity.origin.y,
                       entity.origin.z, entity.angle);
}

}  // namespace

std::string levelMacros(const targets::Packaging& packaging, const Level& level,
                        const CompiledLevel& compiled) {
    const std::string prefix = packaging.symbolPrefix();
    std::string spawns;
    std::string entities;
    for (const Entity& entity : level.entities) {
        if (entity.spawn) spawns += fmt::format(" \\\n    {{{}}},", placeOf(entity));
        const bool drawn = compiled.movers.contains(entity.mover);
        entities +=
            fmt::format(" \\\n    ENTITY({}, {}, {})", stringLiteral(entity.className), placeOf(entity),
                        drawn ? fmt::format("{}mover_{}_dl", prefix, entity.mover) : "0");
        for (const auto& [key, value] : entity.keys)
            entities += fmt::format(" \\\n        KEY({}, {})", stringLiteral(key), stringLiteral(value));
    }
    return fmt::format(R"(
#define {0}LEVEL_BLOCKS {1}
#define {0}OCCLUDER_COUNT {2}
#define {0}SPAWN_COUNT {3}

/* {{x, y, z, degrees from +X towards -Z}}, for each spawn point. */
#define {0}SPAWNS{4}

/* ENTITY(class, x, y, z, degrees, list or 0) for each entity, then KEY(name, value) for each of its keys. */
#define {0}ENTITIES(ENTITY, KEY){5}
)",
                       prefix, compiled.blocks, level.occluders.size(),
                       std::ranges::count(level.entities, true, &Entity::spawn), spawns, entities);
}

}  // namespace n64opt::f3dex
