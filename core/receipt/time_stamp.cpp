#include "core/receipt/time_stamp.h"

#include <fmt/format.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ts.h>

#include <algorithm>
#include <array>
#include <bit>
#include <ctime>
#include <memory>
#include <optional>

#include "core/support/file.h"

namespace kopi {
namespace {

template <typename Object, typename Free>
std::unique_ptr<Object, Free> owned(Object* object, Free free) {
  return {object, free};
}

// The first error in OpenSSL's queue is the nearest to the cause.
[[noreturn]] void refuse(std::string_view what) {
  const char* detail = "";
  const char* reason = ERR_reason_error_string(ERR_peek_error_data(&detail, nullptr));
  const std::string message = reason == nullptr
                                  ? std::string(what)
                                  : fmt::format("{} ({})", what, *detail != '\0' ? detail : reason);
  ERR_clear_error();
  throw StampError(message);
}

template <typename Object>
auto from_der(std::string_view der, Object* (*read)(Object**, const unsigned char**, long),
              void (*free)(Object*), std::string_view fault) {
  const auto* next = reinterpret_cast<const unsigned char*>(der.data());
  const auto* end = next + der.size();
  auto object = owned(read(nullptr, &next, static_cast<long>(der.size())), free);
  ERR_clear_error();
  if (!object || next != end) refuse(fault);
  return object;
}

template <typename Object>
std::string to_der(const Object* object, int (*write)(const Object*, unsigned char**)) {
  std::string der(std::max(0, write(object, nullptr)), '\0');
  auto* next = reinterpret_cast<unsigned char*>(der.data());
  if (der.empty() || write(object, &next) <= 0) refuse("OpenSSL could not write a time stamp");
  return der;
}

auto token_from(std::string_view der) {
  return from_der(der, d2i_PKCS7, PKCS7_free, "the token is not a time stamp");
}

auto trust_in(std::string_view pem) {
  auto store = owned(X509_STORE_new(), X509_STORE_free);
  const auto text = owned(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free);
  while (const auto one = owned(PEM_read_bio_X509_AUX(text.get(), {}, {}, {}), X509_free))
    X509_STORE_add_cert(store.get(), one.get());
  ERR_clear_error();
  return store;
}

bool is_trusted(std::string_view token, std::string_view trusted, std::optional<std::time_t> at) {
  const auto parsed = token_from(token);
  auto store = trust_in(trusted);
  if (at) X509_VERIFY_PARAM_set_time(X509_STORE_get0_param(store.get()), *at);
  const auto context = owned(TS_VERIFY_CTX_new(), TS_VERIFY_CTX_free);
  TS_VERIFY_CTX_set_flags(context.get(), TS_VFY_SIGNATURE | TS_VFY_VERSION | TS_VFY_SIGNER);
  // OpenSSL 3.4 renames this function, and keeps the old name as deprecated.
#if OPENSSL_VERSION_PREREQ(3, 4)
  TS_VERIFY_CTX_set0_store(context.get(), store.release());
#else
  TS_VERIFY_CTX_set_store(context.get(), store.release());
#endif
  return TS_RESP_verify_token(context.get(), parsed.get()) == 1;
}

std::string signer_of(PKCS7* token) {
  const auto signers =
      owned(PKCS7_get0_signers(token, nullptr, 0), [](STACK_OF(X509) * all) { sk_X509_free(all); });
  if (!signers) refuse("the token lacks the certificate of its authority");
  X509* signer = sk_X509_value(signers.get(), 0);
  // Reading the content through this is what hashes it.
  const auto content = owned(PKCS7_dataInit(token, nullptr), BIO_free_all);
  for (std::array<char, 1024> piece{}; BIO_read(content.get(), piece.data(), piece.size()) > 0;) {
  }
  PKCS7_SIGNER_INFO* signature = sk_PKCS7_SIGNER_INFO_value(PKCS7_get_signer_info(token), 0);
  if (!content || PKCS7_signatureVerify(content.get(), token, signature, signer) != 1)
    refuse("the token's signature is wrong");
  const auto name = owned(BIO_new(BIO_s_mem()), BIO_free);
  X509_NAME_print_ex(name.get(), X509_get_subject_name(signer), 0,
                     XN_FLAG_RFC2253 & ~ASN1_STRFLGS_ESC_MSB);
  char* text = nullptr;
  const long size = BIO_get_mem_data(name.get(), &text);
  return {text, static_cast<std::size_t>(size)};
}

Digest root_of(TS_MSG_IMPRINT* imprint) {
  const ASN1_OBJECT* algorithm = nullptr;
  X509_ALGOR_get0(&algorithm, nullptr, nullptr, TS_MSG_IMPRINT_get_algo(imprint));
  const ASN1_OCTET_STRING* bytes = TS_MSG_IMPRINT_get_msg(imprint);
  Digest root{};
  if (OBJ_obj2nid(algorithm) != NID_sha256 || ASN1_STRING_length(bytes) != std::ssize(root))
    refuse("the time stamp is not for a SHA-256 root");
  std::copy_n(ASN1_STRING_get0_data(bytes), root.size(), root.begin());
  return root;
}

}  // namespace

void fill_randomly(std::span<std::uint8_t> bytes) {
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1)
    throw std::runtime_error("OpenSSL could not give random bytes");
}

std::string read_certificates(const std::string& path) {
  std::string pem = read_small_file(path);
  if (sk_X509_OBJECT_num(X509_STORE_get0_objects(trust_in(pem).get())) <= 0)
    throw std::runtime_error(path + " holds no certificate in PEM form");
  return pem;
}

std::string stamp_request(const Digest& root) {
  Digest bytes = root;
  std::array<std::uint8_t, 8> random{};
  fill_randomly(random);
  const auto nonce = owned(ASN1_INTEGER_new(), ASN1_INTEGER_free);
  const auto algorithm = owned(X509_ALGOR_new(), X509_ALGOR_free);
  const auto imprint = owned(TS_MSG_IMPRINT_new(), TS_MSG_IMPRINT_free);
  const auto request = owned(TS_REQ_new(), TS_REQ_free);
  const bool made =
      nonce && algorithm && imprint && request &&
      ASN1_INTEGER_set_uint64(nonce.get(), std::bit_cast<std::uint64_t>(random)) &&
      X509_ALGOR_set0(algorithm.get(), OBJ_nid2obj(NID_sha256), V_ASN1_NULL, nullptr) &&
      TS_MSG_IMPRINT_set_algo(imprint.get(), algorithm.get()) &&
      TS_MSG_IMPRINT_set_msg(imprint.get(), bytes.data(), bytes.size()) &&
      TS_REQ_set_version(request.get(), 1) && TS_REQ_set_cert_req(request.get(), 1) &&
      TS_REQ_set_msg_imprint(request.get(), imprint.get()) &&
      TS_REQ_set_nonce(request.get(), nonce.get());
  if (!made) refuse("OpenSSL could not make a request for a time stamp");
  return to_der(request.get(), i2d_TS_REQ);
}

TimeStamp accept_reply(std::string_view request, std::string_view reply, std::string_view trusted) {
  const auto asked = from_der(request, d2i_TS_REQ, TS_REQ_free, "the request is damaged");
  const auto given = from_der(reply, d2i_TS_RESP, TS_RESP_free, "the reply is not a time stamp");
  // With no flags, this looks only at the status.
  if (TS_RESP_verify_response(owned(TS_VERIFY_CTX_new(), TS_VERIFY_CTX_free).get(), given.get()) !=
      1)
    refuse("the authority refused the request");
  TimeStamp stamp = read_token(to_der(TS_RESP_get_token(given.get()), i2d_PKCS7));
  if (stamp.root != root_of(TS_REQ_get_msg_imprint(asked.get())))
    refuse("the reply is for another root");
  const ASN1_INTEGER* nonce = TS_TST_INFO_get_nonce(TS_RESP_get_tst_info(given.get()));
  if (nonce == nullptr || ASN1_INTEGER_cmp(nonce, TS_REQ_get_nonce(asked.get())) != 0)
    refuse("the reply has the wrong nonce, so it answers another request");
  if (!is_trusted(stamp.token, trusted, {})) refuse("the authority is not trusted");
  return stamp;
}

TimeStamp read_token(std::string_view token) {
  const auto parsed = token_from(token);
  const auto info = owned(PKCS7_to_TS_TST_INFO(parsed.get()), TS_TST_INFO_free);
  std::tm time{};
  if (!info || ASN1_TIME_to_tm(TS_TST_INFO_get_time(info.get()), &time) != 1)
    refuse("the token is not a time stamp");
  return {std::int64_t{timegm(&time)} * 1000, signer_of(parsed.get()),
          root_of(TS_TST_INFO_get_msg_imprint(info.get())), std::string(token)};
}

TimeStamp verify_token(std::string_view token, std::string_view trusted) {
  TimeStamp stamp = read_token(token);
  if (!is_trusted(token, trusted, {}) && !is_trusted(token, trusted, stamp.time / 1000))
    refuse("the authority is not trusted");
  return stamp;
}

}  // namespace kopi
