package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gonum.org/v1/gonum/spatial/r3"

	"cogvis/bench/trial"
	"cogvis/internal/camera"
	"cogvis/internal/msg"
	"cogvis/internal/parallel"
	"cogvis/internal/sim"
	"cogvis/internal/turbojpeg"
	"cogvis/nodes/loop"
)

// scenario is one of the live ones of Wersing et al. 2008, section 4.2.
type scenario struct {
	name   string
	farM   float64
	round  bool
	lesson time.Duration
}

const (
	nearM = 0.4
	// A single pose varies by swingRad to each side, about all axes.
	swingRad  = 15 * math.Pi / 180
	testShots = 30
)

var scenarios = []scenario{
	{"single-pose", 0.8, false, 4 * time.Second},
	{"multi-pose", 0.8, true, 12 * time.Second},
	{"single-pose-depth", 1.2, false, 4 * time.Second},
}

// film takes the scene files teach.yaml and test.yaml of the folder. For each scenario it writes the memory
// that stereo teaches in the one, and pictures of the other with their true boxes.
func film() []trial.Row {
	var onObject trial.Tally
	parallel.For(len(scenarios), func(i int) {
		s := scenarios[i]
		s.teach(filepath.Join(*folder, s.name, "memory"), &onObject)
		s.shoot(filepath.Join(*folder, s.name))
	})
	return []trial.Row{{Measure: "focus on the object while it is taught, % of frames", Value: onObject.Percent()}}
}

// studio returns the paper's camera in the room of a scene file, and that file's objects.
func studio(scene string, seed int) (world *sim.World, models []*sim.Model) {
	head := fullSize(seed)
	head.Width, head.Height, head.RateHz, head.Noise, head.BlurPx = 600, 450, 10, 2, 0.5
	world = sim.New(head)
	world.Hand.Stubborn, world.Hand.TurnRadS = true, 0
	trial.Check(world.Load(filepath.Join(*folder, scene)))
	for _, name := range world.Objects() {
		if thing := world.Find(name); thing != nil {
			thing.Hidden, models = true, append(models, thing.Model)
		}
	}
	return world, models
}

// hold poses the object in the hand. Its five shares, each from -1 to 1, are distance, height, and three turns.
func (s scenario) hold(world *sim.World, model *sim.Model, sideRad float64, shares [5]float64) {
	// Distances are to the front, as stereo measures them.
	distanceM := nearM + (s.farM-nearM)*(shares[0]+1)/2 + model.SizeM.X/2
	world.Hand.SpotM = sim.Around(sideRad, distanceM, sim.EyeHeightM+0.15*distanceM*shares[1]).PositionM
	pitchRad, yawRad := swingRad*shares[3], swingRad*shares[4]
	if s.round {
		pitchRad, yawRad = math.Asin(shares[3]), math.Pi*shares[4]
	}
	none := r3.Vec{}
	model.Parts[0].Pose = camera.PoseRPY(none, swingRad*shares[2], 0, 0).Compose(camera.PoseRPY(none, 0, pitchRad, 0)).Compose(sim.Turned(none, yawRad))
}

func (s scenario) teach(memory string, onObject *trial.Tally) {
	world, models := studio("teach.yaml", 1)
	l := pupil(world, memory)
	defer l.Close()
	for _, model := range models {
		pose := func(share float64) {
			wave := func(cycles float64) float64 { return math.Sin(2 * math.Pi * cycles * share) }
			shares := [5]float64{0.9 * wave(1), wave(1.5), wave(2.5), wave(2), wave(3)}
			if s.round { // A spiral over the viewing sphere, from upright to each pole.
				const turns = 4
				shares[3], shares[4] = 0.95*math.Asin(wave(1))*2/math.Pi, 2*turns*share
			}
			s.hold(world, model, 0.2*wave(0.5), shares)
		}
		pose(0)
		thing := trial.Must(l.Show(model, 0))
		for start := world.Now(); world.Now()-start < s.lesson; {
			pose((world.Now() - start).Seconds() / s.lesson.Seconds())
			onObject.Add(goOnTeaching(l, thing), "%s: the focus is off %s at %v", s.name, model.Name, world.Now()-start)
		}
		trial.Must(loop.Call(l, msg.EndLesson, msg.TriggerRequest{}))
	}
}

func (s scenario) shoot(dir string) {
	world, models := studio("test.yaml", 2)
	random := rand.New(rand.NewPCG(2, 8))
	share := func() float64 { return 2*random.Float64() - 1 }
	trial.Check(os.MkdirAll(filepath.Join(dir, "test"), 0o700))
	rows := [][]string{{"file", "label", "x", "y", "w", "h"}}
	for _, model := range slices.Repeat(models, testShots) {
		sideRad := 1.2 * share()
		s.hold(world, model, sideRad, [5]float64{share(), share(), share(), share(), share()})
		thing := world.Hand.Swap(model)
		for world.Step(time.Second); world.Hand.Busy(); {
			world.Step(time.Second)
		}
		world.Config.Light = 1 + 0.2*share()
		world.Robot.Place(camera.Angles{Pan: sideRad + 0.2*share(), Tilt: 0.1*share() - math.Atan2(world.Hand.SpotM.Z-sim.EyeHeightM, math.Hypot(world.Hand.SpotM.X, world.Hand.SpotM.Y))})
		frame, file := world.RenderLeft(), fmt.Sprintf("test/%05d.jpg", len(rows))
		trial.Check(os.WriteFile(filepath.Join(dir, file), trial.Must(turbojpeg.Encode(frame.Left, 95)), 0o600))
		b := frame.Box(thing)
		rows = append(rows, []string{file, model.Name, fmt.Sprint(b.X), fmt.Sprint(b.Y), fmt.Sprint(b.W), fmt.Sprint(b.H)})
	}
	list := trial.Must(os.Create(filepath.Join(dir, "test.csv")))
	defer list.Close()
	trial.Check(csv.NewWriter(list).WriteAll(rows))
}
