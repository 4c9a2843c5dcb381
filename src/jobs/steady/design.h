#pragma once

#include "jobs/steady/network.h"
#include "jobs/steady/workload.h"

namespace fieldcast::steady {

/// An untrained network that suits the cases and the budget. What it chooses goes into the settings.
Network design_network(Settings& settings, const Workload& work, const Modes& solutions);

}  // namespace fieldcast::steady
