package opencv

// #include "opencv.h"
import "C"

import (
	"errors"
	"io"
	"path/filepath"
	"time"
	"unsafe"

	"cogvis/internal/raster"
)

// Capture reads a video or a camera.
type Capture struct{ video unsafe.Pointer }

// OpenVideo opens a video file.
func OpenVideo(path string) (*Capture, error) {
	path, err := filepath.Abs(path) // FFmpeg would take a relative name with a colon for a URL.
	if err != nil {
		return nil, err
	}
	return openCapture(path, false, 0, 0, "the video is damaged, or FFmpeg lacks its codec")
}

// OpenCamera opens a Video4Linux device. A size of zero leaves the camera's own.
func OpenCamera(device string, w, h int) (*Capture, error) {
	return openCapture(device, true, w, h, "the camera does not open: is it in use, and are you in the group video?")
}

func openCapture(name string, camera bool, w, h int, unopened string) (*Capture, error) {
	c := new(Capture)
	if err := failure(C.capture_open(&c.video, cText(name), C.bool(camera), C.int(w), C.int(h))); err != nil {
		return nil, err
	}
	if c.video == nil {
		return nil, errors.New(unopened)
	}
	state := C.capture_tell(c.video)
	if err := raster.CheckSize(int(state.w), int(state.h)); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Read returns the next frame and its time, which some containers leave at zero. At the end it returns io.EOF.
func (c *Capture) Read() (*raster.Image, time.Duration, error) {
	var frame C.matrix
	var positionMs C.double
	if err := failure(C.capture_read(&frame, &positionMs, c.video)); err != nil {
		return nil, 0, err
	}
	defer C.release(frame)
	if frame.samples == nil {
		return nil, 0, io.EOF
	}
	picture, err := pictureOf(frame)
	return picture, time.Duration(float64(positionMs) * float64(time.Millisecond)), err
}

// RateHz returns the frame rate that the file or the driver states, or zero.
func (c *Capture) RateHz() float64 { return float64(C.capture_tell(c.video).rate_hz) }

// Close releases the file or the device.
func (c *Capture) Close() {
	C.capture_close(c.video)
	c.video = nil
}
