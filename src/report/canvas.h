#pragma once

#include <cairo.h>

#include <memory>

#include "base/files.h"
#include "base/tensors.h"

namespace fieldcast::report {

struct Box {
  double left, top, width, height;
};

/// Values to colours: blue through white to red if the range is centred on 0, and else dark to light.
struct ColourScale {
  double least, most;

  /// Covers all of `values`, and is centred if they take both signs.
  static ColourScale covering(const Tensor& values);
};

/// A white picture to draw on. Lengths are in pixels, from the top left.
class Canvas {
 public:
  Canvas(int width, int height);

  /// `anchor` is 0 to start at x, 0.5 to centre on it and 1 to end there.
  void text(const std::string& words, double x, double baseline, double size, double anchor) const;
  /// `values` [rows, columns], the first row at the bottom. NaN is grey.
  void image(const Tensor& values, const ColourScale& scale, const Box& box) const;
  void colour_bar(const ColourScale& scale, const Box& box) const;
  void save(const Path& path) const;

 private:
  std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_;
  std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen_;
};

}  // namespace fieldcast::report
