#include "report/canvas.h"

#include <algorithm>
#include <numbers>

#include "base/check.h"

namespace fieldcast::report {
namespace {

// [5, 3]: red, green and blue at even stops.
Tensor stops_of(Palette palette) {
  static const std::map<Palette, std::vector<double>> stops{
      {Palette::kRising, {45, 15, 85, 55, 85, 140, 35, 145, 140, 110, 200, 95, 250, 235, 80}},
      {Palette::kCentred, {20, 60, 130, 110, 165, 210, 248, 248, 246, 232, 135, 105, 135, 15, 35}},
      {Palette::kPurples, {246, 248, 252, 185, 205, 228, 142, 145, 198, 132, 72, 160, 72, 8, 80}},
      {Palette::kHeat, {255, 252, 235, 252, 208, 120, 244, 135, 62, 200, 52, 44, 105, 5, 40}}};
  return at::tensor(stops.at(palette), at::kDouble).view({5, 3});
}

}  // namespace

ColourScale ColourScale::spanning(const Tensor& values, Palette palette) {
  const double least = as_number(values.nan_to_num(INFINITY, INFINITY, INFINITY).min());
  const double most = as_number(values.nan_to_num(-INFINITY, -INFINITY, -INFINITY).max());
  if (least < most) return {least, most, palette};
  if (!std::isfinite(least)) return {0, 1, palette};
  return least == 0 ? ColourScale{0, 1, palette}
                    : ColourScale{least - std::abs(least) / 10, least + std::abs(least) / 10, palette};
}

ColourScale ColourScale::covering(const Tensor& values) {
  const ColourScale scale = spanning(values, Palette::kRising);
  const double reach = std::max(-scale.least, scale.most);
  const bool all_zero = count_true(values.nan_to_num(0)) == 0;
  return (scale.least < 0 && scale.most > 0) || all_zero ? ColourScale{-reach, reach, Palette::kCentred} : scale;
}

std::vector<Tick> ticks_between(double least, double most, double most_ticks) {
  const double finest = (most - least) / std::max(most_ticks, 2.);
  const double decade = std::pow(10, std::floor(std::log10(finest)));
  const double step = decade * (finest <= decade ? 1 : finest <= 2 * decade ? 2 : finest <= 5 * decade ? 5 : 10);
  const double size = std::max(std::abs(least), std::abs(most));
  const int decimals = -static_cast<int>(std::floor(std::log10(step) + 1e-9));
  const int digits = std::max(1, static_cast<int>(std::floor(std::log10(size))) + decimals + 1);
  std::vector<Tick> ticks;
  const double first = std::ceil(least / step - 1e-6);
  for (int tick = 0; tick <= most_ticks + 2 && first + tick <= most / step + 1e-6; ++tick) {
    const double value = (first + tick) * step + 0.;  // never −0
    ticks.push_back({value, size < 1e8 && decimals <= 5 ? fmt::format("{:.{}f}", value, std::max(decimals, 0))
                                                        : fmt::format("{:.{}g}", value, digits)});
  }
  return ticks;
}

std::string with_units(const std::string& name, const std::string& units) {
  return units.empty() ? name : name + " (" + units + ")";
}

Canvas::Canvas(int width, int height)
    : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy),
      pen_(cairo_create(surface_.get()), cairo_destroy) {
  cairo_set_source_rgb(pen_.get(), 1, 1, 1);
  cairo_paint(pen_.get());
  cairo_select_font_face(pen_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
}

double Canvas::width_of(const std::string& words, double size) const {
  cairo_set_font_size(pen_.get(), size);
  cairo_text_extents_t extents;
  cairo_text_extents(pen_.get(), words.c_str(), &extents);
  return extents.x_advance;
}

void Canvas::text(const std::string& words, double x, double baseline, double size, double anchor) const {
  cairo_move_to(pen_.get(), x - anchor * width_of(words, size), baseline);
  cairo_set_source_rgb(pen_.get(), 0.1, 0.1, 0.1);
  cairo_show_text(pen_.get(), words.c_str());
  cairo_new_path(pen_.get());
}

void Canvas::line(double x, double y, double across, double down) const {
  cairo_t* const pen = pen_.get();
  cairo_set_source_rgb(pen, 0.3, 0.3, 0.3);
  cairo_set_line_width(pen, 1);
  cairo_move_to(pen, std::floor(x) + 0.5, std::floor(y) + 0.5);  // the middle of a pixel, for a sharp line
  cairo_rel_line_to(pen, across, down);
  cairo_stroke(pen);
}

void Canvas::mark(double x, double y, double radius) const {
  cairo_t* const pen = pen_.get();
  cairo_arc(pen, x, y, radius, 0, 2 * std::numbers::pi);
  cairo_set_source_rgb(pen, 1, 1, 1);
  cairo_fill_preserve(pen);
  cairo_set_source_rgb(pen, 0.1, 0.1, 0.1);
  cairo_set_line_width(pen, 0.4 * radius);
  cairo_stroke(pen);
}

void Canvas::image(const Tensor& values, const ColourScale& scale, const Box& box) const {
  const Tensor stops = stops_of(scale.palette);
  const Tensor position = ((values.flip(0).to(at::kDouble) - scale.least) / (scale.most - scale.least)).clamp(0, 1) * 4;
  const Tensor below = position.nan_to_num(0).floor().clamp_max(3).to(at::kLong);
  const Tensor colours =
      stops.index({below}).lerp(stops.index({below + 1}), (position - below).unsqueeze(2)).nan_to_num(170);
  const Tensor pixels =
      at::matmul(colours.round(), at::tensor({65536., 256., 1.}, at::kDouble)).to(at::kInt).contiguous();
  const auto columns = static_cast<int>(pixels.size(1));
  const auto rows = static_cast<int>(pixels.size(0));
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> raster(
      cairo_image_surface_create_for_data(static_cast<unsigned char*>(pixels.data_ptr()), CAIRO_FORMAT_RGB24, columns,
                                          rows, 4 * columns),
      cairo_surface_destroy);
  cairo_t* const pen = pen_.get();
  cairo_save(pen);
  cairo_translate(pen, box.left, box.top);
  cairo_scale(pen, box.width / columns, box.height / rows);
  cairo_set_source_surface(pen, raster.get(), 0, 0);
  cairo_pattern_set_filter(cairo_get_source(pen), CAIRO_FILTER_NEAREST);
  cairo_paint(pen);
  cairo_restore(pen);
  cairo_set_source_rgb(pen, 0.3, 0.3, 0.3);
  cairo_set_line_width(pen, 1);
  cairo_rectangle(pen, box.left - 0.5, box.top - 0.5, box.width + 1, box.height + 1);
  cairo_stroke(pen);
}

void Canvas::colour_bar(const ColourScale& scale, const Box& box) const {
  image(at::linspace(scale.least, scale.most, 128, at::kDouble).unsqueeze(1), scale, box);
  for (const auto& [value, label] : ticks_between(scale.least, scale.most, std::min(box.height / 24, 8.))) {
    const double y = box.top + (scale.most - value) / (scale.most - scale.least) * (box.height - 1);
    line(box.left + box.width, y, 4, 0);
    text(label, box.left + box.width + 7, std::clamp(y + 4.5, box.top + 6, box.top + box.height + 2), 12, 0);
  }
}

void Canvas::save(const Path& path) const {
  replace_file(path, [&](const Path& temporary) {
    if (const cairo_status_t status = cairo_surface_write_to_png(surface_.get(), temporary.c_str());
        status != CAIRO_STATUS_SUCCESS) {
      throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), cairo_status_to_string(status)));
    }
  });
}

}  // namespace fieldcast::report
