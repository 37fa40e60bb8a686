#include "formats/read/fast64_combiner.h"

#include <algorithm>

#include "formats/read/color.h"

namespace n64opt::formats {

int settingOf(const tinygltf::Value& group, const std::string& name, int fallback) {
    const tinygltf::Value& value = memberOf(group, name);
    if (value.IsBool()) return value.Get<bool>() ? 1 : 0;
    return static_cast<int>(std::clamp(numberOr(value, fallback), -1e6, 1e6));
}

glm::vec4 colorOf(const tinygltf::Value& group, const std::string& name) {
    return toDisplay(glm::clamp(vectorOr(memberOf(group, name), glm::dvec4(1)), 0.0, 1.0));
}

Fast64Combiner::Fast64Combiner(const tinygltf::Value& f3d)
    // A colour that the material leaves to the game is taken to be white.
    : primitive_(settingOf(f3d, "set_prim", 1) != 0 ? colorOf(f3d, "prim_color") : glm::vec4(1)),
      environment_(settingOf(f3d, "set_env", 0) != 0 ? colorOf(f3d, "env_color") : glm::vec4(1)),
      lodFraction_(static_cast<float>(std::clamp(numberOr(memberOf(f3d, "prim_lod_frac"), 0), 0.0, 1.0))) {
    constexpr std::array kNames{"A", "B", "C", "D", "A_alpha", "B_alpha", "C_alpha", "D_alpha"};
    // The texture times the shade, with the environment's alpha.
    constexpr std::array kDefaults{1, 8, 4, 7, 7, 7, 7, 5};
    cycles_.resize(settingOf(memberOf(f3d, "rdp_settings"), "g_mdsft_cycletype", 0) == 1 ? 2 : 1);
    for (std::size_t cycle = 0; cycle < cycles_.size(); ++cycle) {
        const tinygltf::Value& group = memberOf(f3d, cycle == 0 ? "combiner1" : "combiner2");
        for (std::size_t i = 0; i < kNames.size(); ++i)
            cycles_[cycle][i] = settingOf(group, kNames[i], kDefaults[i]);
    }
}

glm::vec4 Fast64Combiner::operator()(const std::array<glm::vec4, 2>& texels, glm::vec4 shade) const {
    // Every menu begins with these. Noise counts as its mean, and keys and conversion constants as zero.
    std::array inputs{glm::vec4(0), texels[0], texels[1], primitive_, shade, environment_};
    for (const std::array<int, 8>& cycle : cycles_) {
        const auto input = [&](std::size_t slot) {
            const int choice = cycle[slot];
            if (slot == 6 && (choice == 0 || choice == 6)) return glm::vec4(choice == 6 ? lodFraction_ : 0);
            if (choice >= 0 && choice < 6) return inputs[choice];
            if (slot == 2)
                return glm::vec4(choice >= 7 && choice <= 12 ? inputs[choice - 7].a
                                 : choice == 14              ? lodFraction_
                                                             : 0);
            return glm::vec4(choice == 6 && slot != 1 ? 1 : choice == 7 && slot == 0 ? 0.5F : 0);
        };
        const auto equation = [&](std::size_t at) {
            return (input(at) - input(at + 1)) * input(at + 2) + input(at + 3);
        };
        inputs[0] = glm::clamp(glm::vec4(glm::vec3(equation(0)), equation(4).a), 0.0F, 1.0F);
        // In the second cycle, the two textures change places.
        std::swap(inputs[1], inputs[2]);
    }
    return inputs[0];
}

bool Fast64Combiner::readsTexture(std::size_t index) const {
    std::array texels{glm::vec4(0.3F), glm::vec4(0.4F)};
    const glm::vec4 before = (*this)(texels, glm::vec4(0.6F));
    texels[index] = glm::vec4(0.9F);
    return (*this)(texels, glm::vec4(0.6F)) != before;
}

}  // namespace n64opt::formats
