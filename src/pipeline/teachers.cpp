#include "pipeline/teachers.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "base/json_string.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/excerpt.h"
#include "doc/prose.h"
#include "formats/losses.h"
#include "formats/registry.h"
#include "formats/treebank/source.h"
#include "pipeline/loss_totals.h"
#include "pipeline/outputs.h"
#include "pipeline/scored.h"
#include "structure/agreement_subtrees.h"
#include "structure/binarise.h"

namespace danwa {
namespace {

/// What is held of a document.
struct Verdict {
  std::vector<std::uint64_t> edus;  ///< Hashes of their prose without spaces, which formats change.
  Joins joins;
};

/// Binarises the document's tree.
Verdict verdict_of(Document& document) {
  if (document.rst.empty() && !document.text.empty())
    throw InputError(
        "the document has no tree; give each teacher's parses, as 'danwa parse --to json' writes them");
  const auto roots = std::ranges::count(document.rst.nodes, no_parent, &RstNode::parent);
  if (std::ssize(document.rst.nodes) + roots != 2 * std::ssize(document.edus))
    document.rst = binarise(document.rst);
  Verdict verdict{{}, joins_of(document.rst)};
  verdict.edus.reserve(document.edus.size());
  std::string letters;
  for (const Span edu : document.edus) {
    letters.clear();
    for_each_stretch(document, edu, [&](std::string_view text, Span /*source*/, bool /*literal*/) {
      std::size_t size = letters.size();
      letters += text;
      char* const kept = letters.data();
      for (std::size_t at = 0, start = 0; at < text.size(); start = at) {
        const bool counts = !is_space(next_code_point(text, at));
        for (; start < at; ++start, size += counts) kept[size] = text[start];
      }
      letters.resize(size);
    });
    verdict.edus.push_back(XXH3_64bits(letters.data(), letters.size()));
  }
  return verdict;
}

/// Reads the teachers one after the other, and keeps what those so far agree on.
class Panel {
 public:
  Panel(const BatchOptions& batch, Threads& threads, const Console& console)
      : batch_(batch), threads_(threads), console_(console) {
    for (const std::string& teacher : batch.inputs)
      files_.push_back(annotated_inputs({teacher}, batch.read, console.report));
  }

  std::vector<InputFile> all_files() const {
    std::vector<InputFile> all;
    for (const std::vector<std::string>& files : files_) {
      for (const std::string& file : files) all.push_back({file, "", ""});
    }
    return all;
  }

  /// The first teacher comes last. `agreed` gets each of its documents that all the others have too, with the
  /// joins that all share. Returns the number of documents that failed.
  std::size_t run(const std::function<Threads::Delivery(Document&, const Joins&)>& agreed) {
    const int teachers = static_cast<int>(files_.size());
    std::size_t failures = 0;
    for (int heard = 0; heard < teachers; ++heard) {
      const int teacher = (heard + 1) % teachers;
      Strangers strangers;
      // The threads only read `agreed_`, and the deliveries only change `next`.
      std::unordered_map<std::string, std::optional<Verdict>> next;
      const auto hear = [&](Document& document) -> Threads::Delivery {
        const std::string id = document.id;
        const auto known = agreed_.find(id);
        if (heard > 0 && known == agreed_.end()) return [&, id] { strangers.add(id); };
        std::optional<Verdict> verdict;
        std::string fault;
        try {
          if (heard == 0 || known->second) verdict = verdict_of(document);
          if (heard > 0 && verdict) merge(*verdict, *known->second, document);
        } catch (const InputError& error) {
          verdict.reset();
          fault = error.what();
        }
        Threads::Delivery write;
        if (teacher == 0 && verdict) write = agreed(document, std::exchange(verdict, std::nullopt)->joins);
        return [&, id, verdict = std::move(verdict), fault, write = std::move(write)]() mutable {
          if (!next.emplace(id, std::move(verdict)).second)
            fault = "an earlier one has this id too; give each its own";
          if (!fault.empty())
            throw InputError(
                fmt::format("{}: document {}: {}", batch_.inputs[teacher], json_string(id), fault));
          if (write) write();
        };
      };
      failures += for_each_document(files_[teacher], batch_.read, threads_, console_, hear);

      Strangers missing;
      for (const auto& [id, verdict] : agreed_) {
        if (next.emplace(id, std::nullopt).second) missing.add(id);
      }
      failures += complain(strangers, teacher, 1) + complain(missing, 1, teacher);
      agreed_ = std::move(next);
    }
    return failures;
  }

 private:
  struct Strangers {
    std::size_t count = 0;
    std::string first = {};

    void add(const std::string& id) {
      if (count++ == 0 || id < first) first = id;
    }
  };

  void merge(Verdict& verdict, const Verdict& earlier, const Document& document) const {
    const auto [own, other] = std::ranges::mismatch(verdict.edus, earlier.edus);
    if (own != verdict.edus.end() || other != earlier.edus.end()) {
      const std::size_t edu = own - verdict.edus.begin();
      throw InputError(fmt::format(
          "its EDUs differ from those of {} at EDU {}{}; segment once with 'danwa segment', and have each "
          "teacher "
          "parse the result",
          batch_.inputs[1], edu + 1,
          own == verdict.edus.end() ? "" : ", " + treebank::in_quotes(prose(document, document.edus[edu]))));
    }
    keep_shared(verdict.joins, earlier.joins);
  }

  std::size_t complain(const Strangers& strangers, int has, int lacks) const {
    if (strangers.count == 0) return 0;
    console_.report(
        fmt::format("{} lacks {} document{} of {}, first {}; documents are paired by id, which is a file's "
                    "name without its "
                    "extension unless the file states one",
                    batch_.inputs[lacks], strangers.count, strangers.count == 1 ? "" : "s",
                    batch_.inputs[has], json_string(strangers.first)));
    return strangers.count;
  }

  const BatchOptions& batch_;
  Threads& threads_;
  const Console& console_;
  std::vector<std::vector<std::string>> files_;
  std::unordered_map<std::string, std::optional<Verdict>> agreed_;  // Nothing for a document that has failed.
};

AgreeOptions settled(AgreeOptions options, const std::vector<std::string>& teachers) {
  const bool subtrees = options.keep == Silver::subtrees;
  if (options.most_edus == 0) options.most_edus = subtrees ? 240 : std::numeric_limits<int>::max();
  if (options.fewest_edus == 0) options.fewest_edus = subtrees ? 9 : 1;
  if (options.fewest_edus > options.most_edus) {
    throw UsageError(
        fmt::format("no tree has at least {} and at most {} EDUs; change --min-edus or --max-edus",
                    options.fewest_edus, options.most_edus));
  }
  if (options.keep == Silver::documents ? teachers.size() != 1 : teachers.size() < 2)
    throw UsageError("give a folder or file for each of two or more teachers, or for one with --mode dt");
  for (auto teacher = teachers.begin(); teacher != teachers.end(); ++teacher) {
    for (auto other = teachers.begin(); other != teacher; ++other) {
      if (std::error_code missing;
          *teacher == *other || std::filesystem::equivalent(*teacher, *other, missing))
        throw UsageError(fmt::format("{} and {} are the same teacher; give each once", *other, *teacher));
    }
  }
  return options;
}

/// The documents that a teacher's document gives.
std::vector<Document> silver_of(Document& document, const Joins& shared, const AgreeOptions& options,
                                Losses& losses) {
  std::vector<Document> kept;
  const int edus = static_cast<int>(document.edus.size());
  if (options.keep != Silver::subtrees) {
    const bool agreed = options.keep == Silver::documents || std::ranges::count(shared, no_join) == 0;
    if (!agreed || edus < options.fewest_edus || edus > options.most_edus) return kept;
  }
  if (options.keep != Silver::documents) {
    lose(losses, "signal(s)", std::exchange(document.rst.signals, {}).size());
    lose(losses, "secondary edge(s)", std::exchange(document.rst.secondary_edges, {}).size());
  }
  if (options.keep != Silver::subtrees) {
    kept.push_back(std::move(document));
    return kept;
  }
  lose(losses, "syntactic word(s)", document.words.size());
  lose(losses, "coreference chain(s)", document.entities.size());
  lose(losses, "DRS(s)", document.drs.size());
  lose(losses, "discourse relation(s)", document.relations.size());
  for (const int index : agreement_subtrees(document.rst, shared, options.fewest_edus, options.most_edus)) {
    const RstNode& node = document.rst.nodes[index];
    kept.emplace_back(excerpt(document, index)).id += fmt::format("_{}-{}", node.first + 1, node.last + 1);
  }
  return kept;
}

}  // namespace

std::size_t write_agreed(const BatchOptions& batch, const AgreeOptions& options, const WriteOptions& format,
                         Threads& threads, const Console& console) {
  const AgreeOptions wanted = settled(options, batch.inputs);
  const Format& writer = writer_named(format.format);
  const OutputKind kind = output_kind_of(writer);
  if (!kind.concatenates && (batch.output.empty() || batch.output == "-"))
    throw UsageError(kind.extension + " holds one document a file; name a folder with -o");
  Panel panel(batch, threads, console);

  // The results are written as those of one input of many documents, and replace no teacher's file.
  const BatchOptions target{.output = batch.output};
  const InputFile source{batch.inputs[0], "agreed", "agreed"};
  std::vector<InputFile> files = panel.all_files();
  for (InputFile& file : files) file.name = source.name;
  Outputs outputs(target, kind, files, console);
  const Record record{&source};

  LossTotals totals;
  std::size_t documents = 0;
  std::size_t trees = 0;
  std::size_t edus = 0;
  const std::size_t failures = panel.run([&](Document& document, const Joins& shared) -> Threads::Delivery {
    Losses losses;
    std::vector<std::pair<std::string, std::optional<std::string>>> texts;
    std::size_t size = 0;
    for (const Document& part : silver_of(document, shared, wanted, losses)) {
      texts.emplace_back(part.id, writer.write(part, format, losses));
      size += part.edus.size();
    }
    return [&, size, texts = std::move(texts), losses = std::move(losses)] {
      for (const auto& [id, text] : texts) outputs.write(record, id, true, text);
      for (const std::string& loss : losses) totals.add(loss);
      ++documents;
      trees += texts.size();
      edus += size;
    };
  });
  outputs.finish(record, failures);
  totals.report(kind, console);
  console.report(fmt::format("documents: {}, trees kept: {}, EDUs in them: {}", documents, trees, edus));
  return failures;
}

}  // namespace danwa
