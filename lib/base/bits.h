#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace n64opt {

/// A set of small numbers.
class Bits {
public:
    Bits() = default;
    /// Empty, with room for the numbers below `limit`.
    explicit Bits(std::size_t limit) : words_((limit + 63) / 64) {}

    [[nodiscard]] bool has(std::size_t number) const {
        return (words_[number / 64] >> number % 64 & 1U) != 0;
    }
    void add(std::size_t number) { words_[number / 64] |= std::uint64_t{1} << number % 64; }

    /// The two have the same room.
    Bits& operator|=(const Bits& other) {
        for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
        return *this;
    }
    [[nodiscard]] bool meets(const Bits& other) const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            if ((words_[i] & other.words_[i]) != 0) return true;
        }
        return false;
    }
    [[nodiscard]] std::size_t count() const {
        std::size_t sum = 0;
        for (const std::uint64_t word : words_) sum += std::popcount(word);
        return sum;
    }
    /// In rising order.
    void forEach(const auto& visit) const {
        for (std::size_t i = 0; i < words_.size(); ++i) {
            for (std::uint64_t word = words_[i]; word != 0; word &= word - 1)
                visit(static_cast<std::uint32_t>(i * 64 + std::countr_zero(word)));
        }
    }
    bool operator==(const Bits&) const = default;

    /// For cereal.
    template <class Archive>
    void serialize(Archive& archive) {
        auto& [words] = *this;
        archive(words);
    }

private:
    std::vector<std::uint64_t> words_;
};

}  // namespace n64opt
