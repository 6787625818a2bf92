//go:build ros

// Command cogvis-node is the ROS executable. It is installed under each node's name, and as composed,
// which runs all nodes but the simulator in one process.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"

	"cogvis/internal/kernel"
	"cogvis/internal/port"
	"cogvis/internal/ros"
	"cogvis/internal/ros/fastdds"
	"cogvis/nodes"
)

const (
	composed = "composed"
	usage    = `Usage: ros2 run cogvis %s [--ros-args [-p NAME:=VALUE]... [--params-file FILE]... [-r FROM:=TO]... [--log-level LEVEL]]

docs/reference.md lists the parameters and the topics.
`
)

// garbagePercent is low, as the heap is mostly pixels, which cost the collector nothing to mark.
const garbagePercent = 30

func main() {
	name := filepath.Base(os.Args[0])
	if slices.Contains(os.Args, "--help") || slices.Contains(os.Args, "-h") {
		fmt.Printf(usage, name)
		return
	}
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(garbagePercent)
	}
	// The signals stay caught during the clean-up: a terminal's Ctrl-C arrives again through ros2 launch.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if err := run(ctx, name, os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "cogvis:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, name string, words []string) error {
	if _, err := kernel.Active(); err != nil {
		return err
	}
	args, err := ros.ParseArgs(words)
	if err != nil {
		return err
	}
	if name == composed {
		args = args.Composed(composed)
	}
	specs := slices.DeleteFunc(nodes.All(), func(spec port.Spec) bool {
		return spec.Name != name && (name != composed || spec.Name == "simulator")
	})
	if len(specs) == 0 {
		return fmt.Errorf("there is no node %q: run this program by one of its other names in lib/cogvis", name)
	}
	if program, err := os.Executable(); err == nil {
		if err := fastdds.PreferLargeSegment(program); err != nil {
			return err
		}
	}
	if stop, err := fastdds.RetireOrphans(); err != nil {
		fmt.Fprintln(os.Stderr, "cogvis: shared memory is not watched, so a killed process may jam it:", err)
	} else {
		defer stop()
	}
	return ros.Run(ctx, args, specs, nodes.All())
}
