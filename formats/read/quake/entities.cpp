#include "formats/read/quake/entities.h"

#include <algorithm>

#include <fmt/core.h>

#include "formats/read/quake/bsp_file.h"
#include "formats/read/quake/tokens.h"
#include "lib/base/error.h"

namespace n64opt::formats::quake {
namespace {

glm::vec3 vectorIn(std::string_view text) {
    const std::vector<Token> words = tokenize(text);
    glm::vec3 vector(0);
    for (int i = 0; i < std::min<std::ptrdiff_t>(3, std::ssize(words)); ++i)
        vector[i] = numberIn(words[i].text);
    return glm::clamp(vector, -kFarthestCoordinate, kFarthestCoordinate);
}

void addKey(Entity& entity, std::string_view name, std::string_view value) {
    entity.keys.emplace_back(name, value);
    const std::string key = lowerCase(name);
    if (key == "classname") {
        entity.className = lowerCase(value);
        entity.spawn =
            entity.className == "info_player_deathmatch" || entity.className == "info_player_start";
    }
    if (key == "origin") entity.origin = withYUp(vectorIn(value));
    if (key == "angle") entity.angle = vectorIn(value).x;
    if (key == "angles") entity.angle = vectorIn(value).y;
    if (key == "model" && value.starts_with('*'))
        entity.mover = static_cast<int>(vectorIn(value.substr(1)).x);
}

}  // namespace

std::vector<Entity> parseEntities(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text.substr(0, text.find('\0')));
    std::vector<Entity> entities;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        Entity& entity = entities.emplace_back();
        const bool opened = (token++)->is('{');
        for (; tokens.end() - token > 1 && !token->is('}'); token += 2)
            addKey(entity, token[0].text, token[1].text);
        if (!opened || token == tokens.end() || !token->is('}'))
            throw Error(
                fmt::format("is damaged: entity {} is not keys and values in braces", entities.size() - 1));
    }
    return entities;
}

bool isReachable(const Entity& entity) {
    constexpr std::array kPrefixes{"info_player_",        "team_", "item_", "weapon_", "ammo_", "holdable_",
                                   "misc_teleporter_dest"};
    return std::ranges::any_of(kPrefixes,
                               [&](const char* prefix) { return entity.className.starts_with(prefix); });
}

}  // namespace n64opt::formats::quake
