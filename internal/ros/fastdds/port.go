package fastdds

import (
	"bytes"
	"encoding/binary"
)

// portLayout names the layout of portNode inside a port's segment. It is that of Fast DDS 2.6 to 3.x.
const portLayout = "port_node_abi5"

// portNode is the end of the fixed fields of PortNode in Fast DDS's SharedMemGlobal.hpp.
type portNode struct {
	ID, Listeners, HealthTimeoutMs, WaitTimeoutMs, Capacity, Waiting uint32
	Flags                                                            uint32
}

const portOK = 1

// markBroken clears is_port_ok in the segment of a port, and reports whether it is one.
func markBroken(segment []byte, id uint32) bool {
	// The node follows the allocator's header, whose size depends on the version of Boost.
	const searchedBytes = 1024
	if len(segment) < 2*searchedBytes || !bytes.Contains(segment, []byte(portLayout)) {
		return false
	}
	for at := 0; at < searchedBytes; at += 4 {
		var node portNode
		size, _ := binary.Decode(segment[at:], binary.LittleEndian, &node)
		if node.ID == id && node.WaitTimeoutMs > 0 && node.WaitTimeoutMs == node.HealthTimeoutMs/3 {
			segment[at+size-binary.Size(node.Flags)] &^= portOK
			return true
		}
	}
	return false
}
