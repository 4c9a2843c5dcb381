#include "jobs/dynamics/course.h"

#include "base/check.h"

namespace fieldcast::dynamics {
namespace {

// The linear methods' bound is their radius.
double first_at_radius(const Tensor& states, const std::vector<double>& leads, double radius) {
  const Tensor all = at::tensor(leads, at::kDouble);
  const Tensor held = (states.norm(2, 2) > 0.999 * radius).any(0) & (all > 0);
  return radius > 0 && count_true(held) > 0 ? as_number(all.masked_select(held).min()) : INFINITY;
}

}  // namespace

Course::Course(const DynamicsParts& parts, const Given& given)
    : parts_(parts), given_(given.in_order(parts.survey.space)), drives_(given.drives) {}

const Network& Course::network() const {
  TORCH_CHECK(parts_.network.has_value(), "the model lacks a method that it names");
  return *parts_.network;
}

const Classical& Course::classical(Method method) const {
  if (method == Method::kLinear) return parts_.classical;
  TORCH_CHECK(method == Method::kKernel && parts_.kernel, "the model lacks a method that it names");
  return *parts_.kernel;
}

Course::States& Course::states_of(Method method) {
  if (const auto found = states_.find(method); found != states_.end()) return found->second;
  TORCH_CHECK(origin_ == 0, "Course: only the chosen methods move on");
  const Survey& survey = parts_.survey;
  if (!whole_) whole_ = parts_.sparse_sites ? parts_.sparse_sites->at_sites(survey, parts_.classical, given_) : given_;
  const Tensor history =
      method == Method::kMarble ? network().states_of(survey, *whole_) : classical(method).states_of(survey, *whole_);
  return states_[method] = {history.select(1, -1), history};
}

Tensor Course::rolled(Method method, std::vector<double> leads, Observer& observer) {
  const States& states = states_of(method);
  for (double& lead : leads) lead -= static_cast<double>(origin_);
  Trajectory trajectory;
  if (method == Method::kMarble) {
    trajectory = network().roll(states.history, leads, drives_, states.start);
  } else {
    const Autoregression& linear = classical(method).linear;
    trajectory.states = linear.forecast(states.history, leads, drives_, states.start);
    trajectory.held_from = first_at_radius(trajectory.states, leads, linear.radius);
  }
  if (std::isfinite(trajectory.held_from)) {
    observer.note(
        fmt::format("from step {:g}, a forecast outgrew all the training data and was held at a bound; do not rely on "
                    "it from there",
                    trajectory.held_from + static_cast<double>(origin_)));
  }
  return trajectory.states;
}

Tensor Course::stepped(Method method, const Query& query, Observer& observer) {
  const Tensor states = rolled(method, query.leads, observer);
  return method == Method::kMarble ? network().fields_of(parts_.survey, states, query)
                                   : classical(method).fields_of(parts_.survey, states, query);
}

Tensor Course::by(Method method, const Query& query, Observer& observer) {
  const Survey& survey = parts_.survey;
  if (method == Method::kClimatology) return parts_.classical.climatology_forecast(survey, query);
  if (method == Method::kPersistence) return parts_.classical.persistence_forecast(survey, given_, query);
  if (!parts_.sparse_sites) return stepped(method, query, observer);
  return parts_.sparse_sites->at_query(survey, given_, query, [&](const std::vector<double>& leads) {
    return stepped(method, parts_.query(given_, survey.sites, leads), observer);
  });
}

Tensor Course::answer(const Query& query, Observer& observer) {
  Tensor sum;
  for (const Method method : parts_.methods()) {
    const Tensor share = parts_.weight(method, query.leads);
    if (count_true(share) == 0) continue;
    Tensor own = by(method, query, observer);
    // As a baseline, persistence keeps its plain kriging.
    if (method == Method::kPersistence && parts_.sparse_sites) own = parts_.sparse_sites->persisted(given_, query, own);
    sum = sum.defined() ? sum.addcmul_(own, share) : own * share;
  }
  return sum;
}

void Course::move_to(double lead, Observer& observer) {
  // Sparse sites also look back by their lag.
  const int64_t lag = parts_.sparse_sites ? parts_.sparse_sites->kriging.layout.lag : 0;
  const int64_t target = std::max(origin_, static_cast<int64_t>(lead) - lag);
  std::vector<double> latest;
  for (int64_t step = std::max(origin_, target - parts_.history); step < target;)
    latest.push_back(static_cast<double>(++step));
  for (const Method method : {Method::kLinear, Method::kMarble, Method::kKernel}) {
    if (count_true(parts_.choice == static_cast<int64_t>(method)) == 0) continue;
    Tensor& history = states_of(method).history;
    if (!latest.empty()) history = at::cat({history, rolled(method, latest, observer)}, 1).slice(1, -parts_.history);
  }
  origin_ = target;
}

}  // namespace fieldcast::dynamics
