#pragma once

#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace fieldcast {

using Json = nlohmann::ordered_json;

/// One option's only declaration. The type of `initial` is the option's type.
struct Option {
  std::string key;
  Json initial;
  std::string help;
  double least = 0;  ///< range of a number
  double most = 0;
  std::vector<std::string> choices = {};  ///< of a text; none allows any
};

/// A checked value for each of a job's options.
class Settings {
 public:
  /// `options` must outlive the settings.
  explicit Settings(const std::vector<Option>& options);

  /// Throws `InputError` for an unknown key, a wrong type or a value out of range.
  void set(const std::string& key, const Json& value);
  /// The same for each entry of an object; nested objects give dotted keys.
  void set_all(const Json& values, const std::string& prefix = "");
  /// The same for `KEY=VALUE`.
  void assign(const std::string& assignment);

  [[nodiscard]] bool flag(const std::string& key) const { return values_.at(key).get<bool>(); }
  [[nodiscard]] int64_t integer(const std::string& key) const { return values_.at(key).get<int64_t>(); }
  [[nodiscard]] double number(const std::string& key) const { return values_.at(key).get<double>(); }
  [[nodiscard]] std::string text(const std::string& key) const { return values_.at(key).get<std::string>(); }
  [[nodiscard]] const Json& values() const { return values_; }

 private:
  [[nodiscard]] const Option& find(const std::string& key) const;

  const std::vector<Option>* options_;
  Json values_;
};

}  // namespace fieldcast
