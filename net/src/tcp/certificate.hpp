#pragma once

#include <openssl/ssl.h>

#include <isotick/tcp/invite.hpp>

namespace isotick::tcp {

/// A host's private key and its self-signed certificate, both as DER.
struct Certificate {
  Bytes private_key;
  Bytes signed_part;
};
ISOTICK_FIELDS(Certificate, private_key, signed_part);

Result<Certificate> make_certificate();
[[nodiscard]] Fingerprint fingerprint_of(const Certificate& certificate);

/// Has a server speak only TLS 1.3, and show this certificate.
Result<> present_certificate(SSL_CTX* context, const Certificate& certificate);

/// Has a client speak only TLS 1.3, and trust only this certificate. The fingerprint must outlive
/// the context.
void pin_certificate(SSL_CTX* context, Fingerprint& fingerprint);

/// Whether a handshake failed because the server showed another certificate.
[[nodiscard]] bool saw_wrong_certificate(const SSL* connection);

}  // namespace isotick::tcp
