// What readers tell the data rules, through attributes and arrays with these names.
#pragma once

namespace fieldcast {

/// On a data set: its one array has only its file's name. On that array: the same.
inline constexpr const char* kBareArray = "fieldcast_bare_array";
/// On a data set: it is a table of parameters, to join to the others.
inline constexpr const char* kParameterTable = "fieldcast_parameter_table";
/// On a data set: the `file` and `at_cells` of its `MeshOrigin`.
inline constexpr const char* kMesh = "fieldcast_mesh";
/// On an array of labels: the texts that its values index.
inline constexpr const char* kTexts = "fieldcast_texts";
/// On an array: it holds values, whatever its name suggests.
inline constexpr const char* kNoCoordinate = "fieldcast_no_coordinate";
/// An array: the length, area or volume of each place.
inline constexpr const char* kSizes = "fieldcast_sizes";

}  // namespace fieldcast
