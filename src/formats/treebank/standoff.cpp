#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "base/decoding.h"
#include "base/files.h"
#include "base/unicode.h"
#include "danwa/error.h"
#include "doc/pairs.h"
#include "doc/relations.h"
#include "formats/text/json_value.h"
#include "formats/text/plain.h"
#include "formats/treebank/source.h"
#include "formats/treebank/treebank.h"

namespace danwa::treebank {
namespace {

namespace fs = std::filesystem;

/// A relation whose spans count the characters of another file.
struct Standoff {
  DiscourseRelation relation;
  const char* place = nullptr;
  std::array<std::string, relation_parts.size()> quoted = {};  ///< Each part's text, if the format has it.
};

std::string raw_text(const ReadOptions& options, const fs::path& annotation, const std::string& id) {
  fs::path found = options.raw;
  if (fs::is_directory(found)) {
    // The PDTB keeps both kinds of file in a folder for each section.
    const fs::path name = fs::path(id).filename();
    const fs::path section = found / fs::absolute(annotation).parent_path().filename();
    const std::array<fs::path, 4> candidates = {section / name, (section / name) += ".txt", found / name,
                                                (found / name) += ".txt"};
    const auto there =
        std::ranges::find_if(candidates, [](const fs::path& file) { return fs::is_regular_file(file); });
    if (there == candidates.end())
      throw InputError(fmt::format("{}: {} has no text named {}; give its folder with --raw",
                                   annotation.string(), options.raw, in_quotes(id)));
    found = *there;
  }
  return decode(read_file(found), found, options.encoding);
}

Document on_raw_text(Source source, std::string text, std::span<Standoff> all) {
  Document document = read_plain_text(std::move(text), ParagraphMode::blank_lines);
  const CodePointIndex points(document.text);
  for (auto& [relation, place, quoted] : all) {
    for (const auto part : relation_parts) {
      for (Span& span : relation.*part) {
        if (span.end > points.size())
          source.fail(place, fmt::format("this relation ends at character {}, and the raw text has {}; give "
                                         "the text that it belongs to",
                                         span.end, points.size()));
        span = {points.byte_at(span.start), points.byte_at(span.end)};
      }
      relation.*part = without(document, relation.*part, {});
    }
    if (relation.arg1.empty() || relation.arg2.empty())
      source.fail(place,
                  "an argument is nothing but spaces in the raw text; give the text that it belongs to");
    document.relations.push_back(std::move(relation));
  }
  return document;
}

Document of_quoted_text(Source source, std::span<Standoff> all) {
  PairBuilder pairs;
  for (Standoff& one : all) {
    DiscourseRelation& relation = one.relation;
    std::array order = {0, 1, 2};
    std::ranges::stable_sort(order, {}, [&](int part) { return relation.*relation_parts[part]; });
    std::string context;
    for (const int part : order) {
      const std::string text = single_spaced(one.quoted[part]);
      std::vector<Span>& spans = relation.*relation_parts[part];
      if (text.empty() && &spans != &relation.connective)
        source.fail(one.place,
                    "this relation only points into a raw text; give that file or its folder with --raw");
      if (spans.empty()) continue;
      if (!context.empty() && !text.empty()) context += ' ';
      spans = united({{context.size(), context.size() + text.size()}});
      context += text;
    }
    pairs.add(context, std::move(relation));
  }
  return std::move(pairs).finish({});
}

Document document_of(Source source, const std::string& id, std::vector<Standoff> all,
                     const ReadOptions& options) {
  for (Standoff& one : all) {
    for (const auto part : relation_parts) one.relation.*part = united(std::move(one.relation.*part));
    if (one.relation.arg1.empty() || one.relation.arg2.empty())
      source.fail(one.place, "this relation lacks an argument; give the offsets of both");
  }
  Document document = options.raw.empty() ? of_quoted_text(source, all)
                                          : on_raw_text(source, raw_text(options, source.name, id), all);
  document.id = id;
  return document;
}

Span offsets(Source source, const char* place, std::string_view start, std::string_view end) {
  const auto first = number_in(trim(start));
  const auto last = number_in(trim(end));
  if (!first || !last || *last < *first)
    source.fail(place, "a span is not two offsets in increasing order; correct it");
  return {static_cast<std::size_t>(*first), static_cast<std::size_t>(*last)};
}

/// Where a release has the spans and the text of each of relation_parts, the senses and the inferred
/// connective.
struct PipeColumns {
  std::array<int, 3> spans;
  std::array<int, 3> texts;
  std::array<int, 4> senses;
  int inferred;
};
constexpr std::size_t pdtb2_columns = 48;
constexpr std::size_t least_pdtb3_columns = 21;
constexpr PipeColumns pdtb2{{22, 32, 3}, {24, 34, 5}, {11, 12, 13, 14}, 9};
constexpr PipeColumns pdtb3{{14, 20, 1}, {}, {8, 9, 11, 12}, 7};

}  // namespace

std::vector<Document> read_pdtb(std::string_view text, const std::string& name, const ReadOptions& options) {
  const Source source{text, name};
  std::vector<Standoff> all;
  while (!text.empty()) {
    const std::string_view line = take_line(text);
    if (trim(line).empty()) continue;
    const std::vector<std::string_view> cells = split_at(line, '|');
    if (cells.size() < least_pdtb3_columns)
      source.fail(
          line.data(),
          fmt::format(
              "this line has {} fields, where PDTB 2 has 48 and PDTB 3 has 34; the file may be cut off",
              cells.size()));
    // The annotation tool keeps what its user took back.
    if (cells.size() < pdtb2_columns && std::ranges::count(cells, "Rejected") > 0) continue;
    const PipeColumns& columns = cells.size() >= pdtb2_columns ? pdtb2 : pdtb3;
    Standoff& one = all.emplace_back(Standoff{{type_named(cells[0]), {}, {}}, line.data()});
    for (std::size_t part = 0; part < relation_parts.size(); ++part) {
      for (std::string_view list = trim(cells[columns.spans[part]]); !list.empty();) {
        const std::string_view span = take_until(list, ';');
        const std::size_t dots = std::min(span.find(".."), span.size());
        (one.relation.*relation_parts[part])
            .push_back(offsets(source, line.data(), span.substr(0, dots),
                               span.substr(std::min(dots + 2, span.size()))));
      }
      if (&columns == &pdtb2) one.quoted[part] = cells[columns.texts[part]];
    }
    for (const int column : columns.senses) add_sense(one.relation, cells[column]);
    if (one.relation.connective.empty() && cells[columns.inferred] != "_")
      one.relation.inferred = trim(cells[columns.inferred]);
  }
  Document document = document_of(source, fs::path(name).stem(), std::move(all), options);
  document.id.clear();
  return only(std::move(document));
}

std::vector<Document> read_conll16(std::string_view text, const std::string& name,
                                   const ReadOptions& options) {
  const Source source{text, name};
  std::vector<std::string> ids;
  std::map<std::string, std::vector<Standoff>> by_id;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (trim(line).empty()) continue;
    const JsonTape tape(line, name, number);
    const auto member = [&](JsonValue object, std::string_view key, JsonKind kind) {
      const auto found = object.kind() == JsonKind::object ? object.find(key) : std::nullopt;
      if (!found || found->kind() != kind)
        source.fail(line.data(), fmt::format("{} is missing or of the wrong kind; give a relation a line, as "
                                             "CoNLL 2016's relations.json does",
                                             key));
      return *found;
    };
    Standoff one{{type_named(member(tape.root(), "Type", JsonKind::string).text()), {}, {}}, line.data()};
    for (const JsonValue sense : member(tape.root(), "Sense", JsonKind::array))
      add_sense(one.relation, sense.text());
    for (std::size_t part = 0; part < relation_parts.size(); ++part) {
      const JsonValue object =
          member(tape.root(), std::array{"Arg1", "Arg2", "Connective"}[part], JsonKind::object);
      for (const JsonValue span : member(object, "CharacterSpanList", JsonKind::array)) {
        std::vector<std::string_view> ends;
        for (const JsonValue end : span) ends.push_back(digits_of(end));
        if (ends.size() != 2) ends.assign(2, {});
        (one.relation.*relation_parts[part]).push_back(offsets(source, line.data(), ends[0], ends[1]));
      }
      if (const auto raw = object.find("RawText")) one.quoted[part] = raw->text();
    }
    if (one.relation.connective.empty()) one.relation.inferred = one.quoted.back();
    const auto [document, added] =
        by_id.try_emplace(std::string(member(tape.root(), "DocID", JsonKind::string).text()));
    if (added) ids.push_back(document->first);
    document->second.push_back(std::move(one));
  }
  std::vector<Document> documents(ids.empty() ? 1 : 0);
  for (const std::string& id : ids)
    documents.push_back(document_of(source, id, std::move(by_id[id]), options));
  return documents;
}

}  // namespace danwa::treebank
