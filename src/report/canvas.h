#pragma once

#include <cairo.h>

#include <memory>

#include "base/files.h"
#include "base/tensors.h"

namespace fieldcast::report {

struct Box {
  double left, top, width, height;
};

/// Lightness changes steadily from end to end, or in `kCentred` from each end to the middle.
enum class Palette : uint8_t { kRising, kCentred, kPurples, kHeat };

/// Values to colours.
struct ColourScale {
  double least, most;
  Palette palette = Palette::kRising;

  /// From the least of `values` to the most.
  static ColourScale spanning(const Tensor& values, Palette palette);
  /// The same, but centred on 0 if they take both signs.
  static ColourScale covering(const Tensor& values);
};

struct Tick {
  double value;
  std::string label;
};

/// Round numbers in a range, no more than `most_ticks` of them.
std::vector<Tick> ticks_between(double least, double most, double most_ticks);

/// Such as "rain (mm)".
std::string with_units(const std::string& name, const std::string& units);

/// A white picture to draw on. Lengths are in pixels, from the top left.
class Canvas {
 public:
  Canvas(int width, int height);

  /// `anchor` is 0 to start at x, 0.5 to centre on it and 1 to end there.
  void text(const std::string& words, double x, double baseline, double size, double anchor) const;
  [[nodiscard]] double width_of(const std::string& words, double size) const;
  void line(double x, double y, double across, double down) const;
  /// A light dot with a dark edge, which shows on any colour.
  void mark(double x, double y, double radius) const;
  /// `values` [rows, columns], the first row at the bottom. NaN is grey.
  void image(const Tensor& values, const ColourScale& scale, const Box& box) const;
  void colour_bar(const ColourScale& scale, const Box& box) const;
  void save(const Path& path) const;

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen_;
};

}  // namespace fieldcast::report
