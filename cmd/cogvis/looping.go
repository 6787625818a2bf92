package main

import (
	"time"

	"github.com/spf13/cobra"

	"cogvis/internal/msg"
	"cogvis/internal/opencv"
	"cogvis/internal/param"
	"cogvis/internal/port"
	"cogvis/internal/raster"
	"cogvis/nodes/loop"
)

// loopOptions is the flags of the commands that run the whole loop.
type loopOptions struct {
	memory, record string
	params         []string
	audience       audience
}

func (o *loopOptions) addFlags(cmd *cobra.Command) {
	o.audience.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&o.memory, "memory", "", "the memory folder (default: nothing is kept)")
	flags.StringVar(&o.record, "record", "", "write an annotated video to this .mp4 file")
	flags.StringArrayVar(&o.params, "params", nil, "a ROS parameter file; of several, the last counts")
}

// overrides returns the parameters that the flags give.
func (o *loopOptions) overrides() (overrides param.Overrides, err error) {
	for _, path := range o.params {
		fromFile, err := param.ReadFile(path)
		if err != nil {
			return nil, err
		}
		overrides = append(overrides, fromFile...)
	}
	// A robot's parameter file names the robot's memory, which a trial must not change unasked.
	return append(overrides, loop.Set("memory_dir", o.memory)), nil
}

// recording collects the annotated frames of a loop, to be written outside the timed work. Nil records nothing.
type recording struct {
	video   *opencv.Recorder
	waiting []*raster.Image
	frames  int
	last    time.Duration
}

// rateFrame is the frame whose interval gives the rate, as the first ones often come unevenly. Those before wait for it.
const rateFrame = 4

func newRecording(path string) (*recording, error) {
	if path == "" {
		return nil, nil
	}
	const usualRateHz = 30
	video, err := opencv.NewRecorder(path, usualRateHz)
	return &recording{video: video}, err
}

// listen starts collecting. caption, if not nil, adds to each frame.
func (r *recording) listen(l *loop.Loop, caption func(*raster.Image) *raster.Image) {
	if r == nil {
		return
	}
	port.Subscribe(l.Node, msg.Annotated, func(image msg.Image) {
		frame, err := image.Raster()
		if err != nil {
			return
		}
		if caption != nil {
			frame = caption(frame)
		}
		if r.frames++; r.frames > 1 && r.frames <= rateFrame {
			r.video.SetRate(1 / (image.Header.Stamp - r.last).Seconds())
		}
		r.waiting, r.last = append(r.waiting, frame), image.Header.Stamp
	})
}

// write writes what has been collected.
func (r *recording) write() error {
	if r == nil || r.frames < rateFrame {
		return nil
	}
	return r.flush()
}

func (r *recording) flush() (err error) {
	for _, frame := range r.waiting {
		if err == nil {
			err = r.video.Write(frame)
		}
	}
	r.waiting = nil
	return err
}

func (r *recording) close() error {
	if r == nil {
		return nil
	}
	defer r.video.Close()
	return r.flush()
}
