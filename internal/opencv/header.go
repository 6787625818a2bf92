package opencv

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"strconv"

	// These only read headers here; OpenCV decodes faster.
	_ "image/jpeg"
	_ "image/png"

	// So do these.
	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/tiff"
	_ "golang.org/x/image/webp"

	"cogvis/internal/raster"
)

var netpbmHeader = regexp.MustCompile(`^P[1-6](?:\s|#[^\r\n]*[\r\n])+(\d+)(?:\s|#[^\r\n]*[\r\n])+(\d+)\s`)

// header is what a file says of itself.
type header struct {
	w, h int
	// opaque is set if the file surely has no alpha.
	opaque bool
	// plainJPEGChannels is 1 or 3 for a JPEG file without EXIF data or CMYK, and else 0.
	plainJPEGChannels int
}

// readHeader refuses a file that is too large or cut short, which a decoder would fill up with grey.
func readHeader(data []byte) (h header, err error) {
	if len(data) == 0 {
		return h, errors.New("the image file is empty")
	}
	if size := netpbmHeader.FindSubmatch(data); size != nil {
		h.w, _ = strconv.Atoi(string(size[1])) // An overflow gives the largest int, which is refused.
		h.h, _ = strconv.Atoi(string(size[2]))
		h.opaque = true
		return h, raster.CheckSize(h.w, h.h)
	}
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case errors.Is(err, image.ErrFormat) || format == "gif":
		return h, errors.New("it is not a PNG, JPEG, BMP, TIFF, WebP or Netpbm image")
	case err != nil:
		return h, fmt.Errorf("the %s image is damaged, or of a rare kind: %w", format, err)
	case format == "jpeg" && !jpegEnds(data):
		return h, errors.New("the jpeg image is cut short")
	}
	h = header{w: config.Width, h: config.Height, opaque: format == "jpeg" || format == "bmp"} // A BMP's fourth byte is mostly padding.
	switch config.ColorModel {
	case color.GrayModel, color.Gray16Model, color.RGBAModel, color.RGBA64Model:
		h.opaque = h.opaque || format == "png" && !bytes.Contains(data, []byte("\x00\x06tRNS")) // That chunk names one colour as clear.
	}
	if format == "jpeg" && !bytes.Contains(data, []byte("Exif\x00\x00")) {
		h.plainJPEGChannels = map[color.Model]int{color.GrayModel: 1, color.YCbCrModel: 3}[config.ColorModel]
	}
	return h, raster.CheckSize(h.w, h.h)
}

// jpegEnds reports whether an end marker follows the first scan. A thumbnail's does not count.
func jpegEnds(data []byte) bool {
	const marker, startOfScan, endOfImage = 0xff, 0xda, 0xd9
	for at := 2; at+4 <= len(data); {
		switch {
		case data[at] != marker || data[at+1] == marker:
			at++
		case data[at+1] == startOfScan:
			return bytes.Contains(data[at:], []byte{marker, endOfImage})
		default:
			at += 2 + int(binary.BigEndian.Uint16(data[at+2:]))
		}
	}
	return false
}
