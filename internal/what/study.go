package what

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"cogvis/internal/parallel"
	"cogvis/internal/raster"
	"cogvis/internal/what/augment"
	"cogvis/internal/what/feature"
	"cogvis/internal/what/fovea"
	"cogvis/internal/what/gist"
	"cogvis/internal/what/linear"
	"cogvis/internal/what/readout"
	"cogvis/internal/what/vtu"
)

const (
	// mostViews bounds the views that one object is learned from, and ownScenes those whose surroundings are searched for clutter.
	mostViews = 600
	ownScenes = 20
	// sceneCells bounds the finest level of such a scene.
	sceneCells = 6000
	// faceViews is how many views are checked for a face.
	faceViews = 6
	// mostDecoys is how many false peaks the fovea learns to reject.
	mostDecoys = 120
)

var retinas = sync.Pool{New: func() any { return new(feature.Retina) }}

// learnObject learns one label from its views.
func (l *Learner) learnObject(ctx context.Context, ids []int64, clutter func(grey bool) ([]vtu.Scene, error)) (*object, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ids = linear.Spread(ids, mostViews)
	searched, checked := linear.Spread(ids, ownScenes), linear.Spread(ids, faceViews)
	var faces atomic.Int32
	portraits, scenes := make([]*augment.Portrait, len(ids)), make([]vtu.Scene, len(searched))
	sizes, failures := make([]float64, len(ids)), make([]error, len(ids))
	study := gist.NewStudy(len(ids))
	parallel.For(len(ids), func(i int) {
		view, err := l.load(ids[i])
		if failures[i] = err; err != nil {
			return
		}
		if l.IsFace != nil && slices.Contains(checked, ids[i]) && l.IsFace(view) {
			faces.Add(1)
		}
		study.See(i, view.Image, view.Box, isGrey(view.Image))
		retina := retinas.Get().(*feature.Retina)
		retina.See(view.Image, false)
		portraits[i], sizes[i] = augment.NewPortrait(retina, view.Box, isGrey(view.Image)), view.SizePx
		if s := slices.Index(searched, ids[i]); s >= 0 {
			scenes[s] = newScene(retina, view.Box)
		} else {
			retinas.Put(retina)
		}
	})
	if err := cmp.Or(append(failures, ctx.Err())...); err != nil {
		return nil, err
	}
	o := &object{SmallestPx: slices.Min(sizes), Grey: !slices.ContainsFunc(portraits, func(p *augment.Portrait) bool { return !p.Grey })}
	o.Sketch = study.Sketch()
	others, err := clutter(o.Grey)
	if err != nil {
		return nil, err
	}
	backdrops := make([]*feature.Retina, len(others))
	for i := range others {
		backdrops[i] = others[i].Retina
	}
	for _, portrait := range portraits {
		portrait.Backdrops = backdrops
	}
	own, figure := len(scenes), fovea.LearnFigure(portraits)
	scenes = append(scenes, others...)
	figure.MarkGround(portraits)
	decoys, hidden := o.learnSearch(portraits, figure, scenes)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(hidden) > 0 && 2*len(hidden) < len(portraits) {
		portraits = slices.DeleteFunc(portraits, func(p *augment.Portrait) bool { return slices.Contains(hidden, p) })
		decoys, _ = o.learnSearch(portraits, fovea.LearnFigure(portraits), scenes)
	}
	if markCopies(scenes, decoys) {
		o.learnUnits(portraits, scenes)
	}
	if 3*int(faces.Load()) > len(checked) { // The other views may show the head turned.
		o.Expert.ExpectStrangers()
	}
	o.Examples = validPatches(o.Units, scenes[:own])
	return o, nil
}

// learnSearch trains the units, and then the fovea against their decoys. It also returns the views in which the object was hidden.
func (o *object) learnSearch(portraits []*augment.Portrait, figure fovea.Figure, scenes []vtu.Scene) (decoys []fovea.Decoy, hidden []*augment.Portrait) {
	o.learnUnits(portraits, scenes)
	decoys = findDecoys(o.Units, scenes)
	o.Expert, hidden = fovea.Train(innate().Basis, portraits, figure, decoys)
	return decoys, hidden
}

func (o *object) learnUnits(portraits []*augment.Portrait, scenes []vtu.Scene) {
	basis := innate().Basis
	channels := []*feature.Backgrounds{&basis.Coloured, &basis.Colourless}
	if o.Grey {
		channels = channels[1:]
	}
	sets := vtu.Train(basis, portraits, scenes, channels...)
	o.Units, o.GreyUnits = sets[0], sets[len(sets)-1]
}

// markCopies keeps the copies of the object that stood in the room out of its clutter, and reports whether there are any.
func markCopies(scenes []vtu.Scene, decoys []fovea.Decoy) (marked bool) {
	for _, decoy := range decoys {
		if !decoy.Copy.Empty() {
			scene := &scenes[slices.IndexFunc(scenes, func(s vtu.Scene) bool { return s.Retina == decoy.Scene })]
			scene.Copies, marked = append(scene.Copies, decoy.Copy), true
		}
	}
	return marked
}

func newScene(retina *feature.Retina, object raster.Box) vtu.Scene {
	smallestPx := max(feature.ObjectCells*math.Sqrt(retina.Extent.Area()/sceneCells), finestSizePx)
	if !object.Empty() {
		smallestPx = min(smallestPx, max(0.8*object.Size(), smallestPx/2))
	}
	return vtu.Scene{Retina: retina, Pyramid: feature.NewPyramid(retina, innate().Basis, smallestPx), Object: object}
}

// validPatches returns the readout's examples: those scenes' patches whose highest peak lies in the attended region.
func validPatches(units []vtu.Unit, scenes []vtu.Scene) (examples []readout.Example) {
	for _, scene := range scenes {
		peaks := vtu.Search(scene.Pyramid, [][]vtu.Unit{units}, vtu.Budget{Peaks: 8, PeaksAnObject: 8}, nil)
		if len(peaks) == 0 {
			continue
		}
		if box := peaks[0].Box(scene.Pyramid); scene.Object.Contains(box.Centre()) && !scene.Clutter(box) {
			examples = append(examples, readout.Example{Patch: peaks[0].Patch(scene.Pyramid), Offset: readout.OffsetOf(box, scene.Object)})
		}
	}
	return examples
}

func findDecoys(units []vtu.Unit, scenes []vtu.Scene) (found []fovea.Decoy) {
	for _, peak := range vtu.FalsePeaks(units, scenes, 3*mostDecoys) {
		scene := &scenes[peak.Scene]
		box := peak.Box(scene.Pyramid)
		repeats := func(d fovea.Decoy) bool { return d.Scene == scene.Retina && d.Box.IoU(box) > samePeakIoU }
		if len(found) < mostDecoys && !slices.ContainsFunc(found, repeats) {
			found = append(found, fovea.Decoy{Scene: scene.Retina, Box: box, Clutter: scene.Clutter, Foreign: scene.Object.Empty()})
		}
	}
	return found
}

// isGrey reports whether a picture has no colour, whatever its channels.
func isGrey(picture *raster.Image) bool {
	// A prime stride meets every column, and the tolerance allows for lossy compression.
	const stride, tolerance = 13, 3
	for i := 0; picture.Channels == 3 && i < len(picture.Pix); i += 3 * stride {
		if r, g, b := picture.Pix[i], picture.Pix[i+1], picture.Pix[i+2]; max(r, g, b)-min(r, g, b) > tolerance {
			return false
		}
	}
	return true
}
