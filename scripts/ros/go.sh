#!/usr/bin/env bash
# Runs a command, usually go, with the build tag and the C paths of the ROS that is sourced.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
: "${AMENT_PREFIX_PATH:?source a ROS 2 first}"

IFS=: read -ra prefixes <<<"$AMENT_PREFIX_PATH"
includes=() libraries=()
for prefix in "${prefixes[@]}"; do
  for folder in "$prefix"/include/{rc*,rmw,rosidl_*,*_msgs,*_interfaces}; do
    [[ ! -d $folder ]] || includes+=("$folder")
  done
  if grep -qs rcl_timer_init2 "$prefix/include/rcl/rcl/timer.h"; then
    includes=("$here/include" "${includes[@]}")
  fi
  libraries+=("$prefix/lib")
done

# CGO_CFLAGS would make Go compile SQLite a second time. Its cache does not see
# the variables below, so a flag without effect tells it which ROS the two packages were built for.
C_INCLUDE_PATH=$(IFS=: && echo "${includes[*]}")
LIBRARY_PATH=$(IFS=: && echo "${libraries[*]}")
ros=$(find "${includes[@]}" -name '*.h' -path '*/r[cm]*' -exec cat {} + | cksum | cut -d' ' -f1)
GOFLAGS="${GOFLAGS:-} -tags=ros -gcflags=github.com/tiiuae/rclgo/...=-D=$ros -gcflags=cogvis/internal/ros/rcl=-D=$ros"
export C_INCLUDE_PATH LIBRARY_PATH GOFLAGS CGO_ENABLED=1
if [[ -d /opt/ros/humble && ${ROS_DISTRO:-} != humble ]]; then
  # rclgo's own flags name Humble, and only these take precedence.
  export CGO_CFLAGS="-O2 -g ${includes[*]/#/-I}" CGO_LDFLAGS="${libraries[*]/#/-L}"
fi
exec "$@"
