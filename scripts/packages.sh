# install_missing PACKAGE...: installs those that are absent, on Debian or Ubuntu. Elsewhere it
# does nothing, and CMake names what it cannot find.
install_missing() {
  command -v dpkg-query >/dev/null || return 0

  local package missing=()
  for package in "$@"; do
    dpkg-query --show --showformat='${Status}\n' "$package" 2>/dev/null |
      grep --quiet 'ok installed' || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")

  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}

# install_node_packages: the tools that check and test the viewer's page, into node_modules/.
install_node_packages() {
  command -v npm >/dev/null || install_missing nodejs npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

# install_browser: Chromium, and what drives it.
install_browser() {
  install_missing chromium fonts-dejavu-core
  install_node_packages
}
