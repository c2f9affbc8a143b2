# Shared by the scripts beside it, which set $root to the checkout first.
# Messages go to standard error, so that a command's own output can be piped.
# shellcheck shell=sh disable=SC2154

venv="$root/.venv"

say() { printf '%s\n' "$*" >&2; }
fail() { say "$*"; exit 2; }

recent() { "$1" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; }

find_python() {
  for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    if recent "$python"; then return; fi
  done
  found=$("${PYTHON:-python3}" --version 2>/dev/null) || found="none"
  fail "whoasks needs Python 3.11 or newer (found: ${found:-an older one})." \
    "Install one, or name it with PYTHON=/path/to/python3."
}

create_venv() {
  find_python
  "$python" -c 'import ensurepip, venv' 2>/dev/null ||
    fail "$python has no venv module. On Debian and Ubuntu: sudo apt-get install python3-venv"
  "$python" -m venv --clear "$venv" || fail "Could not create $venv."
}

# Make .venv hold the versions pinned in the file $1, and this checkout.
ensure_venv() {
  stamp="$venv/.installed-$1"
  # The path counts too: a virtual environment does not survive a move.
  wanted="$root $(cat "$root/$1" "$root/pyproject.toml" | cksum)"
  if [ -x "$venv/bin/python" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then return; fi

  if ! grep -qsF "$venv" "$venv/bin/activate" || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
    create_venv
  fi
  say "Installing $1 into $venv (once; about a minute)."
  "$venv/bin/python" -m pip install -qq --disable-pip-version-check --no-deps \
    --requirement "$root/$1" --editable "$root" >&2 ||
    fail "pip failed, for the reason above. Run this again to retry."
  printf '%s\n' "$wanted" >"$stamp"
}
