#include "data/screening.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/check.h"

namespace fieldcast {
namespace {

constexpr std::array kMissingCodes{-999., -999.9, -999.99, -9999., -9999.9, -99999., -32767., -32768.};
constexpr double kHuge = 1e15;

void blank_fills(Block& block, int64_t v, Observer& observer) {
  for (const double side : {1., -1.}) {
    while (true) {
      const Tensor values = block.values.select(3, v);
      const double extreme = as_number(side < 0 ? values.nan_to_num(INFINITY, INFINITY, -INFINITY).min()
                                                : values.nan_to_num(-INFINITY, INFINITY, -INFINITY).max());
      if (!is_fill(values, extreme, side)) break;
      const Tensor coded = values == extreme;
      block.values = block.values.clone();  // the caller's arrays stay as they were
      block.values.select(3, v).masked_fill_(coded, NAN);
      observer.note(fmt::format("took {} values of {:g} in {} as missing", count_true(coded), extreme,
                                block.runs.variables[v].name));
    }
  }
}

void reject_runaways(const Block& block, int64_t v) {
  const Tensor peaks = block.values.select(3, v).abs().nan_to_num_(0, INFINITY).amax(2).to(at::kDouble);
  const Tensor nonzero = peaks.masked_select(peaks > 0);
  if (nonzero.numel() == 0) return;
  // The floor lets a field grow from, or decay to, almost nothing.
  const Tensor wild = (peaks > std::clamp(1e8 * as_number(nonzero.median()), 1e10, 1e30)).nonzero();
  if (wild.size(0) == 0) return;
  reject(
      "{}: {} reaches {:g} in run {}, frame {} (counting from 0); remove the run if it diverged, or mark missing "
      "values as NaN",
      block.runs.source, block.runs.variables[v].name, as_number(peaks.index({wild[0][0], wild[0][1]})),
      wild[0][0].item<int64_t>(), wild[0][1].item<int64_t>());
}

}  // namespace

bool is_fill(const Tensor& values, double extreme, double side) {
  const auto matches = [&](double code) { return std::abs(extreme - code) < 1e-3; };
  const bool huge = std::isfinite(extreme) && std::abs(extreme) >= kHuge;
  if (!huge && std::ranges::none_of(kMissingCodes, matches)) return false;
  const Tensor others = values.masked_select(side * values < side * extreme);
  if (others.numel() == 0) return false;
  const double next = as_number(side < 0 ? others.min() : others.max());
  // A diverged run has many different huge values, and a fill has one.
  if (huge) return count_true(values == extreme) > 1 && std::abs(extreme) > 1e6 * std::abs(next);
  // The usual distance from the middle, unlike the range, is not stretched by a second code.
  return std::abs(next - extreme) > std::max(10., as_number((others - others.median()).abs().median()));
}

void screen_values(Block& block, Observer& observer) {
  for (int64_t v = 0; v < block.values.size(3); ++v) {
    blank_fills(block, v, observer);
    reject_runaways(block, v);
  }
}

}  // namespace fieldcast
