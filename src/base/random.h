#pragma once

#include <cstdint>
#include <string_view>

#include "base/tensors.h"

namespace fieldcast {

/// A 64-bit digest of bytes, for keys and for noticing damage. Not cryptographic.
uint64_t digest(std::string_view bytes, uint64_t seed = 0);
uint64_t digest(const Tensor& tensor, uint64_t seed = 0);

/// Keyed randomness. A draw depends only on its key and each element on its index, never on the order of calls:
/// `Random(seed)["field"][step]["frames"].integers(...)`.
class Random {
 public:
  explicit Random(uint64_t key) : key_(key) {}

  Random operator[](std::string_view name) const { return Random(digest(name, key_)); }
  Random operator[](int64_t index) const { return Random(bits(index)); }

  /// float32 in (-bound, bound).
  [[nodiscard]] Tensor uniform(at::IntArrayRef shape, double bound) const;
  /// float32, standard normal.
  [[nodiscard]] Tensor normal(at::IntArrayRef shape) const;
  /// `count` values in [0, stop), with replacement.
  [[nodiscard]] Tensor integers(int64_t count, int64_t stop) const;
  /// `count` values in [0, stop) in random order, without replacement.
  [[nodiscard]] Tensor subset(int64_t count, int64_t stop) const;
  /// Element `index` of a sequence that is uniform in (0, 1).
  [[nodiscard]] double unit(int64_t index = 0) const;

 private:
  [[nodiscard]] uint64_t bits(int64_t index) const;

  uint64_t key_;
};

}  // namespace fieldcast
