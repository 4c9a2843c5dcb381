#include "report/canvas.h"

#include <algorithm>

#include "base/check.h"

namespace fieldcast::report {
namespace {

// Red, green and blue at five even stops. Lightness changes steadily from each end to the middle, or from end to end.
Tensor palette(const ColourScale& scale) {
  const std::vector<double> centred{20, 60, 130, 110, 165, 210, 248, 248, 246, 232, 135, 105, 135, 15, 35};
  const std::vector<double> rising{45, 15, 85, 55, 85, 140, 35, 145, 140, 110, 200, 95, 250, 235, 80};
  return at::tensor(scale.least == -scale.most ? centred : rising, at::kDouble).view({5, 3});
}

}  // namespace

ColourScale ColourScale::covering(const Tensor& values) {
  const double least = as_number(values.nan_to_num(INFINITY).min());
  const double most = as_number(values.nan_to_num(-INFINITY).max());
  if (!(least < most)) return std::isfinite(least) ? ColourScale{least - 1, most + 1} : ColourScale{-1, 1};
  const double reach = std::max(-least, most);
  return least < 0 && most > 0 ? ColourScale{-reach, reach} : ColourScale{least, most};
}

Canvas::Canvas(int width, int height)
    : surface_(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height), cairo_surface_destroy),
      pen_(cairo_create(surface_.get()), cairo_destroy) {
  cairo_set_source_rgb(pen_.get(), 1, 1, 1);
  cairo_paint(pen_.get());
  cairo_select_font_face(pen_.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_NORMAL);
}

void Canvas::text(const std::string& words, double x, double baseline, double size, double anchor) const {
  cairo_set_font_size(pen_.get(), size);
  cairo_text_extents_t extents;
  cairo_text_extents(pen_.get(), words.c_str(), &extents);
  cairo_set_source_rgb(pen_.get(), 0.1, 0.1, 0.1);
  cairo_move_to(pen_.get(), x - anchor * extents.x_advance, baseline);
  cairo_show_text(pen_.get(), words.c_str());
}

void Canvas::image(const Tensor& values, const ColourScale& scale, const Box& box) const {
  const Tensor stops = palette(scale);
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
  // Enough digits to tell the ends apart, as with pressures near 100,000.
  const double size = std::max(std::abs(scale.least), std::abs(scale.most));
  const int digits = 3 + std::max(0, static_cast<int>(std::ceil(std::log10(size / (scale.most - scale.least)))));
  for (const double share : {0., 0.5, 1.}) {
    text(fmt::format("{:.{}g}", std::lerp(scale.least, scale.most, share), digits), box.left + box.width + 6,
         box.top + 10 + (1 - share) * (box.height - 10), 12, 0);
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
