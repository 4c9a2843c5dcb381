// The library's arrays and tables, to and from the plain tuples that `_core.pyi` describes. Values are never copied.
#pragma once

#include "call.h"
#include "source.h"

namespace fieldcast::python {

Source to_source(const py::handle& description);
Json to_json(const py::handle& text);

py::object to_python(const Json& value);
py::object to_python(const Dataset& dataset);
py::object to_python(const std::vector<Column>& columns);

/// These keep a tensor on autograd's graph. None is the undefined tensor.
at::Tensor from_torch(const py::handle& tensor);
py::object to_torch(const at::Tensor& tensor);

}  // namespace fieldcast::python
