#pragma once

#include <optional>

#include <isotick/replay/storage.hpp>

#include "tcp/certificate.hpp"

namespace isotick::tcp {

/// What keeps old invites working after a restart.
struct Keys {
  Certificate certificate;
  Address address;
  Address public_address;
  net::GuestList guest_list;
};
ISOTICK_FIELDS(Keys, certificate, address, public_address, guest_list);

/// Each change is appended whole, and the last that passes its checksum counts. Replacing the file
/// every time would mean waiting for the disk on the tick.
class KeysFile {
 public:
  /// Nothing if there is no such file.
  static Result<std::optional<Keys>> read(const std::string& path);

  /// The file appears with the first `write`.
  static Result<KeysFile> create(const std::string& path, replay::Overwrite overwrite);

  Result<> write(const Keys& keys);

 private:
  KeysFile(std::string path, replay::SharedStorage file)
      : path_{std::move(path)}, file_{std::move(file)} {}

  std::string path_;
  replay::SharedStorage file_;
  std::size_t size_ = 0;
};

}  // namespace isotick::tcp
