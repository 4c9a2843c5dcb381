// An autoregression with a Gaussian kernel on top. Where the training runs cover the states that can occur, as those of
// a family with a few parameters do, it interpolates their steps far more closely than gradient descent can.
#pragma once

#include "baselines/autoregression.h"

namespace fieldcast {

/// In units of the mean squared distance between states.
struct KernelShape {
  double sharpness = 0;  ///< the kernel is 1 + x·y + weight · exp(−sharpness · |x − y|²)
  double weight = 0;
  double ridge = 0;
};

/// On all the entries of windows with one future frame. Its time is cubic in their number.
Autoregression fit_kernel_steps(const CodeWindows& steps, const KernelShape& shape);

/// The shape that forecasts `validation` best, and its error.
std::pair<KernelShape, double> select_kernel_shape(const CodeWindows& steps, const CodeWindows& validation);

}  // namespace fieldcast
