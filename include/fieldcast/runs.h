#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "fieldcast/dataset.h"
#include "fieldcast/observer.h"

namespace fieldcast {

struct Axis {
  std::string name;  ///< as the user wrote it
  std::string role;  ///< x, y, z, lon or lat
  std::string units;
  double period = 0;      ///< 0 unless the axis wraps
  std::string dimension;  ///< on a regular grid, the one dimension along which it varies
  bool assumed = false;   ///< the file has no coordinates for it, so its nodes are even steps from 0
};

struct Dimension {
  std::string name;
  int64_t size = 0;
};

/// The mesh that some places come from, so that results can go back onto it.
struct MeshOrigin {
  std::string file;       ///< empty where there is no mesh
  bool at_cells = false;  ///< the places are its cells' centres, and not its points
};

/// A set of places.
struct Domain {
  std::vector<Axis> axes;
  at::Tensor points;              ///< [N, axes] float64
  std::vector<Dimension> layout;  ///< how the N points fold into the file's dimensions
  at::Tensor sizes;  ///< [N] float64: the length, area or volume that each stands for; undefined if unknown
  at::Tensor rows;   ///< [N] int64: each one's place in `layout`; undefined unless some were left out
  MeshOrigin mesh;
};

struct Variable {
  std::string name;
  Json attributes = Json::object();  ///< units, long_name and standard_name, where known
  bool named = true;                 ///< false when only a file's name stands in for its own
};

/// Named numbers that hold for a whole run or case, such as a viscosity.
struct Parameters {
  std::vector<Variable> variables;
  at::Tensor values;  ///< [runs, variables] float64; undefined if there are none
};

/// The time from one frame to the next.
struct TimeStep {
  double size = 0;     ///< in seconds where the units are known, else as written; 0 with a single frame
  int64_t months = 0;  ///< when not 0, the step is this many calendar months and `size` is their mean length
  bool in_seconds = false;
};

/// Hands out frames on request, so that nothing above it depends on where they are kept.
/// Frame f is frame f % T of run f / T.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  /// [B, N, variables] for frames [B], as float32 or float64. NaN is missing.
  [[nodiscard]] virtual at::Tensor read(const at::Tensor& frames) const = 0;
  /// [B, n, variables] for frames [B] and points [1 or B, n].
  [[nodiscard]] virtual at::Tensor read(const at::Tensor& frames, const at::Tensor& points) const = 0;
};

/// Runs of a field that evolves, at fixed places and evenly spaced times.
struct Runs {
  std::string source;
  Domain domain;
  std::vector<Variable> variables;
  at::Tensor labels;  ///< [runs], each run's number in its file
  at::Tensor times;   ///< [runs, T] float64, in `time_units`
  std::string time_units;
  std::string calendar;
  TimeStep step;
  std::shared_ptr<const FrameSource> values;
  Parameters parameters;
  std::vector<Variable> forcings;  ///< numbers that change with time and not with place
  at::Tensor forcing;              ///< [runs, T, forcings] float64; undefined if there are none

  [[nodiscard]] int64_t count() const { return times.size(0); }
  [[nodiscard]] int64_t length() const { return times.size(1); }
};

/// What a user says where the files do not.
struct Reading {
  std::vector<std::string> axes;              ///< names for the fields' axes, in order
  std::vector<std::string> variables;         ///< the fields to use; none takes all
  std::string coordinates;                    ///< the array of [point, axis] positions
  std::string files_are;                      ///< "runs" or "variables", for numbered .npy files
  std::map<std::string, double> periods;      ///< by axis
  std::map<std::string, std::string> select;  ///< by dimension: INDEX or FIRST:STOP
  std::string parameters;                     ///< a table with a row of parameters for each run
  std::string location;                       ///< "points" or "cells", for a mesh with arrays on both
  std::vector<std::string> targets;           ///< the fields to learn, which settle `location` if it is empty
};

/// Finds the fields, places and times in data sets and joins them. Throws `InputError` rather than guess.
Runs to_runs(std::vector<Dataset> datasets, const Reading& reading, Observer& observer);

/// The places that a data set's coordinates describe.
Domain to_domain(const Dataset& dataset, Observer& observer);

/// The regular grid of a specification such as `lon=-100:-80:0.1,lat=32:46:0.1` (first, last, step).
Domain grid_domain(const std::string& specification);

/// What was understood: variables, units, axes, extent, time step and gaps.
Json describe(const Runs& runs);

}  // namespace fieldcast
