#include "data/month_counts.h"

#include "base/tensors.h"
#include "base/text.h"
#include "data/clock.h"

namespace fieldcast {

bool counts_months(const Array& array) {
  if (lower_case(array.text("units")).find(" since ") == std::string::npos) return false;
  const Clock clock(array.text("units"), array.text("calendar"));
  return clock.dated() && parse_duration("1" + clock.unit_name(), clock.calendar()).months > 0;
}

Array without_month_counts(Array array) {
  if (!counts_months(array)) return array;
  const std::string units = array.text("units");
  const Clock months(units, array.text("calendar"));
  std::vector<double> times = to_vector<double>(array.values);
  array.attributes["units"] = "days" + units.substr(lower_case(units).find(" since "));
  const Clock days(array.text("units"), array.text("calendar"));
  for (double& time : times) time = days.from_day(months.to_day(time));
  array.values = at::tensor(times, at::kDouble).view(array.values.sizes());
  return array;
}

}  // namespace fieldcast
