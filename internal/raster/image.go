package raster

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
)

// MaxSidePx and MaxPixels bound the images that cogvis accepts.
const (
	MaxSidePx = 16384
	MaxPixels = 64 << 20
)

// Image is an 8-bit picture with rows packed tightly: grey with one channel, RGB with three.
type Image struct {
	W, H, Channels int
	Pix            []uint8
}

// NewImage returns a black image.
func NewImage(w, h, channels int) *Image {
	return &Image{W: w, H: h, Channels: channels, Pix: make([]uint8, w*h*channels)}
}

// CheckSize refuses an empty or oversized image, before anything is allocated for it.
func CheckSize(w, h int) error {
	if w <= 0 || h <= 0 {
		return fmt.Errorf("the image is empty (%d×%d)", w, h)
	}
	if w > MaxSidePx || h > MaxSidePx || w*h > MaxPixels {
		return fmt.Errorf("the image is %d×%d, and the limit is %d px a side and %d megapixels: scale it down",
			w, h, MaxSidePx, MaxPixels>>20)
	}
	return nil
}

// Check refuses an image whose samples do not fit its size, before they are handed to C.
func (m *Image) Check() error {
	if m.Channels != 1 && m.Channels != 3 || len(m.Pix) != m.W*m.H*m.Channels {
		return fmt.Errorf("%d bytes do not make a %d×%d grey or RGB image", len(m.Pix), m.W, m.H)
	}
	return CheckSize(m.W, m.H)
}

// PNG compresses the image without loss.
func (m *Image) PNG() ([]byte, error) {
	var picture image.Image = m
	if m.Channels == 1 {
		picture = &image.Gray{Pix: m.Pix, Stride: m.W, Rect: m.Bounds()}
	}
	var file bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}

// Row returns the samples of row y.
func (m *Image) Row(y int) []uint8 {
	n := m.W * m.Channels
	return m.Pix[y*n : (y+1)*n]
}

// Box returns the box that covers the whole image.
func (m *Image) Box() Box { return Box{W: float64(m.W), H: float64(m.H)} }

// Bounds returns the image's pixels as a rectangle.
func (m *Image) Bounds() image.Rectangle { return image.Rect(0, 0, m.W, m.H) }

// ColorModel is part of image.Image.
func (m *Image) ColorModel() color.Model { return color.RGBAModel }

// At is part of image.Image. It is too slow for the frame path.
func (m *Image) At(x, y int) color.Color {
	r, g, b := m.RGB(x, y)
	return color.RGBA{R: r, G: g, B: b, A: 255}
}

// RGB returns one pixel's colour, also of a grey image.
func (m *Image) RGB(x, y int) (r, g, b uint8) {
	i := (y*m.W + x) * m.Channels
	if m.Channels == 1 {
		return m.Pix[i], m.Pix[i], m.Pix[i]
	}
	return m.Pix[i], m.Pix[i+1], m.Pix[i+2]
}

// Crop copies the part of r that lies in the image.
func (m *Image) Crop(r image.Rectangle) *Image {
	r = r.Intersect(m.Bounds())
	out := NewImage(r.Dx(), r.Dy(), m.Channels)
	for y := range out.H {
		copy(out.Row(y), m.Row(r.Min.Y + y)[r.Min.X*m.Channels:])
	}
	return out
}
