package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/spatial/r2"

	"cogvis/internal/raster"
	"cogvis/internal/source"
	"cogvis/internal/where/segment"
)

// segmentJob is one run of the command segment.
type segmentJob struct {
	box, point numbersFlag
	request    segment.Request
	out        string

	follower segment.Follower
	started  bool
	earlier  *raster.Image
}

type segmentRecord struct {
	frameInfo
	File    string  `json:"file"`
	Quality float64 `json:"quality"`
	// Without an object there is a failure, and neither box nor weights.
	Box     *raster.Box        `json:"box"`
	Weights map[string]float64 `json:"weights,omitempty"`
	Failure string             `json:"failure,omitempty"`
}

func init() {
	job := segmentJob{box: boxFlag(), point: numbersFlag{form: "X,Y"}}
	cmd := &cobra.Command{
		Use:   "segment --box X,Y,W,H --out DIR SOURCE",
		Short: "Cut the object in a box from its background, and follow it through a video",
		Long: "Writes 000000.png and so on: 255 for the object, 0 elsewhere.\n" +
			"A frame in which no object is found gets an empty mask, a quality of 0 and the reason.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, sources []string) error { return job.run(cmd.Context(), sources) },
	}
	cmd.Flags().Var(&job.box, "box", "a box closely round the object in the first frame")
	cmd.Flags().Var(&job.point, "point", "a point on the object, in place of a box")
	cmd.Flags().StringSliceVar(&job.request.Cues, "cues", nil, "use only these of colour, texture and motion")
	cmd.Flags().Float64SliceVar(&job.request.Weights, "weights", nil, "a fixed weight for each of --cues")
	cmd.Flags().StringVar(&job.out, "out", "", "the folder to write to")
	cmd.MarkFlagsOneRequired("box", "point")
	cmd.MarkFlagsMutuallyExclusive("box", "point")
	_ = cmd.MarkFlagRequired("out")
	root.AddCommand(cmd)
}

func (job *segmentJob) run(ctx context.Context, sources []string) error {
	if job.request.Box = job.box.box(); job.point.values != nil {
		job.request.Box = job.point.box()
	} else if job.request.Box.Empty() {
		return fmt.Errorf("the box %v is empty: give it a width and a height, or use --point", job.request.Box)
	}
	// The heap is small, so the collector would otherwise run in the middle of the first frame.
	debug.SetGCPercent(400)
	if err := checkApart(job.out, sources); err != nil {
		return err
	}
	return eachFrame(ctx, sources, func(frame source.Frame, info frameInfo) (err error) {
		record := segmentRecord{frameInfo: info, File: filepath.Join(job.out, fmt.Sprintf("%06d.png", info.Frame))}
		var result segment.Result
		record.timed(func() { result, err = job.next(frame.Image) })
		text := fmt.Sprintf("%s: quality %.2f, %.1f ms", record.File, result.Quality, record.Ms)
		if failure, failed := errors.AsType[segment.Failure](err); failed {
			record.Failure, text = failure.Error(), record.File+": no object: "+failure.Error()
		} else if err != nil {
			return fmt.Errorf("%s: %w", frame.File, err)
		} else {
			record.Quality, record.Box, record.Weights = result.Quality, &result.Box, weightsByCue(segment.CueNames, result.Weights[:])
		}
		if info.Frame == 0 && job.request.Box.Intersect(frame.Image.Box()) == frame.Image.Box() {
			fmt.Fprintln(os.Stderr, "the box covers the whole image, so only the image's rim shows what the background is")
		}
		if err := writeMask(record.File, frame.Image, result); err != nil {
			return err
		}
		return report(record, text)
	})
}

// checkApart refuses to write masks among the images, whose names they could take.
func checkApart(out string, sources []string) error {
	if folder, err := os.Stat(out); err == nil {
		for _, name := range sources {
			for _, path := range []string{name, filepath.Dir(name)} {
				if info, err := os.Stat(path); err == nil && os.SameFile(folder, info) && (path == name || filepath.Base(name) == "000000.png") {
					return fmt.Errorf("the masks could overwrite %s: choose another --out", name)
				}
			}
		}
	}
	return nil
}

// next tries the request until it yields an object, and then follows that.
func (job *segmentJob) next(image *raster.Image) (segment.Result, error) {
	f := segment.Frame{Image: image, Earlier: job.earlier}
	if job.earlier = image; job.started {
		return job.follower.Next(f, r2.Vec{})
	}
	result, err := job.follower.Start(f, job.request)
	job.started = err == nil
	return result, err
}

func writeMask(path string, image *raster.Image, result segment.Result) error {
	whole := raster.NewImage(image.W, image.H, 1)
	for y := range int(result.Box.H) {
		copy(whole.Row(int(result.Box.Y) + y)[int(result.Box.X):], result.Mask.Row(y))
	}
	data, err := whole.PNG()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
