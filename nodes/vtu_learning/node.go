// Package vtulearning is the node that turns labels and views into lessons, stores them, and trains the model.
package vtulearning

import (
	"time"

	"cogvis/internal/camera"
	"cogvis/internal/memory/lesson"
	"cogvis/internal/memory/store"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/raster"
)

// Node is vtu_learning.
var Node = port.Define("vtu_learning", configure)

// Params are the node's parameters.
type Params struct {
	MemoryDir    string `param:"memory_dir" default:"~/.ros/cogvis/memory" fixed:"true" doc:"The folder of the long-term memory. If it is empty, lessons last only until the node stops."`
	Limits       lesson.Limits
	TrainPeriodS float64 `param:"train_period" default:"0.5" min:"0" max:"3600" unit:"s" doc:"The least time that new views wait to be trained on; a few wait four times as long. A label never waits. Longer saves processor time."`
}

// tick is how often the node checks whether a lesson has ended or training is due.
const tick = 100 * time.Millisecond

type learning struct {
	node     *port.Node
	store    *store.Store
	keeper   *lesson.Keeper
	training *training
	progress *port.Publisher[msg.Lesson]
	learned  *port.Publisher[msg.LearnedView]
	renamed  *port.Publisher[msg.LabelChange]

	frames  msg.History[*raster.Image]
	frameID string
	camera  camera.Pinhole
	foci    msg.History[msg.Focus]
	held    held
	lesson  currentLesson
	// reported is the last progress that was sent.
	reported msg.Lesson
}

func configure(n *port.Node, params *Params) error {
	memory, err := open(params.MemoryDir)
	if err != nil {
		return err
	}
	n.OnStop(func() { memory.Close() })
	l := &learning{
		node: n, store: memory, keeper: lesson.NewKeeper(memory, &params.Limits),
		progress: port.Publish(n, msg.Lessons), learned: port.Publish(n, msg.LearnedViews), renamed: port.Publish(n, msg.LabelChanges),
	}
	l.training = newTraining(n, params, memory, l.reportChange)

	port.Subscribe(n, msg.RectifiedInfo, l.onCameraInfo)
	port.Subscribe(n, msg.Rectified, l.onImage)
	port.Subscribe(n, msg.Foci, l.onFocus)
	port.Subscribe(n, msg.CandidateLists, l.onCandidates)
	n.EveryUnless(func() bool { return !l.held.present && !l.training.behind() }, tick, l.onTick)

	serveEdit(l, msg.Teach, l.teach)
	serveEdit(l, msg.CorrectLabel, l.correct)
	serveEdit(l, msg.LearnView, l.learnView)
	serveEdit(l, msg.Forget, l.forget)
	serveEdit(l, msg.RenameObject, l.rename)
	serveEdit(l, msg.DeleteView, l.deleteView)
	serve(n, msg.EndLesson, l.endLesson)
	serve(n, msg.ListObjects, l.listObjects)
	serve(n, msg.ListViews, l.listViews)
	serve(n, msg.GetView, l.getView)
	serve(n, msg.LoadPlaces, l.loadPlaces)
	serve(n, msg.SavePlaces, l.savePlaces)

	n.Post(l.training.now)
	return nil
}

func open(dir string) (*store.Store, error) {
	if dir == "" {
		return store.Temporary()
	}
	return store.Create(dir)
}

func serve[Q, R any](n *port.Node, service port.Service[Q, R], answer func(Q) R) {
	port.Serve(n, service, func(request Q, reply func(R)) { reply(answer(request)) })
}

// serveEdit answers a service that changes the memory.
func serveEdit[Q any](l *learning, service port.Service[Q, msg.EditResponse], edit func(Q) (msg.EditResponse, error)) {
	serve(l.node, service, func(request Q) msg.EditResponse {
		response, err := edit(request)
		if err != nil {
			return msg.EditResponse{Message: err.Error()}
		}
		l.reportChange()
		response.Success = true
		return response
	})
}
