#include <algorithm>
#include <numbers>
#include <regex>

#include "base/check.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/roles.h"
#include "fieldcast/plot.h"
#include "report/canvas.h"

namespace fieldcast {
namespace {

using report::Box;
using report::Canvas;
using report::ColourScale;
using report::Palette;

constexpr double kWidest = 460, kTallest = 400, kNarrowest = 24, kLeastSlot = 250;
constexpr double kTitle = 48, kAbove = 30, kBelow = 34, kLeft = 72, kRight = 92, kBar = 14, kLeastBar = 90;
constexpr double kMostPixels = 32000;  // Cairo's limit

const Array* coordinate(const Dataset& map, const std::string& role) {
  const auto found = std::ranges::find_if(
      map.arrays, [&](const Array& array) { return array.values.dim() == 1 && role_of(array) == role; });
  return found == map.arrays.end() ? nullptr : &*found;
}

// One direction of the grid, from the outer edge of its first cell to that of its last.
struct Side {
  const Array& array;
  std::string role;
  Tensor nodes, order;  // ascending, and where each is in the array
  double least = 0, most = 0;

  explicit Side(const Array& coordinate) : array(coordinate), role(role_of(coordinate)) {
    std::vector<double> values = to_vector<double>(array.values);
    // Longitudes may jump at a seam.
    for (size_t i = 1; i < values.size() && role == "lon"; ++i)
      values[i] -= 360 * std::round((values[i] - values[i - 1]) / 360);
    std::tie(nodes, order) = at::tensor(values, at::kDouble).sort();
    std::ranges::sort(values);
    const size_t last = values.size() - 1;
    least = values[0] - (last > 0 ? values[1] - values[0] : 1) / 2;
    most = values[last] + (last > 0 ? values[last] - values[last - 1] : 1) / 2;
  }

  [[nodiscard]] Dimension dimension() const { return {array.dimensions.at(0), nodes.size(0)}; }

  // 0 at one edge and 1 at the other.
  [[nodiscard]] double share(double value) const {
    if (role == "lon" && (value < least || value > most)) value -= 360 * std::floor((value - least) / 360);
    return (value - least) / (most - least);
  }

  // The nearest node to each pixel.
  [[nodiscard]] Tensor nearest(double pixels) const {
    const Tensor centres = least + (at::arange(pixels, at::kDouble) + 0.5) / pixels * (most - least);
    return order.index_select(0, at::bucketize(centres, (nodes.slice(0, 1) + nodes.slice(0, 0, -1)) / 2));
  }

  [[nodiscard]] std::vector<report::Tick> ticks(double most_ticks) const {
    std::vector<report::Tick> ticks = report::ticks_between(least, most, most_ticks);
    if (role != "lon" && role != "lat") return ticks;
    for (auto& [value, label] : ticks) {
      const double degrees = std::remainder(value, 360);
      const size_t decimals = label.size() - std::min(label.find('.'), label.size() - 1) - 1;
      const char* const half = role == "lon" ? (degrees < 0 ? "W" : "E") : (degrees < 0 ? "S" : "N");
      label = fmt::format("{:.{}f}°{}", std::abs(degrees), decimals, std::fmod(degrees, 180) == 0 ? "" : half);
    }
    return ticks;
  }
};

struct Panel {
  const Array* array;
  std::string title;
  Palette palette;
};

// A row of panels for each variable.
std::vector<std::vector<Panel>> panels_of(const Dataset& map, const Side& across, const Side& up) {
  static const std::regex derived(R"((.+)_(std|exceeds|q[0-9._]+))");
  std::vector<std::vector<Panel>> rows;
  for (const Array& array : map.arrays) {
    if (!array.spans(across.dimension().name) || !array.spans(up.dimension().name)) continue;
    if (std::smatch parts; std::regex_match(array.name, parts, derived) && map.find(parts.str(1)) != nullptr) continue;
    const std::string units = array.text("units");
    auto& row = rows.emplace_back(1, Panel{&array, report::with_units(array.name, units), Palette::kRising});
    if (const Array* const spread = map.find(array.name + "_std"))
      row.push_back({spread, report::with_units("standard deviation", units), Palette::kPurples});
    if (const Array* const chance = map.find(array.name + "_exceeds")) {
      const Json threshold = chance->attributes.value("threshold", Json());
      const std::string level =
          threshold.is_number() ? fmt::format("{:g} {}", threshold.get<double>(), units) : "the threshold";
      row.push_back({chance, "chance of exceeding " + level, Palette::kHeat});
    }
  }
  if (rows.empty()) reject("{} has no field to draw; it has {}", map.source, map.listing());
  return rows;
}

// [up, across], at the last time.
Tensor last_frame(const Array& array, const Array* time, const Side& across, const Side& up) {
  if (time == nullptr) return arranged(array, {up.dimension(), across.dimension()});
  const Dimension frames{time->dimensions.at(0), time->values.size(0)};
  return arranged(array, {frames, up.dimension(), across.dimension()})[time->values.argmax().item<int64_t>()];
}

void draw_axes(const Canvas& canvas, const Box& box, const Side& across, const Side& up) {
  const double label = 22 + canvas.width_of(across.ticks(8).front().label, 12);
  for (const auto& [value, text] : across.ticks(std::min(box.width / label, 8.))) {
    const double x = box.left + across.share(value) * (box.width - 1);
    canvas.line(x, box.top + box.height, 0, 4);
    canvas.text(text, x, box.top + box.height + 18, 12, 0.5);
  }
  for (const auto& [value, text] : up.ticks(std::min(box.height / 30, 8.))) {
    const double y = box.top + (1 - up.share(value)) * (box.height - 1);
    canvas.line(box.left - 1, y, -4, 0);
    canvas.text(text, box.left - 8, y + 4.5, 12, 1);
  }
}

// The shares along each side of the stations that are on the map.
std::vector<std::array<double, 2>> marks_of(const Sites& stations, const Side& across, const Side& up) {
  std::vector<std::array<double, 2>> marks;
  if (!stations.positions.defined()) return marks;
  const std::vector<double> positions = to_vector<double>(stations.positions);
  for (size_t i = 0; i < positions.size(); i += 2) {
    const std::array mark{across.share(positions[i]), up.share(positions[i + 1])};
    if (std::ranges::all_of(mark, [](double share) { return share >= 0 && share <= 1; })) marks.push_back(mark);
  }
  return marks;
}

void draw_title(const Canvas& canvas, const Array* time, const Side& across, const Side& up, size_t marks) {
  std::string title = "Map";
  if (time != nullptr) {
    const Clock clock(time->text("units"), time->text("calendar"));
    title = clock.label(as_number(time->values.max()));
    if (const size_t hour = title.find('T'); clock.dated() && hour != std::string::npos) {
      title[hour] = ' ';
      title = title.substr(0, title.size() - (title.ends_with(":00") ? 3 : 0)) + " UTC";
    }
  }
  canvas.text(title, kLeft, 32, 20, 0);
  double x = kLeft + canvas.width_of(title, 20) + 28;
  std::string legend;
  if (marks > 0) {
    canvas.mark(x, 27, 3);
    x += 10;
    legend = fmt::format("{} station{}     ", marks, marks == 1 ? "" : "s");
  }
  if (across.role != "lon") {
    legend += fmt::format("across: {}, up: {}", report::with_units(across.array.name, across.array.text("units")),
                          report::with_units(up.array.name, up.array.text("units")));
  }
  canvas.text(legend, x, 32, 13, 0);
}

}  // namespace

void plot_map(const Dataset& map, const Sites& stations, const Path& png) {
  const bool geographic = coordinate(map, "lon") != nullptr;
  const Array* const east = coordinate(map, geographic ? "lon" : "x");
  const Array* const north = coordinate(map, geographic ? "lat" : "y");
  if (east == nullptr || north == nullptr || east->dimensions == north->dimensions || east->values.numel() == 0 ||
      north->values.numel() == 0)
    reject("a map needs a grid with the axes lon and lat, or x and y; {} has {}", map.source, map.listing());
  const Side across(*east);
  const Side up(*north);
  const Array* const time = coordinate(map, "time");
  const auto rows = panels_of(map, across, up);
  const auto marks = marks_of(stations, across, up);

  const double shrink = geographic ? std::cos((up.least + up.most) * std::numbers::pi / 360) : 1;
  const double aspect = (up.most - up.least) / ((across.most - across.least) * shrink);
  const double tallest = std::min(kTallest, kMostPixels / static_cast<double>(rows.size()) - kAbove - kBelow);
  if (tallest < kLeastBar) reject("{} variables are too many for one picture; choose some", rows.size());
  const double width = std::round(std::clamp(tallest / aspect, kNarrowest, kWidest));
  const double height = std::round(std::clamp(kWidest * aspect, kNarrowest, tallest));
  const double column_step = kLeft + std::max(width + kRight, kLeastSlot);
  const double row_step = kAbove + std::max(height, kLeastBar) + kBelow;
  const auto columns = static_cast<double>(std::ranges::max(rows, {}, &std::vector<Panel>::size).size());
  const Canvas canvas(static_cast<int>(std::max(columns * column_step, 620.)),
                      static_cast<int>(kTitle + static_cast<double>(rows.size()) * row_step));
  draw_title(canvas, time, across, up, marks.size());

  // The marks cover no more than a twentieth of the map.
  const double radius = std::clamp(std::sqrt(width * height / 90 / static_cast<double>(marks.size() + 1)), 0.6, 2.4);
  Box box{kLeft, kTitle + kAbove, width, height};
  for (const std::vector<Panel>& row : rows) {
    for (const auto& [array, title, palette] : row) {
      const Tensor values = last_frame(*array, time, across, up);
      const ColourScale scale =
          palette == Palette::kHeat ? ColourScale{0, 1, palette} : ColourScale::spanning(values, palette);
      canvas.text(title, box.left, box.top - 9, 15, 0);
      canvas.image(values.index_select(0, up.nearest(height)).index_select(1, across.nearest(width)), scale, box);
      for (const auto& [x, y] : marks) canvas.mark(box.left + x * width, box.top + (1 - y) * height, radius);
      draw_axes(canvas, box, across, up);
      canvas.colour_bar(scale, {box.left + width + 12, box.top, kBar, std::max(height, kLeastBar)});
      box.left += column_step;
    }
    box = {kLeft, box.top + row_step, width, height};
  }
  canvas.save(png);
}

}  // namespace fieldcast
