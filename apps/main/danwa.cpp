#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "cli/program.h"
#include "cli/verbs.h"
#include "danwa/error.h"

namespace danwa::cli {
namespace {

char** arguments = nullptr;

[[noreturn]] void become_torch_program() {
  std::error_code ignored;
  const auto beside = std::filesystem::canonical("/proc/self/exe", ignored).parent_path() / "danwa-torch";
  // OpenMP reads this on loading. Its long default spin makes training crawl when another job wants a core.
  setenv("GOMP_SPINCOUNT", "3000", 0);
  execv(beside.c_str(), arguments);
  execvp("danwa-torch", arguments);
  throw Error(
      "training and --device cuda need the program danwa-torch, which is neither beside danwa nor on the "
      "PATH; "
      "run `make torch` in danwa's source folder, then `make install`");
}

}  // namespace

std::shared_ptr<const nn::Backend> cuda_backend() { become_torch_program(); }

bool run_training(const train::Call& /*call*/, const train::Observer& /*observer*/) {
  become_torch_program();
}

}  // namespace danwa::cli

int main(int argc, char** argv) {
  danwa::cli::arguments = argv;
  return danwa::cli::run_program(argc, argv, danwa::cli::add_verbs);
}
