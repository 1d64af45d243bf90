#pragma once

#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace CLI {
class App;
}

namespace danwa::cli {

/// Declares a verb and its options. It hides CLI11, which takes long to compile. The variables that options
/// are bound to must outlive the run: keep them in a shared_ptr that the action holds.
class Command {
 public:
  explicit Command(CLI::App& app, std::function<int()>& chosen) : app_(&app), chosen_(&chosen) {}

  /// A verb below this one. `example` is a whole command line, shown by --help.
  Command verb(const std::string& name, const std::string& summary, const std::string& example = {});

  /// A positional argument that must be given.
  void argument(const std::string& name, std::string& value, const std::string& help);
  /// Any number of positional arguments, or an option that may be repeated.
  void list(const std::string& name, std::vector<std::string>& values, const std::string& help);

  void flag(const std::string& names, bool& value, const std::string& help);
  /// A flag whose `given` is called once the whole command line is read.
  void flag(const std::string& names, const std::function<void()>& given, const std::string& help);
  void option(const std::string& names, std::string& value, const std::string& help,
              const std::vector<std::string>& choices = {});
  void option(const std::string& names, int& value, const std::string& help, int least = 0,
              int most = std::numeric_limits<int>::max());

  template <class Enum>
  void choice(const std::string& names, Enum& value, const std::string& help,
              const std::vector<std::pair<std::string, Enum>>& choices) {
    std::vector<std::string> words;
    std::string initial;
    for (const auto& [word, meaning] : choices) {
      words.push_back(word);
      if (meaning == value) initial = word;
    }
    choose(names, help, words, initial, [&value, choices](std::size_t i) { value = choices[i].second; });
  }

  /// The verb and the options that were given, but for `ignored`, whatever their order and spelling.
  std::string given(const std::vector<std::string>& ignored) const;

  /// What the verb does once its options are read. It returns the exit status.
  void action(std::function<int()> run);

 private:
  void choose(const std::string& names, const std::string& help, const std::vector<std::string>& words,
              const std::string& initial, const std::function<void(std::size_t)>& set);

  CLI::App* app_;
  std::function<int()>* chosen_;
};

/// Reads the command line, runs the verb, and turns errors into a message and an exit status.
int run_program(int argc, char** argv, const std::function<void(Command&)>& declare);

/// Writes a result to standard output. Throws FileError if it cannot.
void print(std::string_view text);

/// Writes "danwa: message" to standard error.
void report(std::string_view message);

}  // namespace danwa::cli
