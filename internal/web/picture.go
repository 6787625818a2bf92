package web

import (
	"math"

	"cogvis/internal/msg"
	"cogvis/internal/opencv"
	"cogvis/internal/raster"
	"cogvis/internal/turbojpeg"
)

const (
	jpegQuality = 80
	// widestPx bounds what is sent of a large camera's picture.
	widestPx    = 1280
	thumbnailPx = 160
	// nearestM is the depth with the brightest colour.
	nearestM = 0.5
)

// heat runs from black through purple and orange to pale yellow, rising in lightness all the way.
var heat = func() (ramp [256][3]uint8) {
	stops := [][3]float64{{4, 4, 16}, {72, 20, 112}, {184, 52, 96}, {248, 140, 36}, {252, 252, 180}}
	for i := range ramp {
		stop, share := math.Modf(float64(i) / 256 * float64(len(stops)-1))
		for c := range 3 {
			ramp[i][c] = uint8((1-share)*stops[int(stop)][c] + share*stops[int(stop)+1][c])
		}
	}
	return ramp
}()

// compress returns nothing for a picture that is missing or unusable.
func compress(picture *raster.Image) []byte {
	if picture == nil {
		return nil
	}
	if factor := (picture.W + widestPx - 1) / widestPx; factor > 1 {
		picture = picture.Resize(picture.Box(), picture.W/factor, max(1, picture.H/factor))
	}
	data, _ := turbojpeg.Encode(picture, jpegQuality)
	return data
}

// paint colours a depth map by nearness, or a grey map by its value. It returns nil for any other image.
func paint(image msg.Image) *raster.Image {
	var levels []uint8
	if depth, err := image.DepthM(); err == nil {
		levels = make([]uint8, len(depth.Pix))
		for i, z := range depth.Pix {
			if z > 0 {
				levels[i] = uint8(255 * math.Sqrt(min(1, nearestM/float64(z))))
			}
		}
	} else if grey, err := image.Raster(); err == nil && grey.Channels == 1 {
		levels = grey.Pix
	} else {
		return nil
	}
	out := raster.NewImage(int(image.Width), int(image.Height), 3)
	for i, level := range levels {
		copy(out.Pix[3*i:], heat[level][:])
	}
	return out
}

// Thumbnail cuts the square round an object from a stored view.
func Thumbnail(jpeg []byte, box raster.Box) (JPEG, error) {
	const margin = 1.15
	picture, err := opencv.Decode(jpeg)
	if err != nil {
		return nil, err
	}
	if box = box.Intersect(picture.Box()); box.Empty() {
		box = picture.Box()
	}
	x, y := box.Centre()
	side := margin * max(box.W, box.H)
	return turbojpeg.Encode(picture.Resize(raster.BoxAround(x, y, side, side), thumbnailPx, thumbnailPx), jpegQuality)
}
