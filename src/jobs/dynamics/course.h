#pragma once

#include "jobs/dynamics/parts.h"

namespace fieldcast::dynamics {

/// The forecasts from one start, each [B, leads, Q, V] and scaled. A method encodes the start once, when first asked.
class Course {
 public:
  /// `parts` must outlive this.
  Course(const DynamicsParts& parts, const Given& given);

  [[nodiscard]] Tensor by(Method method, const Query& query, Observer& observer);
  /// The chosen methods' forecasts, blended.
  [[nodiscard]] Tensor answer(const Query& query, Observer& observer);

  /// Rolls the chosen methods on, so that answers need not begin at the start. None may then be before `lead`.
  void move_to(double lead, Observer& observer);
  /// The whole step that the states have reached.
  [[nodiscard]] int64_t origin() const { return origin_; }
  /// Replaces the drives, with ones that begin at the origin.
  void drive(Tensor drives) { drives_ = std::move(drives); }

 private:
  struct States {
    Tensor start;    ///< [B, d]
    Tensor history;  ///< [B, K, d], up to the origin
  };

  [[nodiscard]] const Network& network() const;
  [[nodiscard]] const Classical& classical(Method method) const;
  States& states_of(Method method);
  /// [B, leads, d]
  [[nodiscard]] Tensor rolled(Method method, std::vector<double> leads, Observer& observer);
  [[nodiscard]] Tensor stepped(Method method, const Query& query, Observer& observer);

  const DynamicsParts& parts_;
  Given given_;
  std::optional<Given> whole_;  ///< what the stepped methods start from
  Tensor drives_;
  int64_t origin_ = 0;
  std::map<Method, States> states_;
};

}  // namespace fieldcast::dynamics
