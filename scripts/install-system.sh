#!/usr/bin/env bash
# Installs the Debian or Ubuntu packages that are missing: those that the build needs, and any named.
set -euo pipefail

if ! command -v dpkg-query >/dev/null; then
  echo "No apt here: see that a C++ compiler, pkg-config, TurboJPEG and OpenCV 4 are installed. ${*:+Also needed: $*}" >&2
  exit 0
fi
missing=()
for package in g++ pkg-config libopencv-dev opencv-data libturbojpeg0-dev "$@"; do
  [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
((${#missing[@]})) || exit 0

echo "Installing ${missing[*]}" >&2
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes --no-install-recommends "${missing[@]}"
