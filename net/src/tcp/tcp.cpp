#include <isotick/tcp/tcp.hpp>

#include "tcp/keys_file.hpp"
#include "tcp/tls_transport.hpp"

namespace isotick::tcp {
namespace {

Invites invites_of(const Keys& keys) {
  const auto invite = [&](net::Access access) {
    return to_string(Invite{keys.public_address, fingerprint_of(keys.certificate),
                            keys.guest_list.invite(access)});
  };
  return {invite(net::Access::Player), invite(net::Access::Spectator), invite(net::Access::Admin)};
}

Result<Keys> find_or_make_keys(const net::Resume* resume, const net::GuestList& guest_list) {
  if (resume != nullptr && !resume->storage) {
    const Result<std::optional<Keys>> kept = KeysFile::read(keys_path(resume->path));
    if (!kept) return kept.error();
    if (const std::optional<Keys>& keys = *kept) return *keys;
  }

  const Result<Certificate> certificate = make_certificate();
  if (!certificate) return certificate.error();
  return Keys{.certificate = *certificate, .address = {"127.0.0.1"}, .guest_list = guest_list};
}

/// Listens, and brings the addresses in `keys` up to date.
Result<std::unique_ptr<net::Transport>> open_port(Keys& keys, const ListenOptions& listen) {
  Address wanted = listen.address.value_or(keys.address);
  if (wanted.port == 0) wanted.port = keys.address.port;

  Result<Listener> listener = listen_on(wanted, keys.certificate);
  if (!listener) return listener.error();

  if (listen.public_address || listener->address != keys.address) {
    keys.public_address = listen.public_address.value_or(listener->reachable);
    if (keys.public_address.port == 0) keys.public_address.port = listener->address.port;
  }
  keys.address = listener->address;
  return std::move(listener->transport);
}

/// Keeps a host's keys, in a file where the match is recorded to one.
struct KeyKeeper {
  Keys keys;
  std::optional<KeysFile> file;
  std::function<Result<>(const Invites&)> on_new_invites;

  Result<> keep(const net::GuestList& guest_list) {
    const bool revoked = guest_list.invites != keys.guest_list.invites;
    keys.guest_list = guest_list;

    if (file) ISOTICK_TRY(file->write(keys));
    return revoked && on_new_invites ? on_new_invites(invites_of(keys)) : Result<>{};
  }
};

}  // namespace

Result<Hosted> host(const SharedGame& game, net::Opening opening, net::HostOptions options,
                    const ListenOptions& listen) {
  const auto* resume = std::get_if<net::Resume>(&opening);
  const bool appends = resume != nullptr && resume->append;
  const std::string replay_path = appends ? resume->path : options.recording.path;

  Result<Keys> keys = find_or_make_keys(resume, options.guest_list);
  if (!keys) return keys.error();
  const auto keeper = std::make_shared<KeyKeeper>(KeyKeeper{*keys, {}, listen.on_new_invites});

  if (!replay_path.empty()) {
    using replay::Overwrite;
    const auto overwrite = options.recording.overwrite ? Overwrite::Allow : Overwrite::Refuse;

    // Asked first so that the error is about the file that the user named.
    ISOTICK_TRY(appends ? replay::reopen_file(replay_path) : create_file(replay_path, overwrite));

    const bool replaces_keys = appends || options.restarts;
    auto file =
        KeysFile::create(keys_path(replay_path), replaces_keys ? Overwrite::Allow : overwrite);
    if (!file) return file.error();
    keeper->file = std::move(*file);
  }

  Result<std::unique_ptr<net::Transport>> transport = open_port(keeper->keys, listen);
  if (!transport) return transport.error();

  options.guest_list = keys->guest_list;
  options.keep_guest_list = [keeper, also = options.keep_guest_list](const net::GuestList& list) {
    Result<> kept = keeper->keep(list);
    return kept && also ? also(list) : kept;
  };

  Result<net::Session> session =
      net::Session::host(game, std::move(opening), std::move(*transport), std::move(options));
  if (!session) return session.error();
  return Hosted{std::move(*session), invites_of(keeper->keys), keeper->keys.address};
}

Result<net::Session> join(const SharedGame& game, std::string_view invite,
                          net::JoinOptions options) {
  const Result<Invite> parsed = parse_invite(invite);
  if (!parsed) return parsed.error();

  Result<std::unique_ptr<net::Transport>> transport = dial(parsed->address, parsed->fingerprint);
  if (!transport) return transport.error();

  options.invite = parsed->secret;
  return net::Session::join(game, std::move(*transport), std::move(options));
}

std::string keys_path(const std::string& replay_path) {
  return replay_path + ".keys";
}

net::Time now() {
  return std::chrono::duration_cast<net::Time>(std::chrono::steady_clock::now().time_since_epoch());
}

}  // namespace isotick::tcp
