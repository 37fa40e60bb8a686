#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace n64opt {

[[nodiscard]] std::size_t hashBytes(const void* bytes, std::size_t size);

/// Gives equal keys the same number, counting from 0 in order of first sight. Keys are equal when their
/// bytes are, so they must have no padding.
template <class Key>
class Numbering {
public:
    std::uint32_t operator()(const Key& key) {
        if (2 * keys_.size() >= table_.size()) grow();
        std::uint32_t& entry = table_[placeOf(key)];
        if (entry == kEmpty) {
            entry = static_cast<std::uint32_t>(keys_.size());
            keys_.push_back(key);
        }
        return entry;
    }
    [[nodiscard]] std::optional<std::uint32_t> find(const Key& key) const {
        const std::uint32_t entry = table_.empty() ? kEmpty : table_[placeOf(key)];
        return entry == kEmpty ? std::nullopt : std::optional(entry);
    }
    [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
    [[nodiscard]] std::size_t size() const { return keys_.size(); }

private:
    static constexpr std::uint32_t kEmpty = ~0U;

    [[nodiscard]] std::size_t placeOf(const Key& key) const {
        const auto bytes = std::as_bytes(std::span(&key, 1));
        const auto same = [&](const Key& other) {
            return std::ranges::equal(std::as_bytes(std::span(&other, 1)), bytes);
        };
        for (std::size_t place = hashBytes(bytes.data(), bytes.size());; ++place) {
            place &= table_.size() - 1;
            if (table_[place] == kEmpty || same(keys_[table_[place]])) return place;
        }
    }
    void grow() {
        table_.assign(table_.empty() ? 64 : table_.size() * 4, kEmpty);
        for (std::uint32_t i = 0; i < keys_.size(); ++i) table_[placeOf(keys_[i])] = i;
    }

    std::vector<Key> keys_;
    std::vector<std::uint32_t> table_;
};

}  // namespace n64opt
