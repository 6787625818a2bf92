package main

import (
	"math"
	"os"

	"cogvis/internal/raster"
	"cogvis/internal/where/stereo"
)

// writePairPicture puts the left image, the right one and the disparity side by side. Lines across
// the first two help the eye to compare rows; near is yellow, far blue and unknown black.
func writePairPicture(path string, cameras *stereo.Cameras, disparity *stereo.Disparity, rangePx int) error {
	const lineEveryPx = 32
	w, h := cameras.Left.W, cameras.Left.H
	out := raster.NewImage(3*w, h, 3)
	for y := range h {
		for x := range w {
			for side, image := range cameras.Rectified {
				grey := image.At(x, y)
				colour := []uint8{grey, grey, grey}
				if y%lineEveryPx == lineEveryPx/2 {
					colour[1] = 255
					colour[0], colour[2] = grey/2, grey/2
				}
				copy(out.Row(y)[3*(side*w+x):], colour)
			}
			if px, known := disparity.At(x/disparity.CellPx, y/disparity.CellPx); known {
				near := uint8(255 * math.Sqrt(min(float64(px)/float64(max(rangePx, 1)), 1)))
				copy(out.Row(y)[3*(2*w+x):], []uint8{near, near, 255 - near})
			}
		}
	}
	data, err := out.PNG()
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
