#include "jobs/fingerprints.h"

#include <algorithm>
#include <bit>

namespace fieldcast {
namespace {

constexpr int64_t kMostFrames = 4096;
constexpr int64_t kMostValues = 1 << 25;

uint64_t mixed(uint64_t key, float value) {
  const uint64_t product = (key + std::bit_cast<uint32_t>(value)) * 0x9E3779B97F4A7C15;
  return product ^ (product >> 29);
}

std::vector<uint64_t> keys_of(const Tensor& points) {
  std::vector<uint64_t> keys(points.size(0));
  for (const Tensor& axis : points.unbind(1)) {
    for (size_t n = 0; const float position : to_vector<float>(axis)) {
      keys[n] = mixed(keys[n], position);
      ++n;
    }
  }
  return keys;
}

// Of values [N, V]. Integers add up exactly in any order.
int64_t fingerprint(const std::vector<uint64_t>& keys, const Tensor& values) {
  uint64_t sum = 0;
  bool varies = false;
  for (const Tensor& variable : values.unbind(1)) {
    const std::vector<float> own = to_vector<float>(variable);
    float last = NAN;
    for (size_t n = 0; n < own.size(); ++n) {
      if (std::isnan(own[n])) continue;
      varies = varies || std::abs(own[n] - last) > 0;
      last = own[n];
      sum += mixed(keys[n], own[n]);
    }
  }
  return varies ? std::bit_cast<int64_t>(sum) : 0;
}

}  // namespace

Tensor fingerprints_of(const Frames& frames, const Tensor& points, const Tensor& chosen) {
  const std::vector<uint64_t> keys = keys_of(points);
  std::vector<int64_t> all;
  for (const Tensor& block : in_blocks(chosen, frames.frame_size())) {
    for (const Tensor& frame : frames.read(block).unbind()) all.push_back(fingerprint(keys, frame));
  }
  return at::tensor(all, at::kLong);
}

Tensor fingerprints_of(const Frames& frames, const Tensor& points) {
  const int64_t most = std::clamp<int64_t>(kMostValues / frames.frame_size(), 4, kMostFrames);
  // Counted from the end, since a run's first frame is never scored.
  return fingerprints_of(frames, points, thinned(at::arange(frames.count()).flip(0), most).flip(0));
}

Tensor fingerprints_of(const Cases& cases) {
  const Tensor all = at::zeros({cases.count(), std::ssize(cases.fields)}, at::kLong);
  for (int64_t c = 0; c < cases.count(); ++c) {
    const Case& one = cases.cases[c];
    if (!one.domain.points.defined()) continue;
    const std::vector<uint64_t> keys = keys_of(one.domain.points);
    for (int64_t f = 0; f < all.size(1); ++f) all[c][f].fill_(fingerprint(keys, one.values.narrow(1, f, 1)));
  }
  return all;
}

Tensor remembered(const Tensor& met, const Tensor& known) {
  return known.defined() ? at::isin(met, known) & (met != 0) : at::zeros_like(met, at::kBool);
}

Tensor remembered(const Cases& cases, const std::vector<std::string>& targets, const Tensor& known) {
  std::vector<int64_t> columns;
  for (int64_t f = 0; f < std::ssize(cases.fields); ++f) {
    if (std::ranges::count(targets, cases.fields[f].name) > 0) columns.push_back(f);
  }
  const Tensor met = fingerprints_of(cases).index_select(1, at::tensor(columns, at::kLong));
  return (remembered(met, known) | (met == 0)).all(1) & (met != 0).any(1);
}

}  // namespace fieldcast
