package fastdds

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sweepPause bounds the cost of sweeping, some milliseconds each time, while peers make and remove a dead process's port for every message.
const sweepPause = time.Second

// RetireOrphans marks the ports of this process whose files others remove, until stop is called.
func RetireOrphans() (stop func(), err error) {
	watch, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, err
	}
	removals := os.NewFile(uintptr(watch), sharedFolder)
	if _, err := unix.InotifyAddWatch(watch, sharedFolder, unix.IN_DELETE); err != nil {
		_ = removals.Close()
		return nil, err
	}
	var sweeping sync.WaitGroup
	stopped := make(chan struct{})
	sweeping.Go(func() {
		events := make([]byte, 1<<16)
		for _, err := removals.Read(events); err == nil; _, err = removals.Read(events) {
			sweep()
			select {
			case <-time.After(sweepPause):
			case <-stopped:
			}
		}
	})
	return func() {
		_ = removals.Close()
		close(stopped)
		sweeping.Wait()
	}, nil
}

// sweep marks every port that this process maps and whose file is gone.
func sweep() {
	mappings, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(mappings)) {
		mapping, deleted := strings.CutSuffix(line, " (deleted)\n")
		if !deleted {
			continue
		}
		id, isPort := portID(mapping[strings.LastIndexByte(mapping, ' ')+1:])
		if !isPort {
			continue
		}
		var start, end uintptr
		_, _ = fmt.Sscanf(mapping, "%x-%x", &start, &end)
		// An old size of 0 maps the pages a second time, so that Fast DDS cannot unmap them meanwhile.
		if pinned, err := unix.MremapPtr(unsafe.Add(nil, start), 0, nil, end-start, unix.MREMAP_MAYMOVE); err == nil {
			markBroken(unsafe.Slice((*byte)(pinned), end-start), id)
			_ = unix.MunmapPtr(pinned, end-start)
		}
	}
}
