// Joins the blocks of several files into one set of runs.
#include "fieldcast/runs.h"

#include <algorithm>
#include <cmath>

#include "base/check.h"
#include "data/block.h"
#include "data/clock.h"
#include "data/forcing.h"
#include "data/naming.h"
#include "data/roles.h"
#include "data/screening.h"
#include "data/time_grid.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

std::vector<std::string> fields_of(const Block& block) { return names_of(block.runs.variables); }

// Checks that `block` has the places of `first`, and rewrites its times in the same units.
void align(Block& block, const Block& first) {
  const Runs& model = first.runs;
  Runs& runs = block.runs;
  const Tensor& points = runs.domain.points;
  const double slack = 1e-6 * as_number(model.domain.points.abs().max());
  if (points.sizes() != model.domain.points.sizes() || !points.allclose(model.domain.points, 0, slack)) {
    reject("{} and {} have different points; use files on one grid", model.source, runs.source);
  }
  runs.domain = model.domain;  // so that thousands of runs hold one copy
  const Clock to(model.time_units, model.calendar);
  const Clock from(runs.time_units, runs.calendar);
  if (to.dated() != from.dated() || to.has_unit() != from.has_unit() ||
      to.calendar().year_length() != from.calendar().year_length()) {
    reject("{} counts time in '{}' ({}), and {} in '{}' ({}); use one kind", model.source, model.time_units,
           model.calendar, runs.source, runs.time_units, runs.calendar);
  }
  if (runs.time_units == model.time_units) return;
  std::vector<double> times = to_vector<double>(runs.times);
  for (double& time : times) {
    if (std::isfinite(time))
      time = to.dated() ? to.from_day(from.to_day(time)) : time * from.unit_size() / to.unit_size();
  }
  runs.times = at::tensor(times, at::kDouble).view(runs.times.sizes());
  runs.time_units = model.time_units;
}

// Puts the variables of `block` in the order of `first`, if they are the same ones.
bool match_variables(Block& block, const Block& first) {
  if (!std::ranges::is_permutation(fields_of(block), fields_of(first))) return false;
  block.sheets = block.sheets.index_select(
      2, order_of(first.runs.variables, block.runs.variables, first.runs.source, block.runs.source));
  return true;
}

// For each entry, the value that all the layers of `values` have where they have any; otherwise NaN.
Tensor agreed(const Tensor& values) {
  const Tensor least = values.nan_to_num(INFINITY).amin(0);
  return least.masked_fill(least != values.nan_to_num(-INFINITY).amax(0), NAN);
}

// Files without a run axis are pieces of one run, unless they start together or have no times.
bool are_pieces(const std::vector<Block>& blocks, const Reading& reading) {
  const auto start = [](const Block& block) { return as_number(block.runs.times[0][0]); };
  return reading.files_are != "runs" && start(blocks[0]) != start(blocks[1]) &&
         std::ranges::all_of(blocks, [](const Block& block) { return !block.has_run_axis && block.has_times; });
}

Block joined(std::vector<Block> blocks, const Reading& reading, Observer& observer) {
  if (blocks.size() == 1) return blocks[0];
  const bool pieces = are_pieces(blocks, reading);
  const int64_t longest = std::ranges::max(blocks, {}, [](const Block& b) { return b.runs.length(); }).runs.length();
  std::vector<Tensor> times;
  std::vector<Tensor> sheets;
  std::vector<Tensor> parameters;
  std::vector<Tensor> forcing;
  std::vector<Tensor> labels;
  share_drivers(blocks);
  for (const Block& block : blocks) {
    const int64_t padding = pieces ? 0 : longest - block.runs.length();
    times.push_back(at::constant_pad_nd(block.runs.times, {0, padding}, NAN));
    sheets.push_back(at::constant_pad_nd(block.sheets, {0, 0, 0, padding}, NAN));
    labels.push_back(block.runs.labels);
    parameters.push_back(block.runs.parameters.values);
    forcing.push_back(at::constant_pad_nd(block.runs.forcing, {0, 0, 0, padding}, NAN));
  }
  Block all = blocks[0];
  all.runs.source += fmt::format(" and {} more", blocks.size() - 1);
  all.runs.times = at::cat(times, pieces ? 1 : 0);
  all.sheets = at::cat(sheets, pieces ? 1 : 0);
  all.runs.forcing = at::cat(forcing, pieces ? 1 : 0);
  all.runs.parameters.values = pieces ? agreed(at::stack(parameters)) : at::cat(parameters);
  if (!pieces) all.runs.labels = at::cat(labels);
  // Files with no labels each count from 0.
  if (std::get<0>(at::_unique(all.runs.labels)).size(0) < all.runs.count())
    all.runs.labels = at::arange(all.runs.count(), at::kDouble);
  observer.note(fmt::format("joined {} files as {}", blocks.size(),
                            pieces ? "one run (--files-are runs keeps them apart)" : "separate runs"));
  return all;
}

void add_variables(Block& all, const Block& more) {
  for (const std::string& name : fields_of(more)) {
    if (std::ranges::count(all.runs.variables, name, &Variable::name) > 0) {
      reject("{} holds {}, and {} holds {}; choose the shared ones with --variables", all.runs.source,
             fmt::join(fields_of(all), ", "), more.runs.source, fmt::join(fields_of(more), ", "));
    }
  }
  const double slack = 1e-3 * all.runs.step.size / Clock(all.runs.time_units, all.runs.calendar).unit_size();
  if (all.runs.times.sizes() != more.runs.times.sizes() || !all.runs.times.allclose(more.runs.times, 0, slack)) {
    reject("{} and {} hold different variables at different times; give both the same frames", all.runs.source,
           more.runs.source);
  }
  std::vector both{all, more};
  share_drivers(both);
  all = both[0];
  all.runs.parameters.values = agreed(at::stack({all.runs.parameters.values, both[1].runs.parameters.values}));
  all.runs.forcing = agreed(at::stack({all.runs.forcing, both[1].runs.forcing}));
  all.runs.variables.insert(all.runs.variables.end(), more.runs.variables.begin(), more.runs.variables.end());
  all.sheets = at::cat({all.sheets, more.sheets}, 2);
}

// Several files make one axis of times or of runs, and a choice along it applies to the whole.
void select_joined(Block& all, const std::map<std::string, std::string>& selection) {
  for (const auto& [name, range] : selection) {
    const int64_t axis = role_of_name(name) == "run" ? 0 : 1;
    const auto [first, stop] = parse_range(range, {name, all.sheets.size(axis)});
    all.sheets = all.sheets.slice(axis, first, stop);
    all.runs.times = all.runs.times.slice(axis, first, stop);
    all.runs.forcing = all.runs.forcing.slice(axis, first, stop);
    if (axis > 0) continue;
    all.runs.labels = all.runs.labels.slice(0, first, stop);
    all.runs.parameters.values = all.runs.parameters.values.slice(0, first, stop);
  }
}

}  // namespace

Runs to_runs(std::vector<Dataset> datasets, const Reading& reading, Observer& observer) {
  datasets = with_named_axes(std::move(datasets), reading, observer);
  Reading of_each = reading;
  std::map<std::string, std::string> after_joining;
  for (const auto& [name, range] : reading.select) {
    if (datasets.size() > 1 && (role_of_name(name) == "time" || role_of_name(name) == "run"))
      after_joining.insert(of_each.select.extract(name));
  }
  Sheets sheets;
  std::vector<std::vector<Block>> by_variables;
  for (Dataset& dataset : datasets) {
    Block block = to_block(std::move(dataset), of_each, sheets, observer);
    if (!by_variables.empty()) align(block, by_variables[0][0]);
    const auto group =
        std::ranges::find_if(by_variables, [&](auto& blocks) { return match_variables(block, blocks[0]); });
    (group == by_variables.end() ? by_variables.emplace_back() : *group).push_back(std::move(block));
  }
  Block all;
  for (const std::vector<Block>& blocks : by_variables) {
    Block block = joined(blocks, reading, observer);
    put_on_time_grid(block, sheets, observer);
    if (all.sheets.defined()) {
      add_variables(all, block);
    } else {
      all = std::move(block);
    }
  }
  for (const std::string& name : reading.variables) {
    if (std::ranges::count(fields_of(all), name) == 0) reject("{} has no field named {}", all.runs.source, name);
  }
  select_joined(all, after_joining);
  screen_values(all, sheets, observer);
  all.runs.values = frames_of(std::move(sheets), all.sheets);
  if (all.runs.parameters.variables.empty()) all.runs.parameters.values = Tensor();
  if (all.runs.forcings.empty()) all.runs.forcing = Tensor();
  return all.runs;
}

}  // namespace fieldcast
