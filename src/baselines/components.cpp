#include "baselines/components.h"

#include <algorithm>
#include <cmath>

#include "data/frames.h"

namespace fieldcast {
namespace {

constexpr int64_t kSpareColumns = 16;
constexpr int kPasses = 3;
constexpr double kSmallestVariance = 1e-12;

using Reader = std::function<Tensor(int64_t)>;

// Randomised subspace iteration on whole rows.
Components leading_subspace(int64_t blocks, const Reader& read, int64_t entries, int64_t rank, const Random& random) {
  const int64_t width = std::min(entries, rank + kSpareColumns);
  Tensor basis = random.normal({entries, width});
  const Tensor gram = at::zeros({width, width}, at::kDouble);
  double rows = 0;
  double squares = 0;
  for (int pass = 1; pass <= kPasses; ++pass) {
    const Tensor image = at::zeros_like(basis);
    for (int64_t b = 0; b < blocks; ++b) {
      const Tensor block = read(b);
      const Tensor codes = at::mm(block, basis);
      if (pass < kPasses) {
        image.addmm_(block.t(), codes);
        continue;
      }
      gram.addmm_(codes.t().to(at::kDouble), codes.to(at::kDouble));
      squares += as_number(block.square().sum(1).sum(at::kDouble));
      rows += static_cast<double>(block.size(0));
    }
    if (pass < kPasses) basis = std::get<0>(at::linalg_qr(image));
  }
  const auto [values, vectors] = at::linalg_eigh(gram);
  const auto size = static_cast<double>(entries);
  rank = std::min({rank, width, static_cast<int64_t>(rows)});
  const Tensor variances = (values.flip(0).slice(0, 0, rank) / (rows * size)).clamp_min(kSmallestVariance);
  return {at::mm(basis, vectors.flip(1).slice(1, 0, rank).to(at::kFloat)) * std::sqrt(size), variances.to(at::kFloat),
          std::max(squares / (rows * size) - as_number(variances.sum()), 0.)};
}

double noise_of(const Components& components, double more) { return std::max(components.rest + more, 1e-7); }

// For each group of rows with the same gaps: the normal matrix [r, r] of their codes, with `penalties` on its diagonal.
void for_each_normal_matrix(const Tensor& rows, const Tensor& modes_there, const Tensor& penalties,
                            const std::function<void(const Tensor& group, const Tensor& normal)>& use) {
  const Tensor observed = ~rows.isnan();
  const auto gram_of = [&](const Tensor& chosen) {
    const Tensor some = modes_there.index_select(0, indices_where(chosen)).to(at::kDouble);
    return at::mm(some.t(), some);
  };
  const Tensor whole = gram_of(at::ones({rows.size(1)}, at::kBool));
  for (const Tensor& group : rows_by_gaps(observed)) {
    const Tensor seen = observed.index({group[0]});
    use(group, (2 * count_true(seen) > seen.size(0) ? whole - gram_of(~seen) : gram_of(seen)) + penalties.diag());
  }
}

}  // namespace

Components Components::fit(int64_t blocks, const Reader& read, int64_t rank, const Random& random) {
  const int64_t entries = read(0).size(1);
  double gaps = 0;
  double all = 0;
  const auto zero_filled = [&](int64_t b) {
    const Tensor block = read(b);
    gaps += static_cast<double>(count_true(block.isnan()));
    all += static_cast<double>(block.numel());
    return block.nan_to_num(0);
  };
  Components found = leading_subspace(blocks, zero_filled, entries, rank, random);
  if (gaps == 0) return found;

  // Expectation-maximisation. The modes that fill the gaps grow in number, because the weak ones describe the gaps
  // themselves until the strong ones have filled them. Only codes are kept between passes.
  int64_t used = 2;
  for (int rounds_at_full = 0; rounds_at_full < 3; used = std::min(2 * used, rank)) {
    const Components filler = found.leading(used);
    std::vector<Tensor> codes(blocks);
    const auto filled = [&](int64_t b) {
      const Tensor block = read(b);
      if (!codes[b].defined()) codes[b] = filler.encode(block);
      return at::where(block.isnan(), at::mm(codes[b], filler.modes.t()), block);
    };
    found = leading_subspace(blocks, filled, entries, std::min(2 * used, rank), random);
    found.rest /= 1 - gaps / all;  // filled entries leave nothing over
    if (used >= rank) ++rounds_at_full;
  }
  return found;
}

Components Components::leading(int64_t count) const {
  return {modes.slice(1, 0, count).contiguous(), variances.slice(0, 0, count),
          rest + as_number(variances.slice(0, count).sum())};
}

Tensor Components::encode(const Tensor& rows) const {
  const Tensor codes = at::mm(rows, modes) / modes.size(0);
  const Tensor gappy = indices_where(codes.select(1, 0).isnan());
  return gappy.numel() == 0 ? codes : codes.index_copy_(0, gappy, infer(rows.index_select(0, gappy), modes, 0));
}

Tensor Components::infer(const Tensor& rows, const Tensor& modes_there, double noise) const {
  const Tensor moments = at::mm(rows.nan_to_num(0), modes_there).to(at::kDouble);
  const Tensor codes = at::empty_like(moments);
  for_each_normal_matrix(rows, modes_there, noise_of(*this, noise) / variances.to(at::kDouble),
                         [&](const Tensor& group, const Tensor& normal) {
                           codes.index_copy_(0, group,
                                             at::linalg_solve(normal, moments.index_select(0, group).t()).t());
                         });
  return codes.to(at::kFloat);
}

Tensor Components::doubt(const Tensor& rows, const Tensor& modes_there, double noise) const {
  const Tensor left = at::empty({rows.size(0), rank()}, at::kDouble);
  for_each_normal_matrix(rows, modes_there, noise_of(*this, noise) / variances.to(at::kDouble),
                         [&](const Tensor& group, const Tensor& normal) {
                           left.index_put_({group}, at::linalg_inv(normal).diagonal() * noise_of(*this, noise));
                         });
  return left.to(at::kFloat);
}

}  // namespace fieldcast
