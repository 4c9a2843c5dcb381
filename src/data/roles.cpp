#include "data/roles.h"

#include <map>

#include "base/text.h"
#include "data/marks.h"

namespace fieldcast {
namespace {

std::string look_up(const std::map<std::string, std::string>& roles, const std::string& word) {
  const auto found = roles.find(lower_case(word));
  return found == roles.end() ? "" : found->second;
}

}  // namespace

std::string role_of_name(const std::string& name) {
  static const std::map<std::string, std::string> roles{{"x", "x"},
                                                        {"y", "y"},
                                                        {"z", "z"},
                                                        {"lon", "lon"},
                                                        {"lons", "lon"},
                                                        {"long", "lon"},
                                                        {"longitude", "lon"},
                                                        {"lat", "lat"},
                                                        {"lats", "lat"},
                                                        {"latitude", "lat"},
                                                        {"time", "time"},
                                                        {"times", "time"},
                                                        {"t", "time"},
                                                        {"date", "time"},
                                                        {"dates", "time"},
                                                        {"frame", "time"},
                                                        {"valid_time", "time"},
                                                        {"run", "run"},
                                                        {"runs", "run"},
                                                        {"sample", "run"},
                                                        {"case", "run"},
                                                        {"trajectory", "run"}};
  return look_up(roles, name);
}

std::string role_of(const Array& array) {
  static const std::map<std::string, std::string> by_units{
      {"degrees_east", "lon"},  {"degree_east", "lon"},  {"degrees_e", "lon"}, {"degree_e", "lon"},
      {"degrees_north", "lat"}, {"degree_north", "lat"}, {"degrees_n", "lat"}, {"degree_n", "lat"}};
  static const std::map<std::string, std::string> by_standard_name{{"longitude", "lon"},
                                                                   {"latitude", "lat"},
                                                                   {"time", "time"},
                                                                   {"projection_x_coordinate", "x"},
                                                                   {"projection_y_coordinate", "y"}};
  // Some files give these the units of true longitudes and latitudes.
  static const std::map<std::string, std::string> rotated{{"grid_longitude", "x"}, {"grid_latitude", "y"}};
  static const std::map<std::string, std::string> by_axis{{"x", "x"}, {"y", "y"}, {"z", "z"}, {"t", "time"}};
  if (array.attributes.contains(kNoCoordinate)) return "";
  const bool own_dimension = array.dimensions == std::vector{array.name};
  const bool dates = own_dimension && array.text("units").find(" since ") != std::string::npos;
  for (const std::string& role : {look_up(rotated, array.text("standard_name")), look_up(by_units, array.text("units")),
                                  look_up(by_standard_name, array.text("standard_name")), role_of_name(array.name),
                                  look_up(by_axis, array.text("axis")), std::string(dates ? "time" : "")}) {
    if (!role.empty()) return role;
  }
  return "";
}

}  // namespace fieldcast
