#pragma once

#include <cstdint>
#include <string>

namespace fieldcast {

struct Date {
  int64_t year, month, day;

  auto operator<=>(const Date&) const = default;
};

/// One of the CF calendars. Days count from an origin of the calendar's own; the real calendars share theirs.
class Calendar {
 public:
  /// "" is the standard calendar. Throws `InputError` for an unknown name.
  explicit Calendar(const std::string& name);

  [[nodiscard]] int64_t day_of(Date date) const;
  [[nodiscard]] Date date_of(int64_t day) const;
  [[nodiscard]] bool contains(Date date) const;
  [[nodiscard]] double year_length() const;

 private:
  enum class Kind : uint8_t { kMixed, kGregorian, kJulian, kNoLeap, kAllLeap, kEvenMonths };

  Kind kind_;
};

}  // namespace fieldcast
