#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace fieldcast::io {

/// Numbers the distinct texts of a column as they come. Much of the time to read a table is spent here.
class Dictionary {
 public:
  int32_t code_of(std::string_view text) {
    const Key key(text);
    if (last_ >= 0 && is(last_, key, text)) return last_;
    size_t at = slot_of(key, text);
    while (slots_[at] >= 0 && !is(slots_[at], key, text)) at = (at + 1) & (slots_.size() - 1);
    return last_ = slots_[at] >= 0 ? slots_[at] : add(text, at);
  }

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  /// Leaves it empty.
  std::vector<std::string> take() { return std::exchange(*this, {}).texts_; }

 private:
  // A text's start, middle and end, which may overlap. They are the whole of most cells, and compare with no loop.
  struct Key {
    static constexpr size_t kWhole = 24;
    uint64_t size, start = 0, middle = 0, end = 0;

    explicit Key(std::string_view text) : size(text.size()) {
      if (size >= 8) {
        load<uint64_t>(text);
      } else if (size >= 4) {
        load<uint32_t>(text);
      } else if (size > 0) {
        load<uint8_t>(text);
      }
    }

    template <class Word>
    void load(std::string_view text) {
      const auto word_at = [&](size_t at) {
        Word word = 0;
        std::memcpy(&word, text.data() + at, sizeof word);
        return word;
      };
      start = word_at(0);
      middle = word_at((size - sizeof(Word) + 1) / 2);
      end = word_at(size - sizeof(Word));
    }
  };

  [[nodiscard]] bool is(int32_t code, const Key& key, std::string_view text) const {
    const Key& own = keys_[code];
    return ((own.size ^ key.size) | (own.start ^ key.start) | (own.middle ^ key.middle) | (own.end ^ key.end)) == 0 &&
           (key.size <= Key::kWhole || texts_[code] == text);
  }

  [[nodiscard]] size_t slot_of(const Key& key, std::string_view text) const {
    const auto mixed = [](uint64_t hash, uint64_t word) { return (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15; };
    if (key.size > Key::kWhole) return std::hash<std::string_view>()(text) & (slots_.size() - 1);
    return mixed(mixed(mixed(mixed(key.size, key.start), key.middle), key.end), 0) >> 32 & (slots_.size() - 1);
  }

  int32_t add(std::string_view text, size_t slot) {
    const auto added = slots_[slot] = static_cast<int32_t>(texts_.size());
    texts_.emplace_back(text);
    keys_.emplace_back(text);
    if (4 * texts_.size() <= slots_.size()) return added;
    slots_.assign(2 * slots_.size(), -1);
    for (int32_t code = 0; code <= added; ++code) {
      size_t at = slot_of(keys_[code], texts_[code]);
      while (slots_[at] >= 0) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = code;
    }
    return added;
  }

  std::vector<int32_t> slots_ = std::vector<int32_t>(16, -1);  // codes by hash, with linear probing
  std::vector<Key> keys_;
  std::vector<std::string> texts_;
  int32_t last_ = -1;
};

}  // namespace fieldcast::io
