// hub_probe NAME REVISION FILE [SHA256]: prints the file's path and the last progress, or with FILE "-" the
// commit.

#include <iostream>

#include "bundle/hub.h"
#include "danwa/error.h"

int main(int count, char** arguments) try {
  if (count < 4) return 2;
  const danwa::HubModel model{arguments[1], arguments[2]};
  const std::string file = arguments[3];
  if (file == "-") {
    std::cout << danwa::pinned(model).revision << '\n';
    return 0;
  }
  std::string progress;
  const auto note = [&](std::uint64_t done, std::uint64_t total) {
    progress = std::to_string(done) + '/' + std::to_string(total);
  };
  std::cout << danwa::hub_file(model, file, {count > 4 ? arguments[4] : "", note}).string() << '\n';
  std::cout << progress << '\n';
} catch (const danwa::Error& error) {
  std::cerr << (dynamic_cast<const danwa::ModelError*>(&error) != nullptr ? "model: " : "file: ")
            << error.what() << '\n';
  return 1;
}
