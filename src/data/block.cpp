#include "data/block.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/forcing.h"
#include "data/naming.h"
#include "data/roles.h"
#include "data/variables.h"

namespace fieldcast {
namespace {

// The run and time dimensions. One that the data set lacks has no name and length 1.
struct Frames {
  Dimension run{"", 1};
  Dimension time{"", 1};
  const Array* times = nullptr;
};

std::vector<Dimension> dimensions_of(const Dataset& dataset) {
  std::vector<Dimension> all;
  for (const Array& array : dataset.arrays) {
    for (int64_t d = 0; d < array.values.dim(); ++d) {
      if (std::ranges::count(all, array.dimensions[d], &Dimension::name) == 0) {
        all.push_back({array.dimensions[d], array.values.size(d)});
      }
    }
  }
  return all;
}

// Unless it is an axis itself, T is more often a temperature than a time.
bool is_doubtful_time(const Array& array) { return array.name == "T" && !array.spans(array.name); }

bool runs_like_time(const Array& array, const std::string& run) {
  const auto along = std::ranges::find_if(array.dimensions, [&](const std::string& name) { return name != run; });
  const std::string units = array.text("units");
  return along != array.dimensions.end() && (units.empty() || Clock(units, array.text("calendar")).has_unit()) &&
         count_true(array.values.diff(1, along - array.dimensions.begin()) < 0) == 0;
}

Frames find_frames(const Dataset& dataset) {
  Frames frames;
  const std::vector<Dimension> all = dimensions_of(dataset);
  for (const Dimension& dimension : all) {
    if (role_of_name(dimension.name) == "run") frames.run = dimension;
    if (role_of_name(dimension.name) == "time") frames.time = dimension;
  }
  const auto own_dimensions = [&](const Array& array) {
    return array.values.dim() - (array.spans(frames.run.name) ? 1 : 0);
  };
  const auto rank = [](const Array& array) {
    return std::tuple(!is_doubtful_time(array) && array.values.dim() > 0, array.values.numel() > 1,
                      array.spans(array.name));
  };
  for (const Array& array : dataset.arrays) {
    if (role_of(array) != "time" || own_dimensions(array) > 1) continue;
    if (is_doubtful_time(array) && !runs_like_time(array, frames.run.name)) continue;
    if (frames.times == nullptr || rank(array) > rank(*frames.times)) frames.times = &array;
  }
  if (frames.times == nullptr) return frames;
  for (const Dimension& dimension : all) {
    if (frames.times->spans(dimension.name) && dimension.name != frames.run.name) frames.time = dimension;
  }
  if (!frames.time.name.empty() && !frames.times->spans(frames.time.name)) frames.times = nullptr;
  return frames;
}

void read_times(const Dataset& dataset, const Frames& frames, Runs& runs, Observer& observer) {
  if (frames.times == nullptr) {
    if (frames.time.size > 1) observer.note(fmt::format("{} has no times; assumed steps of 1 from 0", dataset.source));
    runs.times = at::arange(frames.time.size, at::kDouble).expand({frames.run.size, -1});
  } else {
    runs.times = arranged(*frames.times, {frames.run, frames.time}).to(at::kDouble);
    runs.time_units = frames.times->text("units");
    runs.calendar = frames.times->text("calendar");
  }
  if (runs.times.numel() == 0) reject("{} has no frames", dataset.source);
  // With start(run), the time axis may hold offsets from it.
  const Array* const start = dataset.find("start");
  const Clock clock(runs.time_units, runs.calendar);
  if (start == nullptr || start->dimensions != std::vector{frames.run.name} || clock.dated()) return;
  const Clock start_clock(start->text("units"), start->text("calendar"));
  if (start_clock.dated() || as_number(runs.times[0][0]) == 0) {
    const double factor = clock.has_unit() && start_clock.has_unit() ? clock.unit_size() / start_clock.unit_size() : 1;
    runs.times = start->values.to(at::kDouble).unsqueeze(1) + runs.times * factor;
    if (start_clock.has_unit()) runs.time_units = start->text("units");
    runs.calendar = start->text("calendar");
  }
}

std::vector<Array> find_fields(const Dataset& dataset, const Domain& domain, const Frames& frames,
                               const std::vector<Dimension>& dimensions, const Reading& reading, Observer& observer) {
  std::set<std::string> skipped = descriptive_arrays(dataset, domain);
  skipped.insert({"start", "lead", "valid_time"});
  if (frames.times != nullptr) skipped.insert(frames.times->name);
  std::vector<Array> fields;
  for (const Array& array : dataset.arrays) {
    if (skipped.contains(array.name) || array.values.dim() == 0) continue;
    if (!domain.layout.empty() && has_no_place(array, frames.run, frames.time)) continue;
    if (!reading.variables.empty() && std::ranges::count(reading.variables, array.name) == 0) continue;
    if (is_field_over(array, dimensions, dataset, observer)) fields.push_back(array);
  }
  if (fields.empty()) {
    reject("{}: found no field{} over the runs, times and places among {}", dataset.source,
           reading.variables.empty() ? "" : fmt::format(" named {}", fmt::join(reading.variables, " or ")),
           dataset.listing());
  }
  return fields;
}

// A part of a mesh's places cannot go back onto it.
void drop_mesh(Dataset& dataset, const std::string& dimension) {
  if (role_of_name(dimension) != "run" && role_of_name(dimension) != "time") dataset.attributes.erase(kMesh);
}

}  // namespace

std::pair<int64_t, int64_t> parse_range(const std::string& text, const Dimension& dimension) {
  const std::vector<std::string> ends = split(text, ':');
  const auto size = static_cast<double>(dimension.size);
  const auto position = [&](const std::string& end, double absent) {
    const double value = end.empty() ? absent : parse_number(end).value_or(NAN);
    return value < 0 ? value + size : value;
  };
  const double first = position(ends[0], 0);
  const double stop = ends.size() == 1 ? first + 1 : position(ends[1], size);
  if (ends.size() > 2 || !(0 <= first && first < stop && stop <= size) || first != std::floor(first) ||
      stop != std::floor(stop)) {
    reject("cannot select {}={}: it has {} entries; write INDEX or FIRST:STOP, counting from 0", dimension.name, text,
           dimension.size);
  }
  return {std::llround(first), std::llround(stop)};
}

void select(Dataset& dataset, const std::map<std::string, std::string>& selection) {
  for (const auto& [name, range] : selection) {
    const std::vector<Dimension> all = dimensions_of(dataset);
    const Frames frames = find_frames(dataset);
    const std::string& own_name = name == "time" ? frames.time.name : (name == "run" ? frames.run.name : name);
    const auto dimension = std::ranges::find(all, own_name, &Dimension::name);
    if (dimension == all.end())
      reject("{} has no dimension {} to select from; it holds {}", dataset.source, name, dataset.listing());
    const bool stepped = std::ranges::count(range, ':') == 2;
    const double step = stepped ? parse_number(split(range, ':')[2]).value_or(0) : 1;
    if (!(step >= 1 && step < 1e9) || step != std::floor(step))
      reject("cannot select {}={}: a step is a whole number from 1 up", name, range);
    const auto [first, stop] = parse_range(stepped ? range.substr(0, range.rfind(':')) : range, *dimension);
    if (stop - first < dimension->size || step > 1) drop_mesh(dataset, own_name);
    // Numbered first, so that the chosen frames and runs keep their numbers.
    const bool unnumbered =
        name == "time" ? frames.times == nullptr : name == "run" && dataset.find(own_name) == nullptr;
    if (unnumbered) dataset.arrays.push_back({own_name, {own_name}, at::arange(dimension->size, at::kDouble)});
    for (Array& array : dataset.arrays) {
      const int64_t axis = std::ranges::find(array.dimensions, own_name) - array.dimensions.begin();
      if (axis < array.values.dim()) array.values = array.values.slice(axis, first, stop, std::llround(step));
    }
  }
}

Block to_block_without_fields(const Dataset& dataset, Observer& observer) {
  const Frames frames = find_frames(dataset);
  Block block;
  block.has_run_axis = !frames.run.name.empty();
  block.has_times = frames.times != nullptr;
  Runs& runs = block.runs;
  runs.source = dataset.source;
  read_times(dataset, frames, runs, observer);
  // One run that is cut from a set keeps its label as a single number.
  const Array* const labels = dataset.find(block.has_run_axis ? frames.run.name : "run");
  runs.labels = labels != nullptr && labels->values.numel() == frames.run.size
                    ? labels->values.to(at::kDouble).flatten()
                    : at::arange(frames.run.size, at::kDouble);
  read_drivers(dataset, frames.run, frames.time, frames.times, runs, observer);
  return block;
}

Block to_block(Dataset dataset, const Reading& reading, Sheets& sheets, Observer& observer) {
  select(dataset, reading.select);
  const Frames frames = find_frames(dataset);
  Block block = to_block_without_fields(dataset, observer);
  Runs& runs = block.runs;
  runs.domain = find_domain(dataset, {frames.run.name, frames.time.name}, reading.periods, observer);

  std::vector<Dimension> dimensions{frames.run, frames.time};
  dimensions.insert(dimensions.end(), runs.domain.layout.begin(), runs.domain.layout.end());
  std::vector<Tensor> numbers;
  for (const Array& field : find_fields(dataset, runs.domain, frames, dimensions, reading, observer)) {
    runs.variables.push_back(variable_of(field));
    numbers.push_back(sheets.add(arranged(field, dimensions), dataset.source));
  }
  block.sheets = at::stack(numbers, 2);
  return block;
}

}  // namespace fieldcast
