package fastdds

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// port returns a segment as Fast DDS 2.14 lays it out.
func port(id, flags uint32, layout string) []byte {
	segment := make([]byte, 52400)
	_, _ = binary.Encode(segment[0x114:], binary.LittleEndian, portNode{id, 1, 1000, 333, 512, 1, flags})
	copy(segment[0xa1b0:], layout)
	return segment
}

func TestOnlyAKnownPortIsMarked(t *testing.T) {
	for _, c := range []struct {
		name        string
		given, want []byte
	}{
		{"the port", port(7000, 7, portLayout), port(7000, 6, portLayout)},
		{"another port", port(7001, 7, portLayout), port(7001, 7, portLayout)},
		{"another layout", port(7000, 7, "port_node_abi6"), port(7000, 7, "port_node_abi6")},
		{"a stump", []byte(portLayout), []byte(portLayout)},
	} {
		if markBroken(c.given, 7000); !bytes.Equal(c.given, c.want) {
			t.Errorf("%s came out wrong", c.name)
		}
	}
}

// portFile makes a healthy port that this process maps. No real port has such a number.
func portFile(t *testing.T, index uint32) (path string, flags func() byte) {
	id := 1<<16 + 4*uint32(os.Getpid()) + index
	path = fmt.Sprintf("%s/fastrtps_port%d", sharedFolder, id)
	content := port(id, 7, portLayout)
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = file.Write(content)
	segment, err := unix.Mmap(int(file.Fd()), 0, len(content), unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _, _ = unix.Munmap(segment), os.Remove(path), file.Close() })
	return path, func() byte {
		var b [1]byte
		_, _ = file.ReadAt(b[:], 0x12c)
		return b[0]
	}
}

func checkMarkedOnRemoval(t *testing.T, remove func(path string) error) {
	_, kept := portFile(t, 0)
	path, removed := portFile(t, 1)
	if err := remove(path); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); removed() == 7 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	if _, err := os.Stat(path); err == nil || removed() != 6 || kept() != 7 {
		t.Errorf("the removed port has the flags %d (%v) and the kept one %d, want 6 and 7", removed(), err, kept())
	}
}

func TestAPortThatAnotherProgramRemovesIsMarked(t *testing.T) {
	stop, err := RetireOrphans()
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	checkMarkedOnRemoval(t, os.Remove)
}

func TestAPortThatThisProgramRemovesIsMarked(t *testing.T) { checkMarkedOnRemoval(t, remove) }
