#pragma once

#include "fieldcast/steady.h"
#include "jobs/steady/classical.h"
#include "jobs/steady/network.h"
#include "jobs/steady/published.h"
#include "jobs/steady/spread.h"

namespace fieldcast {
namespace steady {

enum Method : uint8_t { kNearest, kSpline, kProcess, kMarble };
constexpr std::array kMethodNames{"nearest", "spline", "gaussian-process", "marble"};

struct Answers {
  Tensor by_method;  ///< [methods, Q, targets], scaled; the network is last, if it was asked
  Tensor untried;    ///< as in `Doubts`
  Stencil to_points;
  double remoteness = 0;

  /// [Q, targets], by a method for each target.
  [[nodiscard]] Tensor of(const Tensor& methods) const;
  [[nodiscard]] Doubts doubts(const Tensor& methods) const;
};

/// For a case with `oddities`.
std::string warning_about(const std::string& name, const std::vector<std::string>& oddities);

}  // namespace steady

struct SteadyParts {
  steady::Survey survey;
  steady::Classical classical;
  std::optional<steady::Network> network;
  std::optional<steady::Published> published;  ///< in place of `network`
  Tensor choice;                               ///< [targets]: the method that answers
  steady::Spread spread;
  Tensor never_solved;      ///< [R, targets] bool: sites of a shared mesh where no case had a value
  bool gaps_carry = false;  ///< in the fit, the targets were missing wherever an input was
  Domain own_domain;        ///< the points of the fit, if they never moved
  Tensor fingerprints;      ///< of the cases of the fit; undefined in older models
  Json summary;

  /// At points [Q, axes] of the unit box.
  [[nodiscard]] steady::Answers answer(const steady::Problem& problem, const Tensor& unit, bool with_network) const;
  /// Cases that are parameters alone take the points of the fit.
  [[nodiscard]] Cases on_own_points(Cases given) const;
  /// The two steps of that. First [methods, R, targets], of all the methods that answer at the sites.
  [[nodiscard]] Tensor answer_at_sites(const steady::Problem& problem, bool with_network) const;
  [[nodiscard]] steady::Answers carried(const steady::Problem& problem, const Tensor& at_sites,
                                        const steady::Stencil& to_points, const Tensor& unit, bool with_network) const;
  /// How the case that a problem came from lies outside the training range, in words.
  [[nodiscard]] std::vector<std::string> oddities(const Cases& cases, int64_t index,
                                                  const steady::Problem& problem) const;
};

}  // namespace fieldcast
