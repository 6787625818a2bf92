//go:build ros

// Package rcl is a thin layer over rclgo, in which every message is CDR bytes. It loads type supports
// by name, so nothing is generated, and adds the few calls of rcl that rclgo lacks.
package rcl

// #cgo CFLAGS: -std=gnu23
// #cgo LDFLAGS: -lrcl -lrmw -lrmw_implementation -lrcutils -ldl
// #include <malloc.h>
// #include "rcl.h"
import "C"

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"unsafe"

	"github.com/tiiuae/rclgo/pkg/rclgo"
)

// Context is one participant in the ROS graph.
type Context struct{ context *rclgo.Context }

// Open joins the graph. The arguments are those between --ros-args and --.
func Open(args []string) (*Context, error) {
	runtime.LockOSThread() // rcl keeps the text of an error with the thread.
	defer runtime.UnlockOSThread()
	C.mallopt(C.M_ARENA_MAX, 2) // Each of the middleware's many threads would keep freed memory to itself.
	parsed, _, err := rclgo.ParseArgs(append([]string{"--ros-args"}, args...))
	if err != nil {
		return nil, brief(err)
	}
	context, err := rclgo.NewContextWithOpts(parsed, nil)
	return &Context{context}, brief(err)
}

// Close leaves the graph. Every node must be closed first.
func (c *Context) Close() error { return brief(c.context.Close()) }

// handle returns the C object in a private field of one of rclgo's structs. go.mod pins their layout.
func handle[T any](owner any, path ...string) *T {
	pointer := reflect.ValueOf(owner)
	for _, field := range path {
		pointer = pointer.Elem().FieldByName(field)
	}
	return (*T)(pointer.UnsafePointer())
}

// brief cuts the type, the source line and the stack trace from one of rclgo's errors.
func brief(err error) error {
	if err == nil {
		return nil
	}
	text, _, _ := strings.Cut(err.Error(), "\n")
	text, _, _ = strings.Cut(text, ", at /")
	if _, rest, found := strings.Cut(text, "] "); found {
		text = rest
	}
	C.rcutils_reset_error()
	return errors.New(strings.TrimSpace(text))
}

func check(code C.int, doing string) error {
	if code == C.RCL_RET_OK {
		return nil
	}
	C.rcutils_reset_error()
	return fmt.Errorf("ROS failed to %s (code %d)", doing, code)
}

// buffer is serialised data in C's memory, which grows as rmw needs.
type buffer struct{ c C.rmw_serialized_message_t }

func newBuffer(data []byte) *buffer {
	return &buffer{C.rmw_serialized_message_t{
		buffer: (*C.uint8_t)(C.CBytes(data)), buffer_length: C.size_t(len(data)), buffer_capacity: C.size_t(len(data)),
		allocator: C.rcutils_get_default_allocator(),
	}}
}

func (b *buffer) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(b.c.buffer)), b.c.buffer_length)
}

func (b *buffer) free() { C.free(unsafe.Pointer(b.c.buffer)) }
