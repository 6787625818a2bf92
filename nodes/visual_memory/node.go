// Package visualmemory is the node that remembers the scene, directs the other processes by its tasks,
// and answers planners.
package visualmemory

import (
	"time"

	"cogvis/internal/memory/scene"
	"cogvis/internal/memory/task"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/tf"
)

// Node is visual_memory.
var Node = port.Define("visual_memory", configure)

// Params are the node's parameters.
type Params struct {
	tf.Params
	Scene           scene.Config
	DefaultTimeoutS float64  `param:"default_timeout" default:"30" min:"0.1" max:"3600" unit:"s" doc:"The time-out of a goal that gives none."`
	RevisitAfterS   float64  `param:"revisit_after" default:"30" min:"0" max:"86400" unit:"s" doc:"The age from which an idle head looks at an item again; 0 for never."`
	IdleAnchors     int      `param:"idle_anchors" default:"2" min:"0" max:"5" doc:"Items that are tracked though no task asks for them. More follow more of what is moved, and cost processor time."`
	SelfTeach       bool     `param:"self_teach" default:"true" doc:"Learn new views of a known object while it is tracked beyond doubt."`
	LastingFrames   []string `param:"lasting_frames" default:"[map]" fixed:"true" doc:"The values of fixed_frame in which the scene outlives a restart."`
}

// The periods of what does not follow the frames.
const (
	controlPeriod = 100 * time.Millisecond
	scenePeriod   = 200 * time.Millisecond
	upkeepPeriod  = time.Second
)

type memory struct {
	node   *port.Node
	params *Params
	scene  *scene.Scene
	agenda task.Agenda
	world  task.World

	senses      senses
	anchors     anchors
	selfTeacher selfTeacher
	director    director
	load        load
	archive     archive
	outputs     outputs
	listObjects *port.Client[msg.ListObjectsRequest, msg.ListObjectsResponse]
	taughtLast  string
}

func configure(n *port.Node, params *Params) error {
	locator, err := tf.Listen(n, &params.Params)
	if err != nil {
		return err
	}
	m := &memory{
		node: n, params: params, senses: senses{locator: locator}, listObjects: port.Use(n, msg.ListObjects),
		anchors:     anchors{engage: port.Use(n, msg.EngageTrack), release: port.Use(n, msg.ReleaseTrack)},
		selfTeacher: selfTeacher{learn: port.Use(n, msg.LearnView)},
		director: director{
			gaze: port.Publish(n, msg.GazeRequests), bias: port.Publish(n, msg.Biases),
			segment: port.Use(n, msg.SegmentRegion), release: port.Use(n, msg.ReleaseSegment),
		},
		archive: archive{load: port.Use(n, msg.LoadPlaces), save: port.Use(n, msg.SavePlaces)},
		outputs: outputs{
			detections: port.Publish(n, msg.Detections), objects: port.Publish(n, msg.Objects), frames: port.Publish(n, msg.TF),
			markers: port.Publish(n, msg.Markers), activity: port.Publish(n, msg.Activities), annotated: port.Publish(n, msg.Annotated),
		},
	}
	m.scene = scene.New(&params.Scene, m.newID)
	m.world.Scene = m.scene
	m.agenda.Add(&task.Entry{Name: "watch", Task: &task.Watch{Label: func() string { return m.taughtLast }}})
	m.agenda.Add(&task.Entry{Name: "revisit", Task: &task.Revisit{After: m.revisitAfter}})

	port.Subscribe(n, msg.RectifiedInfo, m.onCameraInfo)
	port.Subscribe(n, msg.Depth, m.onDepth)
	port.Subscribe(n, msg.Rectified, m.onImage)
	port.Subscribe(n, msg.Foci, m.onFocus)
	port.Subscribe(n, msg.CandidateLists, m.onCandidates)
	port.Subscribe(n, msg.TrackLists, m.onTracks)
	port.Subscribe(n, msg.SegmentLists, m.onSegments)
	port.Subscribe(n, msg.GazeStates, m.onGazeState)
	port.Subscribe(n, msg.Lessons, m.onLesson)
	port.Subscribe(n, msg.VisionInfos, m.onVisionInfo)
	port.Subscribe(n, msg.LabelChanges, m.onLabelChange)

	port.Serve(n, msg.QueryScene, m.query)
	port.Serve(n, msg.CompareObjects, m.compare)
	port.Offer(n, msg.FindObject, m.find)
	port.Offer(n, msg.FollowObject, m.follow)

	standing := len(m.agenda.Entries())
	idle := func() bool { return m.world.View == nil && len(m.agenda.Entries()) == standing }
	n.EveryUnless(idle, controlPeriod, m.control)
	n.EveryUnless(idle, scenePeriod, m.publishScene)
	n.Every(upkeepPeriod, m.keepArchive)
	n.Post(m.openArchive)
	return nil
}

func (m *memory) revisitAfter() time.Duration {
	if m.load.sheds(revisits) {
		return 0
	}
	return seconds(m.params.RevisitAfterS)
}

func (m *memory) onLesson(lesson msg.Lesson) {
	if lesson.Number > 0 {
		m.taughtLast = lesson.Label
	}
}

// onVisionInfo fetches what long-term memory knows of its objects, whenever that has changed.
func (m *memory) onVisionInfo(msg.VisionInfo) {
	m.listObjects.Call(msg.ListObjectsRequest{}, func(list msg.ListObjectsResponse, _ error) {
		if !list.Success {
			return
		}
		lengths := map[string]scene.Lengths{}
		for _, o := range list.Objects {
			lengths[o.Label] = scene.Lengths{LeastM: o.MinLength, GreatestM: o.MaxLength, GirthM: o.MinWidth + o.MaxWidth}
		}
		m.scene.Expect(lengths)
		if n := len(list.Objects); n > 0 && m.taughtLast == "" {
			m.taughtLast = list.Objects[n-1].Label
		}
	})
}

func (m *memory) onLabelChange(change msg.LabelChange) {
	if m.taughtLast == change.Label {
		m.taughtLast = change.NewLabel
	}
	m.scene.Relabel(change.Label, change.NewLabel)
	m.senses.retire(change, m.node.Now())
}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }
