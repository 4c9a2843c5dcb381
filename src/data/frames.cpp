#include "data/frames.h"

#include <map>

#include "data/clock.h"

namespace fieldcast {
namespace {

// `chosen` along an axis, with no copy when that is all of them in order.
Tensor taken(const Tensor& values, int64_t axis, const Tensor& chosen) {
  return chosen.equal(at::arange(values.size(axis))) ? values : values.index_select(axis, chosen);
}

}  // namespace

Frames::Frames(const Runs& runs, Tensor points, Tensor variables, Scaling scaling)
    : source_(runs.values), points_(std::move(points)), variables_(std::move(variables)), scaling_(std::move(scaling)) {
  const Clock clock(runs.time_units, runs.calendar);
  std::vector<double> days = to_vector<double>(runs.times);
  for (double& day : days) day = clock.dated() ? clock.to_day(day) : 0;
  days_ = at::tensor(days, at::kDouble).view(runs.times.sizes());
}

Tensor Frames::finished(const Tensor& values) const { return scaling_.scaled(taken(values, 2, variables_)); }

Tensor Frames::read(const Tensor& frames) const { return finished(taken(source_->read(frames), 1, points_)); }

Tensor Frames::read(const Tensor& frames, const Tensor& points) const {
  return finished(source_->read(frames, points_.take(points)));
}

Tensor window_starts(const Tensor& usable, int64_t length) {
  if (length > usable.size(1)) return at::empty({0}, at::kLong);
  const Tensor found = usable.unfold(1, length, 1).all(2).nonzero();
  return found.select(1, 0) * usable.size(1) + found.select(1, 1);
}

std::vector<Tensor> rows_by_gaps(const Tensor& observed) {
  const Tensor packed = observed.contiguous();
  const auto width = static_cast<size_t>(packed.size(1));
  const std::string_view bytes(static_cast<const char*>(packed.const_data_ptr()), packed.nbytes());
  std::map<std::string_view, std::vector<int64_t>> groups;
  for (int64_t row = 0; row < packed.size(0); ++row) groups[bytes.substr(row * width, width)].push_back(row);
  std::vector<Tensor> rows;
  rows.reserve(groups.size());
  for (const auto& [gaps, members] : groups) rows.push_back(at::tensor(members));
  return rows;
}

}  // namespace fieldcast
