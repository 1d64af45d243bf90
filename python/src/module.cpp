#include "bindings.h"
#include "danwa/error.h"

namespace danwa::python {
namespace {

nb::object exception_named(const char* name, const Error& error) {
  return nb::module_::import_("danwa.errors").attr(name)(message_of(error.what()));
}

void raise_in_python(const std::exception_ptr& failure, void* /*payload*/) {
  const nb::object exception = exception_of(failure);
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
}

}  // namespace

nb::object message_of(std::string_view text) {
  return nb::steal(
      PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "backslashreplace"));
}

nb::object exception_of(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const LimitError& error) {
    return exception_named("LimitError", error);
  } catch (const InputError& error) {
    return exception_named("InputError", error);
  } catch (const UsageError& error) {
    return exception_named("UsageError", error);
  } catch (const ModelError& error) {
    return exception_named("ModelError", error);
  } catch (const FileError& error) {
    return exception_named("FileError", error);
  } catch (const Error& error) {
    return exception_named("Error", error);
  }
}

}  // namespace danwa::python

NB_MODULE(_core, module) {
  // A daemon thread still holds its objects when the interpreter ends.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(danwa::python::raise_in_python);
  module.attr("version") = DANWA_VERSION;
  danwa::python::bind_documents(module);
  danwa::python::bind_graphs(module);
  danwa::python::bind_models(module);
  danwa::python::bind_tasks(module);
}
