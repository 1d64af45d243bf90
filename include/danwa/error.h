#pragma once

#include <stdexcept>

namespace danwa {

/// Everything danwa throws. A message gives the place, the fault and the way out.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A text, treebank or recipe is malformed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// An input is past a stated limit of size or nesting.
class LimitError : public InputError {
 public:
  using InputError::InputError;
};

/// The call is wrong, whatever the input: an unknown format, options that contradict each other.
class UsageError : public Error {
 public:
  using Error::Error;
};

/// A model is missing, damaged or newer than this program.
class ModelError : public Error {
 public:
  using Error::Error;
};

/// A file could not be read, written or downloaded.
class FileError : public Error {
 public:
  using Error::Error;
};

}  // namespace danwa
