# Installs the servers and the browser that the tests talk to. Needs _venv.sh for its messages.
# shellcheck shell=sh

# Each is the name of a program and of its Debian package.
programs="redis-server redis-sentinel prometheus prometheus-alertmanager"
# The tests take either, and the shell needs far less CPU. Ubuntu does not package it.
if grep -qsx ID=debian /etc/os-release; then browser=chromium-headless-shell; else browser=chromium; fi
programs="$programs $browser"

# Run as root. Debian starts a server as it installs it, and again at each boot. The tests start
# their own, so refuse the first (policy-rc.d) and undo the second.
# shellcheck disable=SC2016
install_only='
set -e
if [ ! -e /usr/sbin/policy-rc.d ]; then
  trap "rm -f /usr/sbin/policy-rc.d" EXIT
  trap "exit 130" HUP INT TERM
  printf "#!/bin/sh\nexit 101\n" >/usr/sbin/policy-rc.d
  chmod +x /usr/sbin/policy-rc.d
fi
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "$@"
for package; do systemctl disable --now "$package" >/dev/null 2>&1 || true; done
'

ensure_programs() {
  set --
  for program in $programs; do
    PATH="$PATH:/usr/sbin" command -v "$program" >/dev/null || set -- "$@" "$program"
  done
  if [ $# -eq 0 ]; then return; fi

  if ! command -v apt-get >/dev/null; then
    say "This machine has no apt-get."
  elif [ "$(id -u)" -eq 0 ]; then
    say "Installing $* with apt-get."
    if sh -c "$install_only" install "$@" >&2; then return; fi
  elif command -v sudo >/dev/null; then
    say "Installing $* with sudo apt-get."
    if sudo sh -c "$install_only" install "$@" >&2; then return; fi
  else
    say "Installing packages needs root or sudo."
  fi
  say "Missing: $*. Put them on PATH; the tests that need them are skipped until then."
}
