package opencv

// #include "opencv.h"
import "C"

import (
	"fmt"

	"cogvis/internal/raster"
)

// Layout is a way to store colour in 8-bit samples.
type Layout struct {
	// Channels is the number of samples a pixel in one row.
	Channels int
	// HalfRows is the number of stored rows for every two of the image: 3 where a plane of chroma follows.
	HalfRows     int
	code         C.layout
	evenW, evenH bool
}

// The layouts.
var (
	BGR       = Layout{Channels: 3, HalfRows: 2, code: C.BGR}
	BGRA      = Layout{Channels: 4, HalfRows: 2, code: C.BGRA}
	RGBA      = Layout{Channels: 4, HalfRows: 2, code: C.RGBA}
	UYVY      = Layout{Channels: 2, HalfRows: 2, code: C.UYVY, evenW: true}
	YUYV      = Layout{Channels: 2, HalfRows: 2, code: C.YUYV, evenW: true}
	NV12      = Layout{Channels: 1, HalfRows: 3, code: C.NV12, evenW: true, evenH: true}
	NV21      = Layout{Channels: 1, HalfRows: 3, code: C.NV21, evenW: true, evenH: true}
	BayerRGGB = Layout{Channels: 1, HalfRows: 2, code: C.RGGB}
	BayerBGGR = Layout{Channels: 1, HalfRows: 2, code: C.BGGR}
	BayerGBRG = Layout{Channels: 1, HalfRows: 2, code: C.GBRG}
	BayerGRBG = Layout{Channels: 1, HalfRows: 2, code: C.GRBG}
)

// ToRGB converts an image whose rows are packed tightly.
func (l Layout) ToRGB(samples []uint8, w, h int) (*raster.Image, error) {
	if err := raster.CheckSize(w, h); err != nil {
		return nil, err
	}
	rows := h * l.HalfRows / 2
	if l.evenW && w%2 == 1 || l.evenH && h%2 == 1 || len(samples) != rows*w*l.Channels {
		return nil, fmt.Errorf("the encoding cannot hold %d×%d pixels in %d bytes", w, h, len(samples))
	}
	out := raster.NewImage(w, h, 3)
	return out, failure(C.to_rgb(first(out.Pix), C.int(w), C.int(h), first(samples), C.int(rows), C.int(l.Channels), l.code))
}
