// Package simulator is the node that stands in for a robot: it publishes a simulated head's images,
// joint states, transforms and description, and obeys the commands for its neck.
package simulator

import (
	"time"

	"cogvis/internal/camera"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/sim"
	"cogvis/internal/tf"
)

// Tick is the period of the servos and of the joint states.
const Tick = 10 * time.Millisecond

// Params are the node's parameters.
type Params struct {
	sim.Config
	Scene string `param:"scene" default:"" fixed:"true" doc:"A scene file with objects, photographs and a script. Without one the table is empty."`
}

// World makes the world that the parameters describe.
func (p *Params) World() (*sim.World, error) {
	world := sim.New(p.Config)
	if p.Scene == "" {
		return world, nil
	}
	return world, world.Load(p.Scene)
}

// Node is the simulator.
var Node = port.Define("simulator", func(n *port.Node, p *Params) error {
	world, err := p.World()
	if err != nil {
		return err
	}
	Attach(n, world)
	n.OnParams(func() { world.Config = p.Config })
	return nil
})

// Simulator connects a world to a node's ports. Its fields may be changed on the node's goroutine.
type Simulator struct {
	World *sim.World
	// Frame is the last one published, with its ground truth.
	Frame *sim.Frame
	// TrueDepth publishes the rectified image and the true depth, in place of the cameras and stereo.
	TrueDepth bool
	// NoImages, NoJoints and NoTF silence those outputs.
	NoImages, NoJoints, NoTF bool

	node                *port.Node
	cameras             cameras
	joints              *port.Publisher[msg.JointState]
	moving, static      *port.Publisher[msg.TFMessage]
	stage               *port.Publisher[msg.Stage]
	lastTick, nextFrame time.Duration
	shown               string
	baselineM           float64
	inTransit           []exposure
}

// exposure is a frame on its way from the cameras.
type exposure struct {
	frame *sim.Frame
	stamp time.Duration
}

// Attach runs a world on a node, by the node's clock.
func Attach(n *port.Node, world *sim.World) *Simulator {
	s := &Simulator{
		World: world, node: n, lastTick: n.Now(), cameras: openCameras(n),
		joints: port.Publish(n, msg.JointStates), stage: port.Publish(n, msg.Stages),
		moving: port.Publish(n, msg.TF), static: port.Publish(n, msg.TFStatic),
	}
	port.Publish(n, msg.RobotDescription).Send(msg.String{Data: world.Robot.URDF()})
	s.stage.Send(msg.Stage{Objects: world.Objects()})
	port.Subscribe(n, msg.HeadCommands, func(m msg.Float64MultiArray) {
		if len(m.Data) == 2 {
			world.Robot.Command(camera.Angles{Pan: m.Data[0], Tilt: m.Data[1]})
		}
	})
	port.Serve(n, msg.Present, func(q msg.PresentRequest, reply func(msg.PresentResponse)) {
		if err := world.Show(q.Object); err != nil {
			reply(msg.PresentResponse{Message: err.Error()})
			return
		}
		reply(msg.PresentResponse{Success: true})
	})
	n.Every(Tick, s.tick)
	return s
}

func (s *Simulator) tick() {
	// The world does not follow a jump of the clock.
	const maxStep = time.Second
	now, w := s.node.Now(), s.World
	w.Step(min(max(now-s.lastTick, 0), maxStep))
	s.lastTick = now
	s.sendRobot(now)
	if shown := w.Shown(); shown != s.shown {
		s.shown = shown
		s.stage.Send(msg.Stage{Objects: w.Objects(), Held: shown})
	}
	if w.Now() >= s.nextFrame && !s.NoImages {
		period := sim.Seconds(1 / w.Config.RateHz)
		s.nextFrame = w.Now() - (w.Now()-s.nextFrame)%period + period
		render := w.Render
		if s.TrueDepth {
			render = w.RenderLeft
		}
		s.inTransit = append(s.inTransit, exposure{render(), now})
	}
	for len(s.inTransit) > 0 && w.Now() >= s.inTransit[0].frame.Stamp+sim.Seconds(w.Config.DelayS) {
		s.Frame = s.inTransit[0].frame
		s.cameras.send(s.Frame, s.inTransit[0].stamp, w.Config.BaselineM)
		s.inTransit = s.inTransit[1:]
	}
}

// sendRobot publishes what a real robot knows of itself, so the angles are the encoders'.
func (s *Simulator) sendRobot(now time.Duration) {
	robot := &s.World.Robot
	angles := robot.Encoders()
	if !s.NoJoints {
		s.joints.Send(msg.JointState{
			Header: msg.Header{Stamp: now}, Name: []string{sim.PanJoint, sim.TiltJoint}, Position: []float64{angles.Pan, angles.Tilt},
		})
	}
	if s.NoTF {
		return
	}
	if baselineM := s.World.Config.BaselineM; baselineM != s.baselineM {
		s.baselineM = baselineM
		s.static.Send(msg.TFMessage{Transforms: []msg.TransformStamped{
			tf.Stamped(now, sim.HeadFrame, sim.LeftFrame, camera.Optical()),
			tf.Stamped(now, sim.HeadFrame, sim.RightFrame, sim.At(0, -baselineM, 0).Compose(camera.Optical())),
		}})
	}
	links := []msg.TransformStamped{
		tf.Stamped(now, sim.WorldFrame, sim.BaseFrame, robot.Base),
		tf.Stamped(now, sim.BaseFrame, sim.PanFrame, sim.At(0, 0, sim.EyeHeightM).Compose(camera.Angles{Pan: angles.Pan}.Head())),
		tf.Stamped(now, sim.PanFrame, sim.HeadFrame, camera.Angles{Tilt: angles.Tilt}.Head()),
	}
	if !robot.Arm.Hidden {
		links = append(links, tf.Stamped(now, sim.BaseFrame, sim.ArmFrame, robot.Base.Inverse().Compose(robot.Arm.Pose)))
	}
	s.moving.Send(msg.TFMessage{Transforms: links})
}
