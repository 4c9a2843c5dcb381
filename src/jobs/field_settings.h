// The settings of a field that more than one job has.
#pragma once

#include "marble/field.h"
#include "train/group.h"

namespace fieldcast {

/// An integer setting, which becomes `choice` if it was 0.
int64_t settled(Settings& settings, const std::string& key, int64_t choice);

/// `field.nodes` for each axis; empty for "auto".
std::vector<int64_t> given_nodes(const Settings& settings, size_t axes);

/// The field's weights with their learning rates.
std::vector<Group> field_groups(const Settings& settings, const marble::Field& field, const std::string& prefix = "");

/// Floating-point operations to decode one point, with the sines and the interpolation.
double flops_per_point(const marble::FieldShape& shape);

}  // namespace fieldcast
