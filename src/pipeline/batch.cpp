#include "pipeline/batch.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <optional>

#include "danwa/error.h"
#include "pipeline/loss_totals.h"
#include "pipeline/outputs.h"
#include "pipeline/records.h"

namespace danwa {
namespace {

/// Runs records on the threads, and reports the documents that fail.
class BatchRun {
 public:
  /// `several`: the document's input has others too. No delivery means that the document is passed over.
  using Work = std::function<Threads::Delivery(const Record&, Document&, std::size_t index, bool several)>;

  BatchRun(const ReadOptions& options, std::size_t files, const Console& console)
      : options_(options), all_files_(files), console_(console) {}

  /// `finish` follows the deliveries of each record, and hears how many of its documents failed.
  std::size_t run(Threads& threads, const std::function<std::optional<Record>()>& next, const Work& work,
                  const std::function<void(const Record&, std::size_t)>& finish) {
    threads.in_order([&]() -> Threads::Job {
      std::optional<Record> taken = next();
      if (!taken) return {};
      return [&, record = std::make_shared<Record>(std::move(*taken))]() -> Threads::Delivery {
        return [&, record, deliveries = work_on(*record, threads, work)] {
          const std::size_t before = failures_;
          for (const Threads::Delivery& delivery : deliveries) deliver(delivery);
          deliver([&] { finish(*record, failures_ - before); });
          files_ += record->ends_file();
          documents_ += deliveries.size();
          if (console_.progress) console_.progress(documents_, files_, all_files_);
        };
      };
    });
    return failures_;
  }

 private:
  static Threads::Delivery failing(std::string message) {
    return [message = std::move(message)] { throw InputError(message); };
  }

  void deliver(const Threads::Delivery& delivery) {
    try {
      if (delivery) delivery();
    } catch (const InputError& error) {
      ++failures_;
      console_.report(error.what());
    }
  }

  std::vector<Threads::Delivery> work_on(Record& record, Threads& threads, const Work& work) const {
    std::vector<Document> documents;
    try {
      documents = documents_of(record, options_);
    } catch (const InputError& error) {
      return {failing(error.what())};
    } catch (const FileError& error) {
      return {failing(error.what())};
    }
    std::vector<Threads::Delivery> deliveries(documents.size());
    threads.for_each(documents.size(), [&](std::size_t index) {
      Document document = std::move(documents[index]);
      const std::string which = documents.size() > 1 ? ": document " + document.id : "";
      try {
        deliveries[index] = work(record, document, index, documents.size() > 1 || !record.alone);
      } catch (const InputError& error) {
        deliveries[index] = failing(fmt::format("{}{}: {}", record.place(), which, error.what()));
      }
    });
    return deliveries;
  }

  const ReadOptions& options_;
  std::size_t all_files_;
  const Console& console_;
  std::size_t files_ = 0;
  std::size_t documents_ = 0;
  std::size_t failures_ = 0;
};

}  // namespace

OutputKind output_kind_of(const Format& format) {
  return {std::string(format.name), format.concatenates, std::string(format.header),
          format.name == "edus" ? "\n" : ""};
}

Shard shard_from(std::string_view text) {
  Shard shard;
  const auto [slash, no_index] = std::from_chars(text.begin(), text.end(), shard.index);
  if (no_index == std::errc() && slash != text.end() && *slash == '/') {
    const auto [end, no_count] = std::from_chars(slash + 1, text.end(), shard.count);
    if (no_count == std::errc() && end == text.end() && shard.index < shard.count) return shard;
  }
  throw UsageError(fmt::format("--shard {}: give I/N with I from 0 to N-1, as in 0/8 to 7/8", text));
}

std::size_t run_batch(const BatchOptions& options, const OutputKind& kind, Threads& threads,
                      const Console& console, const Render& render) {
  const bool to_console = options.output.empty() || options.output == "-";
  std::vector<InputFile> files =
      list_inputs(options.inputs, options.read, console.report, to_console ? "/dev/stdout" : options.output);
  Outputs outputs(options, kind, files, console);

  const bool shares_files = files.size() > 1;
  const auto is_mine = [&](std::size_t index) { return index % options.shard.count == options.shard.index; };
  std::vector<InputFile> due;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if ((!shares_files || is_mine(index)) && !outputs.is_finished(files[index]))
      due.push_back(std::move(files[index]));
  }

  RecordStream records(due, options.read, !kind.concatenates);
  const InputFile* current = nullptr;
  std::size_t finished_lines = 0;
  const auto next = [&] {
    while (true) {
      std::optional<Record> record = records.next();
      if (!record || record->line == 0) return record;
      if (std::exchange(current, record->file) != record->file)
        finished_lines = outputs.finished_lines(*current);
      if (record->line > finished_lines && (shares_files || is_mine(record->line - 1))) return record;
    }
  };

  LossTotals totals;
  const auto work = [&](const Record& record, Document& document, std::size_t index,
                        bool several) -> Threads::Delivery {
    if (record.line == 0 && !shares_files && !is_mine(index)) return {};
    std::string id = document.id;
    Losses losses;
    std::optional<std::string> text;
    if (!several || !outputs.is_finished(*record.file, id)) text = render(document, losses);
    return [&, several, id = std::move(id), text = std::move(text), losses = std::move(losses)] {
      outputs.write(record, id, several, text);
      for (const std::string& loss : losses) totals.add(loss);
    };
  };

  std::size_t failures = 0;
  const auto finish = [&](const Record& record, std::size_t failed) {
    const std::size_t earlier = outputs.finish(record, failed);
    if (earlier > 0)
      console.report(
          fmt::format("{}: {} failed in an earlier run; see its messages", record.place(), earlier));
    failures += earlier;
  };
  const std::size_t failed_now = BatchRun(options.read, due.size(), console).run(threads, next, work, finish);
  totals.report(kind, console);
  return failures + failed_now;
}

std::size_t for_each_document(const std::vector<std::string>& inputs, const ReadOptions& options,
                              Threads& threads, const Console& console,
                              const std::function<Threads::Delivery(Document&)>& work) {
  const std::vector<InputFile> files = list_inputs(inputs, options, console.report, "/dev/stdout");
  RecordStream records(files, options);
  return BatchRun(options, files.size(), console)
      .run(
          threads, [&] { return records.next(); },
          [&](const Record&, Document& document, std::size_t, bool) { return work(document); },
          [](const Record&, std::size_t) {});
}

}  // namespace danwa
