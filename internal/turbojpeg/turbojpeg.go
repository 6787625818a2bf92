// Package turbojpeg reads and writes plain JPEG pictures. It spares the nodes OpenCV's codecs, which
// bring over a hundred libraries with them.
package turbojpeg

// #cgo pkg-config: libturbojpeg
// #include <turbojpeg.h>
import "C"

import (
	"errors"
	"fmt"
	"unsafe"

	"cogvis/internal/raster"
)

var pixelFormats = map[int]C.int{1: C.TJPF_GRAY, 3: C.TJPF_RGB}

// Encode compresses a picture, with a quality from 1 to 100.
func Encode(picture *raster.Image, quality int) ([]byte, error) {
	if err := picture.Check(); err != nil {
		return nil, err
	}
	sampling := C.int(C.TJSAMP_420)
	if picture.Channels == 1 {
		sampling = C.TJSAMP_GRAY
	}
	coder := C.tjInitCompress()
	defer C.tjDestroy(coder)
	var data *C.uchar
	var size C.ulong
	defer func() { C.tjFree(data) }()
	if C.tjCompress2(coder, (*C.uchar)(&picture.Pix[0]), C.int(picture.W), 0, C.int(picture.H), pixelFormats[picture.Channels],
		&data, &size, sampling, C.int(quality), C.TJFLAG_ACCURATEDCT) != 0 {
		return nil, errors.New(C.GoString(C.tjGetErrorStr2(coder)))
	}
	return C.GoBytes(unsafe.Pointer(data), C.int(size)), nil
}

// Decode reads a picture of a known size into 1 or 3 channels. It ignores EXIF data, and refuses CMYK.
func Decode(data []byte, w, h, channels int) (*raster.Image, error) {
	picture, coder := raster.NewImage(w, h, channels), C.tjInitDecompress()
	defer C.tjDestroy(coder)
	failed := C.tjDecompress2(coder, (*C.uchar)(&data[0]), C.ulong(len(data)), (*C.uchar)(&picture.Pix[0]),
		C.int(w), 0, C.int(h), pixelFormats[channels], C.TJFLAG_ACCURATEDCT|C.TJFLAG_LIMITSCANS) != 0
	// Many webcams pad their frames, which earns a mere warning.
	if failed && C.tjGetErrorCode(coder) != C.TJERR_WARNING {
		return nil, fmt.Errorf("the jpeg image is damaged: %s", C.GoString(C.tjGetErrorStr2(coder)))
	}
	return picture, nil
}
