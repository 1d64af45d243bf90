#include "formats/text/html_events.h"

#include <fmt/core.h>
#include <libxml/HTMLparser.h>
#include <libxml/parserInternals.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>
#include <string_view>

#include "base/decoding.h"
#include "danwa/error.h"

namespace danwa {
namespace {

std::string_view view_of(const xmlChar* text) {
  return text == nullptr ? "" : reinterpret_cast<const char*>(text);
}

/// libxml2 compares each attribute of a tag with all those before it, and gives no chance to stop it.
void check_attribute_counts(std::string_view html, const std::string& name, std::size_t first_line) {
  constexpr std::size_t max_attributes = 5000;
  for (std::size_t at = 0; (at = html.find('<', at)) != html.npos;) {
    if (++at == html.size() || (html[at] | 0x20) < 'a' || (html[at] | 0x20) > 'z') continue;
    const std::size_t start = at;
    for (std::size_t words = 0; at < html.size() && html[at] != '>'; ++at) {
      words += static_cast<unsigned char>(html[at - 1]) <= ' ' && html[at] > ' ';
      if (html[at] == '"' || html[at] == '\'') at = std::min(html.find(html[at], at + 1), html.size() - 1);
      if (words <= max_attributes) continue;
      throw LimitError(fmt::format("{}:{}: a tag with more attributes than the limit of {}; close it with >",
                                   name, first_line + std::ranges::count(html.substr(0, start), '\n'),
                                   max_attributes));
    }
  }
}

class HtmlRecorder {
 public:
  HtmlRecorder(std::string_view html, const std::string& name, std::size_t first_line)
      : html_(html), name_(name), first_line_(first_line) {}

  std::vector<HtmlEvent> record() && {
    [[maybe_unused]] static const bool initialised = (xmlInitParser(), true);
    const std::unique_ptr<htmlParserCtxt, void (*)(htmlParserCtxtPtr)> parser(
        htmlCreateMemoryParserCtxt(html_.data(), static_cast<int>(html_.size())), htmlFreeParserCtxt);
    if (!parser) throw std::bad_alloc();
    parser_ = parser.get();
    htmlCtxtUseOptions(parser_, HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR |
                                    HTML_PARSE_NOWARNING | HTML_PARSE_IGNORE_ENC |
                                    static_cast<int>(XML_PARSE_HUGE));
    xmlSwitchEncoding(parser_, XML_CHAR_ENCODING_UTF8);
    parser_->userData = this;
    xmlSAXHandler& sax = *parser_->sax = {};
    sax.startElement = callback<&HtmlRecorder::start>;
    sax.endElement = callback<&HtmlRecorder::end>;
    sax.characters = sax.ignorableWhitespace = callback<&HtmlRecorder::text>;
    // The bodies of scripts and styles.
    sax.cdataBlock = [](void*, const xmlChar*, int) {};
    sax.comment = callback<&HtmlRecorder::comment>;
    htmlParseDocument(parser_);
    if (failure_) std::rethrow_exception(failure_);
    return std::move(events_);
  }

 private:
  /// No exception may pass through the C library.
  template <auto Method, class... Arguments>
  static void callback(void* self, Arguments... arguments) {
    auto& recorder = *static_cast<HtmlRecorder*>(self);
    try {
      if (!recorder.failure_) (recorder.*Method)(arguments...);
    } catch (...) {
      recorder.failure_ = std::current_exception();
      xmlStopParser(recorder.parser_);
    }
  }

  std::size_t position() const { return std::min<std::size_t>(xmlByteConsumed(parser_), html_.size()); }

  void start(const xmlChar* tag, const xmlChar** attributes) {
    const std::size_t at = position();
    if (++depth_ > max_html_depth) {
      throw LimitError(fmt::format(
          "{}:{}: elements nested deeper than the limit of {}; close the tags, or save the page as text",
          name_, first_line_ + std::ranges::count(html_.substr(0, at), '\n'), max_html_depth));
    }
    HtmlEvent event{HtmlEvent::Kind::start, std::string(view_of(tag))};
    const bool supplied = event.content == "html" || event.content == "head" || event.content == "body";
    if (const std::size_t size = html_.substr(at, 2).find('>'); size != html_.npos && !supplied) {
      const bool in_tag = at > 0 && html_[at - 1] != '>' && (size == 0 || html_[at] == '/');
      if (in_tag) event.source_end = at + size + 1;
    }
    for (; attributes != nullptr && *attributes != nullptr; attributes += 2) {
      const std::string_view attribute = view_of(attributes[0]);
      const std::string_view value = view_of(attributes[1]);
      const bool undisplayed =
          value.find("display:none") != value.npos || value.find("display: none") != value.npos;
      event.hidden |=
          (attribute == "hidden" && value != "until-found") || (attribute == "style" && undisplayed);
      event.for_layout |= attribute == "role" && value == "presentation";
    }
    events_.push_back(std::move(event));
  }

  void end(const xmlChar* tag) {
    depth_ -= depth_ > 0;
    const std::size_t at = position();
    const std::string_view name = view_of(tag);
    const std::size_t near = std::min(at, name.size() + 16);
    std::string_view written = html_.substr(at - near, near);
    written.remove_prefix(std::min(written.rfind('<'), near));
    const bool in_source =
        written.starts_with("</") && written.ends_with('>') && written.size() > name.size() + 2 &&
        xmlStrncasecmp(reinterpret_cast<const xmlChar*>(written.data() + 2), tag, name.size()) == 0;
    events_.push_back({HtmlEvent::Kind::end, std::string(name), in_source ? at : 0});
  }

  void text(const xmlChar* characters, int size) {
    if (events_.empty() || events_.back().kind != HtmlEvent::Kind::text)
      events_.push_back({HtmlEvent::Kind::text, {}});
    const std::string_view text(reinterpret_cast<const char*>(characters), size);
    // As in browsers, &#146; and its like stand for the characters of Windows-1252.
    const bool control = size == 2 && characters[0] == 0xC2 && characters[1] < 0xA0;
    events_.back().content += control ? decode(std::string(text.substr(1)), name_, "windows-1252") : text;
  }

  void comment(const xmlChar*) { events_.push_back({HtmlEvent::Kind::comment, {}, position()}); }

  std::string_view html_;
  const std::string& name_;
  std::size_t first_line_;
  htmlParserCtxtPtr parser_ = nullptr;
  std::vector<HtmlEvent> events_;
  std::size_t depth_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

std::vector<HtmlEvent> html_events(std::string html, const std::string& name, std::size_t first_line) {
  if (html.empty()) return {};
  check_attribute_counts(html, name, first_line);
  // libxml2 drops control characters, or stops at them.
  std::ranges::replace_if(
      html, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\r' && byte != '\t'; },
      ' ');
  // It takes Word's <![if ...]> for text, but passes over <?xif ...]> as a browser does over both.
  for (std::size_t at = 0; (at = html.find("<![", at)) != html.npos;) html.replace(at, 3, "<?x");
  return HtmlRecorder(html, name, first_line).record();
}

}  // namespace danwa
