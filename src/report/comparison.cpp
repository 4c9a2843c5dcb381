#include <algorithm>
#include <array>

#include "base/check.h"
#include "data/clock.h"
#include "data/neighbours.h"
#include "data/space.h"
#include "fieldcast/plot.h"
#include "report/canvas.h"

namespace fieldcast {
namespace {

constexpr int64_t kColumns = 5;
constexpr int64_t kPanelWidth = 200;
constexpr double kLeft = 84, kTop = 62, kGap = 12, kRight = 100, kBottom = 34;

struct Pairs {
  Tensor forecast, truth;  // frame numbers
};

// The frames of the forecast's first run that the truth has too.
Pairs common_frames(const Runs& forecast, const Runs& truth) {
  const Tensor same_label = indices_where(truth.labels == forecast.labels[0]);
  if (same_label.numel() == 0) reject("{} has no run {:g}", truth.source, as_number(forecast.labels[0]));
  const auto run = same_label[0].item<int64_t>();
  const Clock ours(forecast.time_units, forecast.calendar);
  const Clock theirs(truth.time_units, truth.calendar);
  std::vector<double> times = to_vector<double>(forecast.times[0]);
  for (double& time : times) time = ours.dated() && theirs.dated() ? theirs.from_day(ours.to_day(time)) : time;
  const double slack = (truth.step.months > 0 ? 0.2 : 0.01) * truth.step.size / theirs.unit_size();
  const Tensor found = ((at::tensor(times, at::kDouble).unsqueeze(1) - truth.times[run]).abs() <= slack).nonzero();
  if (found.size(0) == 0) reject("{} and {} have no time in common", forecast.source, truth.source);
  return {found.select(1, 0), found.select(1, 1) + run * truth.length()};
}

// The places of a panel's pixels, row by row.
Tensor pixel_places(const Space& space, int64_t rows) {
  const auto centres = [](int64_t count) { return (at::arange(count, at::kDouble) + 0.5) / count; };
  const Tensor unit = at::full({rows, kPanelWidth, std::ssize(space.axes)}, 0.5, at::kDouble);
  unit.select(2, 0).copy_(centres(kPanelWidth));
  if (space.axes.size() > 1) unit.select(2, 1).copy_(centres(rows).unsqueeze(1));
  return space.places(unit.flatten(0, 1));
}

// [frames, pixels]: each pixel takes its nearest point's value.
Tensor rasterised(const Runs& runs, const Tensor& frames, int64_t variable, const Space& space, const Tensor& pixels) {
  const Tensor closest = nearest(space.places(space.to_unit(runs.domain, runs.source)), pixels, 1).indices;
  return runs.values->read(frames, closest.t()).select(2, variable).to(at::kDouble);
}

std::string range_of(const SpaceAxis& axis) {
  return fmt::format("{} from {:.4g} to {:.4g}", axis.name, axis.origin, axis.origin + axis.extent);
}

}  // namespace

void plot_comparison(const Runs& forecast, const Runs& truth, const Path& path) {
  const Variable& variable = forecast.variables[0];
  const auto found = std::ranges::find(truth.variables, variable.name, &Variable::name);
  if (found == truth.variables.end()) reject("{} has no variable {}", truth.source, variable.name);
  Observer silent;
  const Space space = Space::fit(forecast.domain, silent);
  const bool line = space.axes.size() == 1;
  Pairs pairs = common_frames(forecast, truth);
  if (const int64_t count = pairs.truth.size(0); !line && count > kColumns) {
    const Tensor shown = at::linspace(0, count - 1, kColumns, at::kDouble).round().to(at::kLong);
    pairs = {pairs.forecast.index_select(0, shown), pairs.truth.index_select(0, shown)};
  }
  const double height =
      std::round(kPanelWidth * (line ? 1 : std::clamp(space.axes[1].length / space.axes[0].length, 0.4, 1.5)));
  const int64_t rows = line ? 1 : std::llround(height);
  const Tensor pixels = pixel_places(space, rows);
  const auto panels = [&](const Tensor& values) {
    return line ? values.unsqueeze(0) : values.unflatten(1, {rows, -1});
  };
  const Tensor real = panels(rasterised(truth, pairs.truth, found - truth.variables.begin(), space, pixels));
  const Tensor predicted = panels(rasterised(forecast, pairs.forecast, 0, space, pixels));
  const Tensor error = predicted - real;

  const auto left_of = [](int64_t column) { return kLeft + static_cast<double>(column) * (kPanelWidth + kGap); };
  const double bars = left_of(real.size(0));
  const double bottom = kTop + 3 * (height + kGap);
  const report::Canvas canvas(static_cast<int>(std::max(bars + kRight, 560.)),
                              static_cast<int>(bottom + kBottom - kGap));
  const std::string name_and_units = report::with_units(variable.name, variable.attributes.value("units", ""));
  canvas.text(fmt::format("{}, run {:g}", name_and_units, as_number(forecast.labels[0])), kLeft, 26, 18, 0);
  const Clock clock(forecast.time_units, forecast.calendar);
  const auto time_of = [&](int64_t column) {
    return clock.label(as_number(forecast.times.take(pairs.forecast[column])));
  };
  for (int64_t column = 0; column < real.size(0) && !line; ++column) {
    canvas.text((clock.dated() ? "" : "t = ") + time_of(column), left_of(column) + kPanelWidth / 2., kTop - 8, 14, 0.5);
  }
  const std::string upward =
      line ? fmt::format("time from {} to {}", time_of(0), time_of(-1)) : range_of(space.axes[1]);
  canvas.text(fmt::format("Across: {}.  Up: {}.", range_of(space.axes[0]), upward), kLeft, bottom + 10, 13, 0);

  const auto of_values = report::ColourScale::covering(real);
  const auto of_errors = report::ColourScale::covering(at::cat({error, -error}));
  const std::array<std::pair<const char*, Tensor>, 3> bands{
      {{"truth", real}, {"forecast", predicted}, {"error", error}}};
  double top = kTop;
  for (const auto& [name, values] : bands) {
    const report::ColourScale& scale = values.is_same(error) ? of_errors : of_values;
    canvas.text(name, kLeft - 10, top + height / 2 + 5, 15, 1);
    for (int64_t column = 0; column < values.size(0); ++column)
      canvas.image(values[column], scale, {left_of(column), top, kPanelWidth, height});
    canvas.colour_bar(scale, {bars, top, 14, height});
    top += height + kGap;
  }
  canvas.save(path);
}

}  // namespace fieldcast
