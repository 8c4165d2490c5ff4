# shellcheck shell=bash
# What test-image and test-fresh share: a fresh Debian root, namespaces to work in, and a check of
# a running server. Source it, and call its functions from the root of the repository.

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

step() {
  echo "== $1 (at $SECONDS s)"
}

# Runs a function or a command in mount and process namespaces of its own. What it mounts is never
# seen outside, so the clean-up cannot follow it, and what it starts ends with it. It sees only
# exported variables.
confined() {
  unshare --mount --propagation private --pid --fork --kill-child --mount-proc \
    bash -euo pipefail -c "$(declare -f); \"\$@\"; exit" confined "$@"
}

# The same with only a loopback network, where the default port is free and nobody else can call.
offline() {
  confined unshare --net bash -euo pipefail -c "$(declare -f); ip link set lo up; \"\$@\"" offline "$@"
}

# Reads the script's arguments, and sets `work` to a scratch directory and `base` to a minimal
# root. With --base, that root is kept for the next run: copy it, and never change it.
prepare_roots() {
  local suite=bookworm
  base=
  while (($# > 0)); do
    case $1:${2-} in
      --base:?*) base=$(cd "$OLDPWD" && realpath -m "$2") ;;
      --suite:?*) suite=$2 ;;
      *) fail "usage: $0 [--base DIRECTORY] [--suite NAME]" ;;
    esac
    shift 2
  done
  ((EUID == 0)) || fail "$0 must run as root"
  [[ -z $base || ! -e $base || -f $base/etc/debian_version ]] || fail "$base is not a Debian root"
  scripts/setup roots

  work=$(mktemp -d -p "${TMPDIR:-/var/tmp}" kopi-roots.XXXXXX)
  export work
  trap 'rm -rf --one-file-system "$work"' EXIT
  base=${base:-$work/base}
  if [[ ! -e $base ]]; then
    step "debootstrap $suite"
    confined debootstrap --variant=minbase "$suite" "$work/bootstrap" >"$work/bootstrap.log" ||
      fail "$(tail "$work/bootstrap.log")"
    rm -f "$work"/bootstrap/var/cache/apt/archives/*.deb
    mv "$work/bootstrap" "$base"
  fi
}

# Waits until the server with the process id given is ready on the default port.
await_server() {
  local waits=0
  until curl --silent --fail --noproxy '*' --output /dev/null http://127.0.0.1:8080/readyz; do
    kill -0 "$1" || fail "the server ended"
    ((++waits < 600)) || fail "the server is not ready after a minute"
    sleep 0.1
  done
}

# expect TEXT PATH [CURL_ARGUMENT...]
expect() {
  local answer
  answer=$(curl --silent --show-error --noproxy '*' --include --max-time 60 "${@:3}" \
    "http://127.0.0.1:8080$2")
  [[ $answer == *"$1"* ]] || fail "$2 did not answer with $1: $answer"
}

# check_restart START STOP
# START runs a server in the background and STOP ends it. What was stored must outlast that.
check_restart() {
  local puzzle=53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  "$1"
  await_server $!
  expect '<html' /
  expect '201 Created' /v1/puzzles --data "{\"grid\": \"$puzzle\", \"title\": \"Before the restart\"}"
  # Large enough to be spooled to disk.
  for _ in {1..20000}; do echo "${puzzle/5/.}"; done >"$work/upload.txt"
  expect '201 Created' /v1/collections/upload/puzzles?index=exact --data-binary "@$work/upload.txt"
  expect '201 Created' /v1/collections/book/puzzles --data-binary @examples/rival-book.pdf
  "$2"
  "$1"
  await_server $!
  expect 'Before the restart' /v1/search --data "{\"grid\": \"$(tr 1-9 2-91 <<<"$puzzle")\"}"
  expect '"puzzles":20009' /v1/stats  # The book has eight.
  "$2"
}
