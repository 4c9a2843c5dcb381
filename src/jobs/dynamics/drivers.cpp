#include "jobs/dynamics/drivers.h"

namespace fieldcast::dynamics {
namespace {

constexpr double kWideRange = 30;

double skew_of(const Tensor& values) {
  return std::abs(as_number(((values - values.mean()) / values.std()).pow(3).mean()));
}

Json ranges_of(const std::vector<Driver>& drivers) {
  Json ranges = Json::object();
  for (const Driver& driver : drivers) {
    ranges[driver.variable.name] = {
        {"units", driver.variable.attributes.value("units", "")}, {"least", driver.least}, {"most", driver.most}};
  }
  return ranges;
}

}  // namespace

Driver Driver::fit(const Variable& variable, const Tensor& values) {
  const Tensor finite = values.masked_select(values.isfinite());
  Driver driver{variable, as_number(finite.min()), as_number(finite.max())};
  driver.steady = count_true(values.nan_to_num(-INFINITY).amax(1) > values.nan_to_num(INFINITY).amin(1)) == 0;
  // A forcing is a source, and so acts in proportion to itself.
  driver.logarithmic = values.size(1) == 1 && driver.least > 0 && driver.most > kWideRange * driver.least &&
                       skew_of(finite.log()) < skew_of(finite) - 0.5;
  const Tensor numbers = driver.scaled(finite);
  driver.centre = as_number(numbers.mean());
  if (driver.most > driver.least) driver.spread = as_number(numbers.std(false));
  return driver;
}

Json Drivers::describe() const {
  Json seasons = Json::array();
  for (const double cycle : cycles) seasons.push_back(cycle > 1 ? "year" : "day");
  return {{"parameters", ranges_of(parameters)}, {"forcing", ranges_of(forcings)}, {"seasons", seasons}};
}

}  // namespace fieldcast::dynamics
