// What readers tell the data rules, through attributes and arrays with these names.
#pragma once

namespace fieldcast {

/// On a data set: its one array has only its file's name. On that array: the same.
inline constexpr const char* kBareArray = "fieldcast_bare_array";
/// On a data set: it is a table of parameters, to join to the others.
inline constexpr const char* kParameterTable = "fieldcast_parameter_table";
/// On a data set: the `file` and `at_cells` of its `MeshOrigin`.
inline constexpr const char* kMesh = "fieldcast_mesh";
/// On a data set of one run: a list of its name, and of any other by which a table may know it.
inline constexpr const char* kNames = "fieldcast_names";
/// On a data set: a list of its fields' axes, in case the user names none.
inline constexpr const char* kAxes = "fieldcast_axes";
/// On a data set: its format says that it holds steady cases.
inline constexpr const char* kSteady = "fieldcast_steady";
/// On a single number: it is a parameter of all the data set's runs.
inline constexpr const char* kParameter = "fieldcast_parameter";
/// On an array of labels: the texts that its values index.
inline constexpr const char* kTexts = "fieldcast_texts";
/// On an array: it holds values, whatever its name suggests.
inline constexpr const char* kNoCoordinate = "fieldcast_no_coordinate";
/// An array: the length, area or volume of each place.
inline constexpr const char* kSizes = "fieldcast_sizes";

}  // namespace fieldcast
