package fastdds

import "C"

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// shm_unlink takes the place of libc's for the libraries in this process, so that a port that they remove
// is also marked. That spares other programs, such as a planner, which do not sweep.
//
//export shm_unlink
func shm_unlink(name *C.char) C.int { //nolint:revive // libc's name.
	if remove(filepath.Join(sharedFolder, C.GoString(name))) != nil {
		return -1
	}
	return 0
}

func remove(path string) error {
	id, isPort := portID(path)
	if !isPort {
		return unix.Unlink(path)
	}
	// Under a name of its own, the file cannot be replaced between being opened and being removed.
	aside := fmt.Sprintf("%s/cogvis_%d_%d", sharedFolder, os.Getpid(), time.Now().UnixNano())
	if err := os.Rename(path, aside); err != nil {
		return err
	}
	if file, err := os.OpenFile(aside, os.O_RDWR|unix.O_NOFOLLOW, 0); err == nil {
		go markOnceReady(file, id)
	}
	return unix.Unlink(aside)
}

// markOnceReady waits for a port that another process is still laying out.
func markOnceReady(file *os.File, id uint32) {
	defer file.Close()
	for pause := time.Millisecond; pause < 2*time.Second; pause *= 2 {
		time.Sleep(pause)
		size, _ := file.Seek(0, unix.SEEK_END)
		if segment, err := unix.Mmap(int(file.Fd()), 0, int(size), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED); err == nil {
			found := markBroken(segment, id)
			if _ = unix.Munmap(segment); found {
				return
			}
		}
	}
}

// portID returns the number in the path of a port's file.
func portID(path string) (id uint32, isPort bool) {
	_, digits, _ := strings.Cut(path, "_port")
	number, err := strconv.ParseUint(digits, 10, 32)
	return uint32(number), err == nil && strings.HasPrefix(path, sharedFolder+"/fast")
}
