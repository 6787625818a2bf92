package fastdds

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// sweepPause bounds the cost of sweeping while peers make and remove a dead process's port for every message.
const sweepPause = time.Second

// RetireOrphans keeps shared-memory ports from jamming, until stop is called. Call it before joining the graph.
//
// A port is a file that its listener and its senders map. After a kill, Fast DDS now and then removes such a
// file without marking the port as broken, and whoever still maps it talks past the others for good. Once it
// is marked, they all open the port anew.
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
	// A killed predecessor's port may be mapped by other programs alone, such as the camera's driver.
	inherited := mapPorts()
	var sweeping sync.WaitGroup
	sweeping.Go(func() {
		events := make([]byte, 1<<16)
		for _, err := removals.Read(events); err == nil; _, err = removals.Read(events) {
			sweep()
			time.Sleep(sweepPause)
		}
	})
	return func() {
		_ = removals.Close()
		sweeping.Wait()
		for _, segment := range inherited {
			_ = unix.Munmap(segment)
		}
	}, nil
}

func mapPorts() (segments [][]byte) {
	names, _ := filepath.Glob(sharedFolder + "/fast*_port*[0-9]")
	for _, name := range names {
		if file, err := unix.Open(name, unix.O_RDWR|unix.O_CLOEXEC|unix.O_NOFOLLOW, 0); err == nil {
			var status unix.Stat_t
			_ = unix.Fstat(file, &status)
			if segment, err := unix.Mmap(file, 0, int(status.Size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err == nil {
				segments = append(segments, segment)
			}
			_ = unix.Close(file)
		}
	}
	return segments
}

// sweep marks every port that this process maps and whose file is gone.
func sweep() {
	mappings, _ := os.ReadFile("/proc/self/maps")
	for line := range strings.Lines(string(mappings)) {
		_, number, isPort := strings.Cut(line, "_port")
		if !isPort || !strings.Contains(line, sharedFolder+"/fast") {
			continue
		}
		var start, end uintptr
		var id uint32
		if _, err := fmt.Sscanf(strings.Fields(line)[0]+" "+number, "%x-%x %d (deleted)", &start, &end, &id); err != nil {
			continue
		}
		// An old size of 0 maps the pages a second time, so that Fast DDS cannot unmap them meanwhile.
		if pinned, err := unix.MremapPtr(unsafe.Add(nil, start), 0, nil, end-start, unix.MREMAP_MAYMOVE); err == nil {
			markBroken(unsafe.Slice((*byte)(pinned), end-start), id)
			_ = unix.MunmapPtr(pinned, end-start)
		}
	}
}
