#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace fieldcast {
namespace {

constexpr uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;

// The SplitMix64 finaliser, a bijection.
uint64_t scrambled(uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111eb;
  return x ^ (x >> 31U);
}

template <class T, class Element>
Tensor generated(at::IntArrayRef shape, const Element& element) {
  Tensor result = at::empty(shape, c10::CppTypeToScalarType<T>::value);
  T* const values = result.data_ptr<T>();
  const int64_t count = result.numel();
  for (int64_t i = 0; i < count; ++i) values[i] = static_cast<T>(element(i));
  return result;
}

}  // namespace

uint64_t digest(std::string_view bytes, uint64_t seed) {
  uint64_t state = scrambled(seed + kGoldenRatio * (bytes.size() + 1));
  for (size_t at = 0; at < bytes.size(); at += sizeof(uint64_t)) {
    uint64_t word = 0;
    std::memcpy(&word, &bytes[at], std::min(sizeof(word), bytes.size() - at));
    state = scrambled(state ^ word) + kGoldenRatio;
  }
  return state;
}

uint64_t digest(const Tensor& tensor, uint64_t seed) {
  const Tensor packed = tensor.cpu().contiguous();
  return digest({static_cast<const char*>(packed.const_data_ptr()), packed.nbytes()}, seed);
}

uint64_t Random::bits(int64_t index) const {
  return scrambled(scrambled(key_) + kGoldenRatio * static_cast<uint64_t>(index + 1));
}

double Random::unit(int64_t index) const { return (static_cast<double>(bits(index) >> 12U) + 0.5) * 0x1p-52; }

Tensor Random::uniform(at::IntArrayRef shape, double bound) const {
  return generated<float>(shape, [&](int64_t i) { return (2 * unit(i) - 1) * bound; });
}

Tensor Random::normal(at::IntArrayRef shape) const {
  return generated<double>(shape, [&](int64_t i) { return 2 * unit(i) - 1; })
      .erfinv_()
      .mul_(std::numbers::sqrt2)
      .to(at::kFloat);
}

Tensor Random::integers(int64_t count, int64_t stop) const {
  return generated<int64_t>({count}, [&](int64_t i) { return bits(i) % static_cast<uint64_t>(stop); });
}

Tensor Random::subset(int64_t count, int64_t stop) const {
  const Tensor order = at::arange(stop);
  auto* const values = order.data_ptr<int64_t>();
  for (int64_t i = 0; i < count; ++i) {
    std::swap(values[i], values[i + static_cast<int64_t>(bits(i) % static_cast<uint64_t>(stop - i))]);
  }
  return order.slice(0, 0, count);
}

}  // namespace fieldcast
