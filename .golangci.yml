version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    depguard:
      rules:
        internal-points-down:
          files: ["**/internal/**", "!$test"]
          deny:
            - {pkg: cogvis/nodes, desc: imports point down}
        algorithms-know-no-ports:
          files: ["**/internal/where/**", "**/internal/what/**", "**/internal/memory/**", "**/internal/raster/**", "**/internal/camera/**"]
          deny:
            - {pkg: cogvis/internal/port, desc: algorithms take values}
            - {pkg: cogvis/internal/msg, desc: algorithms take values}
            - {pkg: cogvis/internal/ros, desc: algorithms take values}
        where-without-what:
          files: ["**/internal/where/**", "**/internal/raster/**", "**/internal/camera/**"]
          deny:
            - {pkg: cogvis/internal/what, desc: the pathways meet only in nodes}
        what-without-where:
          files: ["**/internal/what/**", "**/internal/raster/**", "**/internal/camera/**"]
          deny:
            - {pkg: cogvis/internal/where, desc: the pathways meet only in nodes}
        kernel-stands-alone:
          files: ["**/internal/kernel/*.go"]
          deny:
            - {pkg: cogvis/, desc: kernel is the bottom layer}
  exclusions:
    presets: [std-error-handling]
    rules:
      # cgo's generated pointer checks look like a comparison of a value with itself.
      - {path: internal/(ros/rcl|opencv|turbojpeg)/, linters: [gocritic], text: dupSubExpr}
      # These structs mirror ROS's definitions, and are described by the group.
      - {path: internal/ros/rosmsg/, linters: [revive], text: comment on exported type}
formatters:
  enable: [gofmt]
