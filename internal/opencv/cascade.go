package opencv

// #include "opencv.h"
import "C"

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"unsafe"

	"cogvis/internal/raster"
)

// Cascade is one of OpenCV's sliding-window classifiers. One goroutine may use it at a time.
type Cascade struct{ classifier unsafe.Pointer }

// LoadCascade reads a classifier from its XML file.
func LoadCascade(path string) (*Cascade, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	c := new(Cascade)
	if err := failure(C.cascade_open(&c.classifier, cText(path))); err != nil {
		return nil, fmt.Errorf("%s is not a cascade classifier, or it is damaged: %w", path, err)
	}
	return c, nil
}

// Detect returns the places where more than so many neighbouring windows are accepted, in a fixed
// order. The windows' sizes rise by a step that is above 1.
func (c *Cascade) Detect(grey *raster.Image, minPx, maxPx int, step float64, neighbours int) []raster.Box {
	if grey.Channels != 1 || min(grey.W, grey.H) < max(minPx, 1) || step <= 1 {
		return nil
	}
	var found C.matrix
	if failure(C.cascade_detect(&found, c.classifier, first(grey.Pix), C.int(grey.W), C.int(grey.H),
		C.int(minPx), C.int(maxPx), C.double(step), C.int(neighbours))) != nil {
		return nil
	}
	defer C.release(found)
	var boxes []raster.Box
	for r := range slices.Chunk(samplesOf[int32](found), 4) {
		boxes = append(boxes, raster.Box{X: float64(r[0]), Y: float64(r[1]), W: float64(r[2]), H: float64(r[3])})
	}
	slices.SortFunc(boxes, func(a, b raster.Box) int {
		return cmp.Or(cmp.Compare(b.W, a.W), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	return boxes
}

// Close frees the classifier.
func (c *Cascade) Close() { C.cascade_close(c.classifier) }
