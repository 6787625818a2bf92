package fastdds

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"testing"
	"time"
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

func TestAPortIsMarkedWhenItsFileGoes(t *testing.T) {
	create := func(id uint32) *os.File {
		file, err := os.Create(fmt.Sprintf("%s/fastrtps_port%d", sharedFolder, id))
		if err == nil {
			_, err = file.Write(port(id, 7, portLayout))
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _, _ = os.Remove(file.Name()), file.Close() })
		return file
	}
	flags := func(file *os.File) byte {
		var b [1]byte
		_, _ = file.ReadAt(b[:], 0x12c)
		return b[0]
	}
	id := 1<<16 + 2*uint32(os.Getpid()) // No real port has such a number.
	kept, removed := create(id), create(id+1)
	stop, err := RetireOrphans()
	if err != nil {
		t.Fatal(err)
	}
	_ = os.Remove(removed.Name())
	for deadline := time.Now().Add(time.Minute); flags(removed) == 7 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	stop()
	if flags(removed) != 6 || flags(kept) != 7 {
		t.Errorf("the removed port has the flags %d and the kept one %d, want 6 and 7", flags(removed), flags(kept))
	}
}
