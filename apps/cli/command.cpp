#include "cli/command.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <new>
#include <span>
#include <system_error>

#include "danwa/error.h"

namespace danwa::cli {

namespace {

/// The verbs, options or values that begin as the last of these words does, a line each.
std::string completions(const CLI::App* verb, std::span<char* const> words) {
  const std::string_view begun = words.back();
  const CLI::Option* option = nullptr;
  for (const std::string word : words.first(words.size() - 1)) {
    const auto below = verb->get_subcommands([&](const CLI::App* one) { return one->get_name() == word; });
    if (!below.empty()) verb = below[0];
    option = word.starts_with('-') ? verb->get_option_no_throw(word) : nullptr;
  }
  std::vector<std::string> all;
  if (option != nullptr && option->get_expected_min() > 0) {
    // CLI11 gives the choices only as help text: TEXT:{a,b}.
    const std::string type = option->get_type_name();
    if (const std::size_t brace = type.find('{'); brace != std::string::npos)
      all = CLI::detail::split(type.substr(brace + 1, type.rfind('}') - brace - 1), ',');
  } else if (begun.starts_with('-')) {
    for (const CLI::Option* one : verb->get_options()) {
      for (const std::string& name : one->get_lnames()) all.push_back("--" + name);
    }
  } else {
    for (const CLI::App* one : verb->get_subcommands({})) all.push_back(one->get_name());
  }
  std::string lines;
  for (const std::string& word : all) lines += word.starts_with(begun) ? word + '\n' : "";
  return lines;
}

}  // namespace

Command Command::verb(const std::string& name, const std::string& summary, const std::string& example) {
  app_->require_subcommand(1);
  CLI::App* child = app_->add_subcommand(name, summary);
  child->require_subcommand(0, 0);
  child->footer(example.empty() ? "" : "Example:\n  " + example);
  return Command(*child, *chosen_);
}

void Command::argument(const std::string& name, std::string& value, const std::string& help) {
  app_->add_option(name, value, help)->required();
}

void Command::list(const std::string& name, std::vector<std::string>& values, const std::string& help) {
  CLI::Option* option = app_->add_option(name, CLI::callback_t(), help);
  option->type_name("TEXT")->take_all()->each([&values](const std::string& v) { values.push_back(v); });
  // Bound to the vector, or allowed extra arguments, CLI11 would take a folder named "[a,b]" for two. Asking
  // for the most values makes it take as many as there are.
  constexpr int any = CLI::detail::expected_max_vector_size;
  if (!name.starts_with('-')) option->expected(any, any);
}

void Command::flag(const std::string& names, bool& value, const std::string& help) {
  app_->add_flag(names, value, help);
}

void Command::flag(const std::string& names, const std::function<void()>& given, const std::string& help) {
  app_->add_flag_callback(names, given, help);
}

void Command::option(const std::string& names, std::string& value, const std::string& help,
                     const std::vector<std::string>& choices) {
  CLI::Option* option = app_->add_option(names, value, help)->capture_default_str();
  if (!choices.empty()) option->check(CLI::IsMember(choices));
}

void Command::option(const std::string& names, int& value, const std::string& help, int least, int most) {
  CLI::Option* option = app_->add_option(names, value, help)->type_name("N");
  option->check(CLI::Range(least, most).description(""));
  if (value != 0) option->capture_default_str();
}

void Command::choose(const std::string& names, const std::string& help, const std::vector<std::string>& words,
                     const std::string& initial, const std::function<void(std::size_t)>& set) {
  const auto chosen = [=](const std::string& word) { set(std::ranges::find(words, word) - words.begin()); };
  app_->add_option_function<std::string>(names, chosen, help)
      ->check(CLI::IsMember(words))
      ->default_str(initial);
}

std::string Command::given(const std::vector<std::string>& ignored) const {
  std::string words = app_->get_name();
  for (const CLI::Option* option : app_->get_options()) {
    if (std::ranges::count(ignored, option->get_name()) > 0) continue;
    for (const std::string& value : option->results()) words += '\0' + option->get_name() + '=' + value;
  }
  return words;
}

void Command::action(std::function<int()> run) {
  app_->callback([chosen = chosen_, run = std::move(run)] { *chosen = run; });
}

int run_program(int argc, char** argv, const std::function<void(Command&)>& declare) {
  CLI::App app("Shows how a text hangs together.", "danwa");
  app.set_version_flag("--version", "danwa " DANWA_VERSION);
  std::function<int()> chosen;
  try {
    Command root(app, chosen);
    declare(root);
    if (argc > 2 && std::string_view(argv[1]) == "--complete") {
      print(completions(&app, std::span(argv, argc).subspan(2)));
      return 0;
    }
    app.parse(argc, argv);
    return chosen();
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    std::string call = "danwa";
    const CLI::App* verb = &app;
    for (; !verb->get_subcommands().empty(); call += " " + verb->get_name())
      verb = verb->get_subcommands()[0];
    const std::vector<std::string> unknown = verb->remaining();
    if (unknown.empty() && verb->get_require_subcommand_min() > 0) {
      std::fputs(app.help().c_str(), stderr);
      return 2;
    }
    report((unknown.empty() ? error.what() : "unknown verb or option " + unknown[0]) + "; see '" + call +
           " --help'");
    return 2;
  } catch (const UsageError& error) {
    report(error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    report("out of memory; split the input or use fewer threads");
    return 1;
  } catch (const std::exception& error) {
    report(error.what());
    return 1;
  }
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw FileError("standard output: cannot write: " + std::generic_category().message(errno));
  }
}

void report(std::string_view message) {
  std::fprintf(stderr, "danwa: %.*s\n", static_cast<int>(message.size()), message.data());
}

}  // namespace danwa::cli
