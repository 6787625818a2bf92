package main

import (
	"context"
	"os"
	"slices"
	"sync"

	"cogvis/bench/trial"
	"cogvis/internal/memory/store"
	"cogvis/internal/memory/viewlist"
	"cogvis/internal/opencv"
	"cogvis/internal/raster"
	"cogvis/internal/what"
	"cogvis/internal/what/augment"
	"cogvis/internal/what/feature"
	"cogvis/internal/what/linear"
	"cogvis/internal/what/vtu"
)

// An object is learned from mostViews, and wholeViews of them are searched for clutter and for the readout's examples.
const mostViews, wholeViews = 60, 20

// study is one data set, and what has been learned from it so far.
type study struct {
	lessons []what.Lesson
	load    func(id int64) (what.View, error)
	tests   []viewlist.Row

	objects []*object
	// smallestPx is the size that pyramids go down to.
	smallestPx float64
	grey       bool
	// photographs are outside clutter. generated is the clutter that cogvis makes itself.
	photographs, generated []*scene

	model func() *what.Model
	paper func() *locator
	units func() [][]vtu.Unit
}

type object struct {
	label        string
	views, whole []*view
}

type view struct {
	id       int64
	portrait *augment.Portrait
	// detail resolves the object as finely as the paper's largest patch.
	detail *feature.Retina
	scene  *scene
	box    raster.Box
	// framePx is the size of one of the view's pixels in the camera's frame.
	framePx float64
}

func newStudy(teach, test, clutter string) *study {
	s := &study{tests: readList(test)}
	if trial.Must(os.Stat(teach)).IsDir() {
		s.openMemory(teach)
	} else {
		s.openList(teach)
	}
	s.smallestPx, s.grey = s.model().MinSizePx(), isGrey(readPicture(s.tests[0]))
	for _, row := range readList(clutter) {
		s.photographs = append(s.photographs, s.see(readPicture(row)))
	}
	for _, retina := range augment.Clutter(s.grey) {
		s.generated = append(s.generated, &scene{retina: retina, smallestPx: s.smallestPx})
	}
	for _, lesson := range s.lessons {
		o, ids := &object{label: lesson.Label}, linear.Spread(lesson.Views, mostViews)
		for _, id := range ids {
			v := s.view(id)
			if o.views = append(o.views, v); slices.Contains(linear.Spread(ids, wholeViews), id) {
				o.whole = append(o.whole, v)
			} else {
				v.scene = nil
			}
		}
		s.objects = append(s.objects, o)
	}
	s.paper = sync.OnceValue(func() *locator { return s.newLocator(s.learnPatches()) })
	s.units = sync.OnceValue(func() (units [][]vtu.Unit) {
		for _, o := range s.objects {
			units = append(units, s.learnUnits(o.views, o.whole))
		}
		return units
	})
	return s
}

func (s *study) openMemory(dir string) {
	s.model = sync.OnceValue(func() *what.Model { return trial.Must(store.LoadModel(context.Background(), dir, func(int, int) {})) })
	s.model()
	memory := trial.Must(store.Read(dir))
	s.lessons = slices.DeleteFunc(trial.Must(memory.Lessons()), func(lesson what.Lesson) bool { return lesson.Label == "" })
	s.load = memory.View
}

func (s *study) openList(file string) {
	rows := readList(file)
	for i, row := range rows {
		if i == 0 || row.Label != rows[i-1].Label {
			s.lessons = append(s.lessons, what.Lesson{Label: row.Label})
		}
		lesson := &s.lessons[len(s.lessons)-1]
		lesson.Views = append(lesson.Views, int64(i))
	}
	s.load = func(id int64) (what.View, error) { return what.NewView(readPicture(rows[id]), rows[id].Box) }
	s.model = sync.OnceValue(func() *what.Model {
		return trial.Must(what.Assemble(trial.Must(what.NewLearner(s.load).Update(context.Background(), s.lessons, nil))))
	})
}

func (s *study) see(picture *raster.Image) *scene {
	retina := new(feature.Retina)
	retina.See(picture, s.grey)
	return &scene{retina: retina, smallestPx: s.smallestPx}
}

func (s *study) view(id int64) *view {
	taught := trial.Must(s.load(id))
	v := &view{id: id, scene: s.see(taught.Image), box: taught.Box, framePx: taught.SizePx / taught.Box.Size()}
	v.portrait = augment.NewPortrait(v.scene.retina, v.box, s.grey)
	v.portrait.Backdrops = augment.Clutter(s.grey)
	v.detail = v.scene.retina.Part(square(v.box).Grow(1.4*widestMargin), max(longerSide(v.box)/float64(patchesPx[2]), 1))
	return v
}

// objectOf returns the index of a test scene's object.
func (s *study) objectOf(test viewlist.Row) int {
	return slices.IndexFunc(s.objects, func(o *object) bool { return o.label == test.Label })
}

func readList(file string) []viewlist.Row { return trial.Must(viewlist.Read(file)) }

func readPicture(row viewlist.Row) *raster.Image { return trial.Must(opencv.ReadImage(row.File)) }

func isGrey(picture *raster.Image) bool {
	for pixel := range slices.Chunk(picture.Pix, picture.Channels) {
		if slices.Min(pixel) != slices.Max(pixel) {
			return false
		}
	}
	return true
}
