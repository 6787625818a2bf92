// Package opencv is the only package that calls OpenCV: for files, videos, cameras' encodings and the face cascades.
package opencv

// pkg-config names every module of OpenCV, of which the linker is to keep only those that are called.

// #cgo pkg-config: opencv4
// #cgo CXXFLAGS: -std=c++23 -Wno-deprecated-enum-enum-conversion
// #cgo LDFLAGS: -Wl,--as-needed -ldl
// #include <stdlib.h>
// #include "opencv.h"
import "C"

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"cogvis/internal/raster"
)

// OpenCV's own workers would ignore the cap on threads, and spin after every small conversion.
func init() { C.use_calling_thread() }

func failure(text *C.char) error {
	if text == nil {
		return nil
	}
	defer C.free(unsafe.Pointer(text))
	return errors.New(C.GoString(text))
}

// cText is a string as C wants it, in Go's memory.
func cText(text string) *C.char { return (*C.char)(unsafe.Pointer(&append([]byte(text), 0)[0])) }

func first(samples []uint8) *C.uint8_t { return (*C.uint8_t)(unsafe.SliceData(samples)) }

// samplesOf returns a matrix's samples, which last until it is released.
func samplesOf[T uint8 | uint16 | int32](m C.matrix) []T {
	return unsafe.Slice((*T)(m.samples), int(m.w)*int(m.h)*int(m.channels))
}

// backdrop is the grey behind transparent pixels, whose own colour is arbitrary.
const backdrop = 128

// pictureOf copies a matrix into an 8-bit grey or RGB image.
func pictureOf(m C.matrix) (*raster.Image, error) {
	out := &raster.Image{W: int(m.w), H: int(m.h), Channels: int(m.channels)}
	if err := raster.CheckSize(out.W, out.H); err != nil {
		return nil, err
	}
	switch m.sample_bytes {
	case 1:
		out.Pix = slices.Clone(samplesOf[uint8](m))
	case 2:
		out.Pix = narrowed(samplesOf[uint16](m))
	default:
		return nil, fmt.Errorf("the image has %d bits a sample, where 8 or 16 were expected", 8*m.sample_bytes)
	}
	if out.Channels == 4 {
		out = flattened(out)
	}
	return out, out.Check()
}

func narrowed(samples []uint16) []uint8 {
	out, white := make([]uint8, len(samples)), FullScale(slices.Max(samples))
	for i, sample := range samples {
		out[i] = uint8((int(sample)*255 + white/2) / white)
	}
	return out
}

func flattened(rgba *raster.Image) *raster.Image {
	out := raster.NewImage(rgba.W, rgba.H, 3)
	for i := range out.W * out.H {
		alpha := int(rgba.Pix[4*i+3])
		for c := range 3 {
			out.Pix[3*i+c] = uint8((int(rgba.Pix[4*i+c])*alpha + backdrop*(255-alpha) + 127) / 255)
		}
	}
	return out
}
