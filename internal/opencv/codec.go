package opencv

// #include "opencv.h"
import "C"

import (
	"errors"
	"fmt"
	"math/bits"
	"os"
	"slices"

	"cogvis/internal/raster"
	"cogvis/internal/turbojpeg"
)

// Decode reads a picture in any common format as 8-bit grey or RGB, turned as its EXIF data says.
func Decode(data []byte) (*raster.Image, error) {
	h, err := readHeader(data)
	if err != nil {
		return nil, err
	}
	if h.plainJPEGChannels > 0 {
		return turbojpeg.Decode(data, h.w, h.h, h.plainJPEGChannels)
	}
	m, err := decode(data, h.opaque)
	if err != nil {
		return nil, err
	}
	defer C.release(m)
	return pictureOf(m)
}

// Decode16 reads a grey 16-bit PNG without scaling its values.
func Decode16(data []byte) (*raster.Plane[uint16], error) {
	if _, err := readHeader(data); err != nil {
		return nil, err
	}
	m, err := decode(data, false)
	if err != nil {
		return nil, err
	}
	defer C.release(m)
	if m.channels != 1 || m.sample_bytes != 2 {
		return nil, errors.New("the image is not grey with 16 bits")
	}
	return &raster.Plane[uint16]{W: int(m.w), H: int(m.h), Pix: slices.Clone(samplesOf[uint16](m))}, nil
}

// decode must follow readHeader.
func decode(data []byte, opaque bool) (m C.matrix, err error) {
	if err = failure(C.decode(&m, first(data), C.int(len(data)), C.bool(opaque))); err == nil && m.samples == nil {
		err = errors.New("the image is damaged")
	}
	return m, err
}

// FullScale guesses white from the brightest 16-bit sample: many cameras fill only the low 10, 12 or 14 bits.
func FullScale(brightest uint16) int {
	used := max(10, bits.Len16(brightest))
	return 1<<(used+used%2) - 1
}

// ReadImage decodes a file.
func ReadImage(path string) (*raster.Image, error) {
	const largestFileBytes = 9 * raster.MaxPixels // Uncompressed 16-bit RGBA, and its header.
	if info, err := os.Stat(path); err == nil && info.Size() > largestFileBytes {
		return nil, fmt.Errorf("%s: the file has %d MB, and the limit for an image is %d", path, info.Size()>>20, largestFileBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture, nil
}
