// All that is known of the cases before any solution is learned.
#pragma once

#include "jobs/steady/reference.h"

namespace fieldcast::steady {

/// A case as the methods see it.
struct Problem {
  Specimen specimen;
  Placement placement;
  Tensor inputs;          ///< [R, channels]: the input fields at the sites, then marks of their gaps if the fit had any
  Tensor code;            ///< [k]: the shape's modes, the input fields' modes, and the parameters
  bool mirrored = false;  ///< made by reflecting another
  Tensor solution = {};   ///< where it is kept in place of `placement.to_sites`
};

/// The principal components of fields [R, channels] over the cases.
struct Modes {
  Tensor mean;
  Components basis;
  double gain = 1;  ///< gives the first entry of a code the deviation 1

  /// Keeps at most `most` modes, and none with less than the share `least` of the first's variance.
  static Modes fit(const std::vector<Tensor>& fields, int64_t most, double least, const Random& random);

  [[nodiscard]] int64_t rank() const { return basis.rank(); }
  /// [B, rank] for fields [B, R, channels], and back.
  [[nodiscard]] Tensor encode(const Tensor& fields) const;
  [[nodiscard]] Tensor decode(const Tensor& codes) const;
  /// The share of the variance that the first `count` modes leave.
  [[nodiscard]] double left_by(int64_t count) const;
  /// [2] for one field: its distance from the mean in deviations of the modes, and from their span.
  [[nodiscard]] Tensor strangeness(const Tensor& field) const;
};

struct Survey {
  Schema schema;
  Reference reference;
  Modes shapes, inputs;
  Tensor strangest;       ///< [2, 2]: the largest `strangeness` in the fit, of the shape and of the input fields
  double widest_gap = 1;  ///< likewise, of `Reference::widest_gap`

  /// See `Reference::place` for `of_the_fit`.
  [[nodiscard]] Problem pose(Specimen specimen, bool of_the_fit = false) const;
  /// Fits the modes to `training`, unless it has them already, and gives all problems their codes.
  void fit_codes(std::vector<Problem>& problems, const Tensor& training, const Random& random);
  /// How a problem's shape and input fields differ from all those of the fit, in words.
  [[nodiscard]] std::vector<std::string> oddities(const Problem& problem) const;
  /// Input fields [n, fields] as channels without NaN.
  [[nodiscard]] Tensor channels_of(const Tensor& fields) const;
  /// Undefined until the modes are fitted.
  [[nodiscard]] Tensor code_of(const Problem& problem) const;
};

/// A problem's solution at the sites, [R, targets]. NaN is missing.
inline Tensor solution_of(const Problem& problem) {
  return problem.solution.defined() ? problem.solution : problem.placement.to_sites.apply(problem.specimen.targets);
}

/// `get` of the chosen problems.
std::vector<Tensor> collected(const std::vector<Problem>& problems, const Tensor& chosen,
                              const std::function<Tensor(const Problem&)>& get);

}  // namespace fieldcast::steady
