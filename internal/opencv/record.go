package opencv

// #include "opencv.h"
import "C"

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"unsafe"

	"cogvis/internal/raster"
)

// codecs are those that every build of OpenCV with FFmpeg can write.
var codecs = map[string]string{".mp4": "mp4v", ".mov": "mp4v", ".mkv": "mp4v", ".avi": "MJPG"}

// Recorder writes colour frames of one size to a video file.
type Recorder struct {
	path, codec string
	rateHz      float64
	video       unsafe.Pointer
	size        image.Rectangle
}

// NewRecorder checks that a video can be written. The file is made with the first frame.
func NewRecorder(path string, rateHz float64) (*Recorder, error) {
	codec, known := codecs[strings.ToLower(filepath.Ext(path))]
	if !known {
		return nil, fmt.Errorf("cannot record %s: its name must end in .mp4, .mov, .mkv or .avi", path)
	}
	path, err := filepath.Abs(path) // FFmpeg would take a relative name with a colon for a URL.
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	return &Recorder{path: path, codec: codec, rateHz: rateHz}, nil
}

// SetRate changes the frame rate, if no frame has been written yet.
func (r *Recorder) SetRate(rateHz float64) { r.rateHz = min(max(rateHz, 1), 240) }

// Write appends a frame.
func (r *Recorder) Write(frame *raster.Image) error {
	if r.video == nil {
		if err := r.open(frame); err != nil {
			return err
		}
	}
	if frame.Bounds() != r.size || frame.Channels != 3 {
		return fmt.Errorf("cannot record a %d×%d frame in a %d×%d colour video", frame.W, frame.H, r.size.Dx(), r.size.Dy())
	}
	if err := frame.Check(); err != nil {
		return err
	}
	return failure(C.writer_write(r.video, first(frame.Pix), C.int(frame.W), C.int(frame.H)))
}

func (r *Recorder) open(frame *raster.Image) error {
	if err := os.WriteFile(r.path, nil, 0o666); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	if err := failure(C.writer_open(&r.video, cText(r.path), cText(r.codec), C.double(r.rateHz), C.int(frame.W), C.int(frame.H))); err != nil {
		return fmt.Errorf("cannot record %s: %w", r.path, err)
	}
	r.size = frame.Bounds()
	return nil
}

// Close finishes the file.
func (r *Recorder) Close() {
	C.writer_close(r.video)
	r.video = nil
}
