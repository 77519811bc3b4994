#include "tcp/certificate.hpp"

#include <memory>

#include <openssl/evp.h>
#include <openssl/sha.h>
#include <openssl/x509.h>

namespace isotick::tcp {
namespace {

template <class T>
Bytes to_der(const T* object, int (*write)(const T*, unsigned char**)) {
  Bytes bytes(static_cast<std::size_t>(write(object, nullptr)));
  unsigned char* next = bytes.data();
  write(object, &next);
  return bytes;
}

int check_pin(X509_STORE_CTX* store, void* expected) {
  Fingerprint shown{};
  X509_digest(X509_STORE_CTX_get0_cert(store), EVP_sha256(), shown.data(), nullptr);
  if (shown == *static_cast<const Fingerprint*>(expected)) return 1;

  X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_REJECTED);
  return 0;
}

}  // namespace

Result<Certificate> make_certificate() {
  const std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key{
      EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free};
  const std::unique_ptr<X509, void (*)(X509*)> owned{X509_new(), X509_free};
  X509* certificate = owned.get();

  // Peers trust the fingerprint alone, so the name and the dates only have to be well formed.
  const ByteView name = bytes_of("isotick");
  const bool made =
      key && owned &&
      X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_ASC,
                                 name.data(), static_cast<int>(name.size()), -1, 0) == 1 &&
      X509_set_issuer_name(certificate, X509_get_subject_name(certificate)) == 1 &&
      ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z") == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
      X509_set_pubkey(certificate, key.get()) == 1 &&
      X509_sign(certificate, key.get(), EVP_sha256()) > 0;
  if (!made) return Error{"OpenSSL could not make a certificate", Fault::Io};

  return Certificate{to_der(key.get(), i2d_PrivateKey), to_der(certificate, i2d_X509)};
}

Fingerprint fingerprint_of(const Certificate& certificate) {
  Fingerprint fingerprint{};
  SHA256(certificate.signed_part.data(), certificate.signed_part.size(), fingerprint.data());
  return fingerprint;
}

Result<> present_certificate(SSL_CTX* context, const Certificate& certificate) {
  SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
  SSL_CTX_set_num_tickets(context, 0);

  const auto& [key, signed_part] = certificate;
  const auto key_size = static_cast<int>(key.size());
  const auto signed_size = static_cast<int>(signed_part.size());
  if (SSL_CTX_use_certificate_ASN1(context, signed_size, signed_part.data()) != 1 ||
      SSL_CTX_use_PrivateKey_ASN1(EVP_PKEY_EC, context, key.data(), key_size) != 1) {
    return Error{"OpenSSL does not accept the host's key and certificate"};
  }
  return {};
}

void pin_certificate(SSL_CTX* context, Fingerprint& fingerprint) {
  SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION);
  SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
  SSL_CTX_set_cert_verify_callback(context, check_pin, &fingerprint);
}

bool saw_wrong_certificate(const SSL* connection) {
  return SSL_get_verify_result(connection) == X509_V_ERR_CERT_REJECTED;
}

}  // namespace isotick::tcp
