#include "data/screening.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/check.h"

namespace fieldcast {
namespace {

constexpr std::array kMissingCodes{-999., -999.9, -999.99, -9999., -9999.9, -99999., -32767., -32768.};
constexpr double kHuge = 1e15;
constexpr int64_t kValuesToJudgeBy = 1 << 22;

bool is_huge(double value) { return std::isfinite(value) && std::abs(value) >= kHuge; }

bool could_be_fill(double value) {
  return is_huge(value) ||
         std::ranges::any_of(kMissingCodes, [&](double code) { return std::abs(value - code) < 1e-3; });
}

// What `is_fill` needs of a variable: a sample of the other values, the nearest of them, and whether the extreme
// repeats.
Tensor evidence_of_fill(const Sheets& sheets, const Tensor& numbers, const Sheets::Extents& others, double extreme,
                        double side) {
  const Tensor filled = numbers.masked_select(others.least <= others.most);
  const Tensor sample =
      sheets.read(thinned(filled, kValuesToJudgeBy / sheets.points() + 1).unsqueeze(1)).to(at::kDouble);
  const Tensor next = (side < 0 ? others.least.min() : others.most.max()).unsqueeze(0);
  return at::cat({sample.masked_select(sample != extreme), next.slice(0, 0, sample.size(0) < filled.size(0) ? 1 : 0),
                  at::full({as_number(others.left_out.sum()) > 1 ? 2 : 1}, extreme, at::kDouble)});
}

// Returns the extents that remain.
Sheets::Extents blank_fills(Sheets& sheets, const Tensor& numbers, const std::string& name, Observer& observer) {
  Sheets::Extents extents = sheets.extents(numbers);
  for (const double side : {1., -1.}) {
    while (true) {
      const double extreme = as_number(side < 0 ? extents.least.min() : extents.most.max());
      if (!could_be_fill(extreme)) break;
      const Sheets::Extents others = sheets.extents(numbers, extreme);
      if (!is_fill(evidence_of_fill(sheets, numbers, others, extreme, side), extreme, side)) break;
      sheets.blank(numbers, extreme);
      extents = others;
      observer.note(
          fmt::format("took {:.0f} values of {:g} in {} as missing", as_number(others.left_out.sum()), extreme, name));
    }
  }
  return extents;
}

void reject_runaways(const Block& block, int64_t v, const Sheets::Extents& extents) {
  const Tensor peaks = at::maximum(-extents.least, extents.most).view({block.sheets.size(0), -1});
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
  if (!could_be_fill(extreme)) return false;
  const Tensor others = values.masked_select(side * values < side * extreme);
  if (others.numel() == 0) return false;
  const double next = as_number(side < 0 ? others.min() : others.max());
  // A diverged run has many different huge values, and a fill has one.
  if (is_huge(extreme)) return count_true(values == extreme) > 1 && std::abs(extreme) > 1e6 * std::abs(next);
  // The usual distance from the middle, unlike the range, is not stretched by a second code.
  return std::abs(next - extreme) > std::max(10., as_number((others - others.median()).abs().median()));
}

void screen_values(const Block& block, Sheets& sheets, Observer& observer) {
  for (int64_t v = 0; v < block.sheets.size(2); ++v) {
    const Tensor numbers = block.sheets.select(2, v).flatten();
    reject_runaways(block, v, blank_fills(sheets, numbers, block.runs.variables[v].name, observer));
  }
}

}  // namespace fieldcast
