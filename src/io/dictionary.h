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
    const uint32_t hash = hash_of(text);
    size_t at = hash & (slots_.size() - 1);
    for (; slots_[at].code >= 0; at = (at + 1) & (slots_.size() - 1)) {
      if (slots_[at].hash == hash && texts_[slots_[at].code] == text) return slots_[at].code;
    }
    const auto code = static_cast<int32_t>(texts_.size());
    slots_[at] = {hash, code};
    texts_.emplace_back(text);
    if (3 * texts_.size() > slots_.size()) grow();
    return code;
  }

  [[nodiscard]] const std::vector<std::string>& texts() const { return texts_; }
  /// Leaves it empty.
  std::vector<std::string> take() { return std::exchange(*this, {}).texts_; }

 private:
  struct Slot {
    uint32_t hash = 0;
    int32_t code = -1;
  };

  // Words of fixed size, which may overlap, spare a loop over the last bytes.
  static uint32_t hash_of(std::string_view text) {
    const size_t size = text.size();
    uint64_t hash = size;
    const auto mix = [&](uint64_t word) { hash = (hash ^ hash >> 32 ^ word) * 0x9e3779b97f4a7c15; };
    const auto load = [&]<class Word>(Word word, size_t at) {
      std::memcpy(&word, text.data() + at, sizeof word);
      return uint64_t{word};
    };
    if (size >= 8) {
      for (size_t at = 0; at + 8 < size; at += 8) mix(load(uint64_t{}, at));
      mix(load(uint64_t{}, size - 8));
    } else if (size >= 4) {
      mix(load(uint32_t{}, 0) << 32 | load(uint32_t{}, size - 4));
    } else if (size > 0) {
      mix(load(uint8_t{}, 0) << 8 | load(uint8_t{}, size / 2) << 16 | load(uint8_t{}, size - 1) << 24);
    }
    mix(0);
    return hash >> 32;
  }

  void grow() {
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.code < 0) continue;
      size_t at = slot.hash & (slots_.size() - 1);
      while (slots_[at].code >= 0) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = slot;
    }
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::vector<std::string> texts_;
};

}  // namespace fieldcast::io
