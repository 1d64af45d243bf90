#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <exception>
#include <string_view>

/// The module danwa._core, which danwa/_core.pyi describes. A Document never changes once Python holds it,
/// so it may be read without the GIL.
namespace danwa::python {

namespace nb = nanobind;

void bind_documents(nb::module_& module);
void bind_graphs(nb::module_& module);
void bind_models(nb::module_& module);
void bind_tasks(nb::module_& module);

/// For messages, which may quote a file name that is not UTF-8.
nb::object message_of(std::string_view text);

/// The Python exception for a danwa::Error. Any other failure is rethrown.
nb::object exception_of(const std::exception_ptr& failure);

}  // namespace danwa::python
