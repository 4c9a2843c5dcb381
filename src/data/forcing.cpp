#include "data/forcing.h"

#include <algorithm>
#include <set>

#include "base/check.h"
#include "data/domain.h"
#include "data/marks.h"
#include "data/roles.h"
#include "data/screening.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

// Labels, dates, one position for a whole file, and map projections. Beside the times, T is a temperature.
bool is_coordinate(const Array& array) {
  static const std::set<std::string> forecast_times{"start", "lead"};
  const std::string role = array.name == "T" ? "" : role_of(array);
  return array.spans(array.name) || role == "time" || role == "run" || (!role.empty() && array.values.dim() == 0) ||
         forecast_times.contains(array.name) || array.text("units").find(" since ") != std::string::npos ||
         array.attributes.contains("grid_mapping_name") || array.attributes.contains(kTexts);
}

Tensor without_fills(Tensor values, const std::string& name, Observer& observer) {
  for (const double side : {1., -1.}) {
    const double extreme = side * as_number((side * values).nan_to_num(-INFINITY).max());
    if (!is_fill(values, extreme, side)) continue;
    observer.note(fmt::format("took {} values of {:g} in {} as missing", count_true(values == extreme), extreme, name));
    values = values.masked_fill(values == extreme, NAN);
  }
  return values;
}

// Puts the columns of `values` [..., own] in the order of `all`.
void widen(std::vector<Variable>& own, Tensor& values, const std::vector<Variable>& all) {
  std::vector<int64_t> order(all.size());
  std::ranges::transform(all, order.begin(), [&](const Variable& variable) {
    return std::ranges::find(own, variable.name, &Variable::name) - own.begin();
  });
  values = at::constant_pad_nd(values, {0, 1}, NAN).index_select(-1, at::tensor(order, at::kLong));
  own = all;
}

void gather(std::vector<Variable>& all, const std::vector<Variable>& more, const std::string& source) {
  for (const Variable& variable : more) {
    const auto known = std::ranges::find(all, variable.name, &Variable::name);
    if (known == all.end()) {
      all.push_back(variable);
      continue;
    }
    const std::string units = variable.attributes.value("units", "");
    if (const std::string expected = known->attributes.value("units", "");
        !units.empty() && !expected.empty() && units != expected)
      reject("{} is in '{}' in {}, and in '{}' in an earlier file; convert one", variable.name, units, source,
             expected);
    known->named |= variable.named;
  }
}

// NumPy's arrays have no names for their axes.
void name_axes(Dataset& file) {
  for (Array& array : file.arrays) {
    if (!array.dimensions.empty() || array.values.dim() == 0) continue;
    if (array.values.dim() > 2)
      reject("{}: {} has {} axes, and a forcing is over (time) or (run, time)", file.source, array.name,
             array.values.dim());
    array.dimensions = {role_of_name(array.name) == "run" ? "run" : "time"};
    if (array.values.dim() == 2) array.dimensions = {"run", "time"};
  }
}

// The row of the forcing for each of the runs: by label, or by position where one side is only numbered.
Tensor rows_for(const Block& block, const Runs& runs, Observer& observer) {
  const Runs& forcing = block.runs;
  if (!block.has_run_axis) return at::zeros({runs.count()}, at::kLong);
  const auto numbered = [](const Runs& some) { return some.labels.equal(at::arange(some.count(), at::kDouble)); };
  const Tensor same = runs.labels.unsqueeze(1) == forcing.labels;
  const Tensor unmatched = indices_where(same.sum(1) != 1);
  if (unmatched.numel() == 0) {
    if (numbered(runs) && forcing.count() > 1)
      observer.note(fmt::format("{} has {} runs; took those numbered 0 to {} for the given runs, in their order",
                                forcing.source, forcing.count(), runs.count() - 1));
    return same.to(at::kByte).argmax(1);
  }
  if (forcing.count() != runs.count() || !(numbered(runs) || numbered(forcing))) {
    reject("{} needs just one series for run {:g} of {}; give it one for each run, or one with no run for them all",
           forcing.source, as_number(runs.labels.take(unmatched[0])), runs.source);
  }
  observer.note(
      fmt::format("{} numbers its runs otherwise than {}; took them in their order", forcing.source, runs.source));
  return at::arange(runs.count());
}

void require_one_value_at_a_time(const Runs& forcing) {
  const auto [times, order] = forcing.times.sort(1);
  const Tensor values = forcing.forcing.take_along_dim(order.unsqueeze(2), 1);
  const Tensor clashes = ((times.diff(1, 1) == 0) & (values.diff(1, 1).abs() > 0).any(2)).nonzero();
  if (clashes.size(0) == 0) return;
  reject("{} has two different values at the time {}; keep one, or tell the runs apart with `run`", forcing.source,
         Clock(forcing.time_units, forcing.calendar).label(as_number(times.index({clashes[0][0], clashes[0][1]}))));
}

}  // namespace

bool has_no_place(const Array& array, const Dimension& run, const Dimension& time) {
  return std::ranges::all_of(array.dimensions,
                             [&](const std::string& name) { return name == run.name || name == time.name; });
}

void read_drivers(const Dataset& dataset, const Dimension& run, const Dimension& time, const Array* times, Runs& runs,
                  Observer& observer) {
  // A run's coordinates are its parameters, and a time's only describe it.
  const std::set<std::string> descriptive = descriptive_arrays(dataset, runs.domain);
  std::vector<Tensor> parameters{at::empty({run.size, 0}, at::kDouble)};
  std::vector<Tensor> forcing{at::empty({run.size, time.size, 0}, at::kDouble)};
  for (const Array& array : dataset.arrays) {
    if (!has_no_place(array, run, time) || is_coordinate(array) || &array == times) continue;
    if (!array.spans(time.name)) {
      runs.parameters.variables.push_back(variable_of(array));
      runs.parameters.variables.back().named = true;
      parameters.push_back(arranged(array, {run}).to(at::kDouble).unsqueeze(1));
    } else if (!descriptive.contains(array.name)) {
      runs.forcings.push_back(variable_of(array));
      runs.forcings.back().named = true;
      forcing.push_back(without_fills(arranged(array, {run, time}).to(at::kDouble), array.name, observer).unsqueeze(2));
    }
  }
  for (const auto& [name, value] : dataset.attributes.items()) {
    if (!value.is_number() || dataset.find(name) != nullptr) continue;
    runs.parameters.variables.push_back({name, Json::object(), false});
    parameters.push_back(at::full({run.size, 1}, value.get<double>(), at::kDouble));
  }
  runs.parameters.values = at::cat(parameters, 1);
  runs.forcing = at::cat(forcing, 2);
}

void share_drivers(std::vector<Block>& blocks) {
  std::vector<Variable> parameters;
  std::vector<Variable> forcings;
  for (const Block& block : blocks) {
    gather(parameters, block.runs.parameters.variables, block.runs.source);
    gather(forcings, block.runs.forcings, block.runs.source);
  }
  for (Block& block : blocks) {
    widen(block.runs.parameters.variables, block.runs.parameters.values, parameters);
    widen(block.runs.forcings, block.runs.forcing, forcings);
  }
}

Runs to_forcing(Dataset file, const Runs& runs, const Tensor& starts, const Clock& clock, const TimeStep& step,
                Observer& observer) {
  name_axes(file);
  Observer silent;
  const Block block = to_block_without_fields(file, silent);
  Runs forcing = block.runs;
  if (forcing.forcings.empty())
    reject("{} holds no series over (time) or (run, time), only {}", file.source, file.listing());
  // `Runs` keep only numbers as labels, so names could be matched in no safer way than by position.
  if (forcing.count() > 1 &&
      std::ranges::any_of(file.arrays, [](auto& array) { return array.attributes.contains(kTexts); }))
    reject("{} names its runs in words; number them as the given runs are, or from 0 in their order", file.source);
  require_one_value_at_a_time(forcing);
  const Tensor rows = rows_for(block, runs, observer);
  forcing.forcing = forcing.forcing.index_select(0, rows);
  forcing.times = forcing.times.index_select(0, rows);

  const Clock own(forcing.time_units, forcing.calendar);
  if (clock.has_unit() && !own.has_unit() && !forcing.time_units.empty())
    reject("{}: cannot read the time unit '{}'; write such as s, min, h or d", file.source, forcing.time_units);
  const bool as_offsets = !block.has_times || (clock.dated() && !own.dated() && own.has_unit());
  if (!as_offsets && (own.dated() != clock.dated() ||
                      (own.dated() && own.calendar().year_length() != clock.calendar().year_length()))) {
    reject("{} counts time in '{}' {}, and {} in '{}' {}; give the forcing the same kind of times", file.source,
           forcing.time_units, forcing.calendar, runs.source, runs.time_units, runs.calendar);
  }
  if (as_offsets) {
    observer.note(fmt::format(
        block.has_times ? fmt::runtime("{} has no dates; counted its times from the start")
                        : fmt::runtime("{} has no times; took its first value as the start's, and one for each step"),
        file.source));
  }
  const double factor = own.has_unit() && clock.has_unit() ? own.unit_size() / clock.unit_size() : 1;
  const std::vector<double> origins = to_vector<double>(starts);
  std::vector<double> times = to_vector<double>(forcing.times);
  for (size_t i = 0; i < times.size(); ++i) {
    double& time = times[i];
    if (!std::isfinite(time)) continue;
    if (as_offsets) {
      time = clock.advanced(origins[i / forcing.length()],
                            block.has_times ? time * factor / clock.length_of(step) : time, step);
    } else {
      time = own.dated() ? clock.from_day(own.to_day(time)) : time * factor;
    }
  }
  forcing.times = at::tensor(times, at::kDouble).view(forcing.times.sizes());
  return forcing;
}

}  // namespace fieldcast
