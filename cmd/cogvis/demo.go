package main

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"time"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/spatial/r3"

	"cogvis/internal/memory/store"
	"cogvis/internal/msg"
	"cogvis/internal/overlay"
	"cogvis/internal/param"
	"cogvis/internal/port"
	"cogvis/internal/raster"
	"cogvis/internal/sim"
	"cogvis/nodes/loop"
	"cogvis/nodes/simulator"
)

// demoLesson is how long each object is held up.
const demoLesson = 2500 * time.Millisecond

// demoJob is one run of the command demo.
type demoJob struct {
	loopOptions
	seed int

	loop    *loop.Loop
	caption string
}

type demoRecord struct {
	Label   string  `json:"label"`
	Moved   bool    `json:"moved"`
	Found   bool    `json:"found"`
	Seconds float64 `json:"seconds"`
	// ErrorM is the distance of the reported position from the true one, and OffCentreRad that of the gaze.
	ErrorM       float64 `json:"error,omitempty"`
	OffCentreRad float64 `json:"off_centre,omitempty"`
}

func init() {
	var job demoJob
	cmd := &cobra.Command{
		Use:   "demo [--record FILE.mp4] [--serve[=HOST:PORT]]",
		Short: "Teach a simulated head three objects, and have it find them again",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return job.run(cmd.Context()) },
	}
	job.addFlags(cmd)
	cmd.Flags().IntVar(&job.seed, "seed", 1, "chooses the room")
	root.AddCommand(cmd)
}

// config returns a loop's configuration for the simulated head.
func (job *demoJob) config() (loop.Config, error) {
	overrides, err := job.overrides()
	if err != nil {
		return loop.Config{}, err
	}
	head := simulator.Params{Config: sim.Defaults()}
	head.Seed = job.seed
	if err := param.Apply(&head, overrides.For("simulator", &head)); err != nil {
		return loop.Config{}, err
	}
	world, err := head.World()
	return loop.Config{Overrides: overrides, World: world}, err
}

func (job *demoJob) run(ctx context.Context) (err error) {
	config, err := job.config()
	if err != nil {
		return err
	}
	video, err := newRecording(job.record)
	if err != nil {
		return err
	}
	if job.loop, err = job.audience.start(config); err != nil {
		return err
	}
	defer job.loop.Close()
	video.listen(job.loop, func(frame *raster.Image) *raster.Image {
		canvas := overlay.On(frame)
		canvas.Tag(0, 0, job.caption, overlay.White)
		return canvas.Image
	})
	job.loop.Rig.OnFrame = func(*sim.Frame) {
		if err := cmp.Or(ctx.Err(), video.write()); err != nil {
			job.loop.Node.Health.Fault("demo", err)
		}
	}
	play := job.play
	if job.audience.present() { // A visitor teaches in place of the script.
		play = func() error { return job.audience.host(ctx, job.loop) }
	}
	if err := cmp.Or(play(), video.close()); err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	if job.record != "" {
		fmt.Fprintln(os.Stderr, "The video is in", job.record)
	}
	return nil
}

func (job *demoJob) say(format string, args ...any) {
	job.caption = fmt.Sprintf(format, args...)
	fmt.Fprintln(os.Stderr, job.caption)
}

// play teaches three objects, two of the same colours, moves one while the head looks away, and asks for each.
func (job *demoJob) play() error {
	l, world := job.loop, job.loop.Rig.World
	var things []*sim.Thing
	for i, name := range []string{sim.Twins[0], "soup can", sim.Twins[1]} {
		job.say("\"This is the %s.\"", name)
		thing, err := l.Show(sim.Object(name), demoLesson)
		if err != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "  learned %s\n", store.CountViews(int(l.Lesson.Views)))
		world.Hand.PutDown(world.TableSpot((i + 1) % 3))
		if err := l.AwaitHand(); err != nil {
			return err
		}
		things = append(things, thing)
	}
	job.say("The head looks away, and the %s is moved.", things[1].Model.Name)
	away := sim.Around(-1.2, 2, sim.EyeHeightM).PositionM
	if err := cmp.Or(l.Run(time.Second/2), l.LookAt(away), l.FreeHead()); err != nil {
		return err
	}
	things[1].Pose = sim.Around(1.1, 1.5, 1)
	world.Add(sim.Table(0.4, 0.4, 1-things[1].Model.SizeM.Z/2), sim.Around(1.1, 1.5, 1-things[1].Model.SizeM.Z/2))
	missed := 0
	for _, i := range []int{0, 1, 2} {
		record, err := job.ask(things[i])
		if record.Moved = i == 1; err == nil {
			err = report(record, record.String())
		}
		if err != nil {
			return err
		} else if !record.Found {
			missed++
		}
	}
	if missed > 0 {
		return fmt.Errorf("%d of the %d objects were not found", missed, len(things))
	}
	return nil
}

func (job *demoJob) ask(thing *sim.Thing) (demoRecord, error) {
	l, record := job.loop, demoRecord{Label: thing.Model.Name}
	job.say("\"Where is the %s?\"", record.Label)
	start := l.Node.Now()
	result, outcome, err := loop.Do(l, msg.FindObject, msg.FindObjectGoal{Label: record.Label}, nil)
	if record.Seconds = (l.Node.Now() - start).Seconds(); err != nil || outcome != port.Succeeded {
		return record, err
	}
	record.ErrorM = r3.Norm(r3.Sub(result.Pose.Pose.Pose.Position, thing.Pose.PositionM))
	record.Found = record.ErrorM < thing.Model.SizeM.Y
	err = l.Run(time.Second)
	record.OffCentreRad = l.Rig.World.Robot.OffAxisRad(thing.Pose.PositionM)
	return record, err
}

func (r demoRecord) String() string {
	if !r.Found {
		return fmt.Sprintf("  %s: not found in %.1f s", r.Label, r.Seconds)
	}
	return fmt.Sprintf("  %s: found in %.1f s, placed within %.1f cm, centred within %.1f°", r.Label, r.Seconds, 100*r.ErrorM, r.OffCentreRad*180/math.Pi)
}
