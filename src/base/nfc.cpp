#include "base/nfc.h"

#include <unicode/bytestream.h>

#include "danwa/error.h"

namespace danwa {

const icu::Normalizer2& nfc_normalizer() {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* normalizer = icu::Normalizer2::getNFCInstance(status);
  if (U_FAILURE(status)) throw Error("ICU's normalisation data is missing; reinstall ICU");
  return *normalizer;
}

std::string in_nfc(std::string_view text) {
  std::string composed;
  icu::StringByteSink<std::string> sink(&composed);
  UErrorCode status = U_ZERO_ERROR;
  nfc_normalizer().normalizeUTF8(0, text, sink, nullptr, status);
  if (U_FAILURE(status)) throw Error(std::string("cannot normalise text: ") + u_errorName(status));
  return composed;
}

}  // namespace danwa
