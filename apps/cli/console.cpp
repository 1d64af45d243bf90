#include "cli/console.h"

#include <fmt/core.h>
#include <unistd.h>

#include <chrono>
#include <memory>
#include <utility>

#include "cli/command.h"
#include "cli/status.h"

namespace danwa::cli {
namespace {

/// One line of standard error, which a run of under a second never shows.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { wipe(); }

  void show(std::size_t documents, std::size_t files, std::size_t all_files) {
    const Clock::time_point now = Clock::now();
    if (now < due_) return;
    due_ = now + std::chrono::milliseconds(200);
    const double seconds = std::chrono::duration<double>(now - start_).count();
    std::string line = fmt::format("{} documents, {:.1f} a second", documents, documents / seconds);
    if (all_files > 1 && files > 0) {
      line += fmt::format("; {} of {} files, {:.0f} s left", files, all_files,
                          seconds * (all_files - files) / files);
    }
    show_status(line);
    shown_ = true;
  }

  void wipe() {
    if (std::exchange(shown_, false)) show_status("");
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point due_ = start_ + std::chrono::seconds(1);
  bool shown_ = false;
};

}  // namespace

Console standard_console() {
  const auto progress = std::make_shared<ProgressLine>();
  Console console;
  console.print = [progress, shares_screen = ::isatty(STDOUT_FILENO) != 0](std::string_view text) {
    if (shares_screen) progress->wipe();
    print(text);
  };
  console.report = [progress](std::string_view message) {
    progress->wipe();
    report(inert_on_terminal(message));
  };
  if (::isatty(STDERR_FILENO) != 0) console.progress = std::bind_front(&ProgressLine::show, progress);
  return console;
}

std::string inert_on_terminal(std::string_view text) {
  std::string inert;
  // By bytes, since a file's name need not be UTF-8.
  for (std::size_t at = 0; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    const bool c0 = (byte < ' ' && byte != '\n' && byte != '\t') || byte == 0x7F;
    const bool c1 = byte == 0xC2 && at + 1 < text.size() && (text[at + 1] & 0xE0) == 0x80;
    at += c1;
    if (byte != '\r') inert += c0 || c1 ? "\uFFFD" : text.substr(at, 1);
  }
  return inert;
}

}  // namespace danwa::cli
