package feature

import (
	"math"

	"cogvis/internal/parallel"
	"cogvis/internal/raster"
)

const (
	// ObjectCells is the size, as the root of its area, at which an object is looked for. More sees finer and costs its square.
	ObjectCells = 6
	// LevelsAnOctave trades time against how far an object's size can be from a level's.
	LevelsAnOctave = 3
	// overhangCells is how far the maps reach past the image, so that things at its edge are found.
	overhangCells = 3
)

// Level is the feature maps of a whole image for objects of one size.
type Level struct {
	Fine, Coarse Maps
	// CellPx is the side of a fine cell in the image.
	CellPx float64
}

// ToImage takes a position in fine cells to the image's pixels.
func (l *Level) ToImage(cells float64) float64 { return (cells - overhangCells) * l.CellPx }

// ToCells is the inverse of ToImage.
func (l *Level) ToCells(px float64) float64 { return px/l.CellPx + overhangCells }

// Pyramid is the levels of one image, from the finest on.
type Pyramid struct{ Levels []Level }

// Plan sizes the levels for objects from smallestPx up to the whole image.
func (p *Pyramid) Plan(extent raster.Box, smallestPx float64) {
	count := max(1+int(math.Ceil(LevelsAnOctave*math.Log2(extent.Size()/smallestPx)-0.25)), 1)
	if count > cap(p.Levels) {
		p.Levels = append(p.Levels[:cap(p.Levels)], make([]Level, count-cap(p.Levels))...)
	}
	p.Levels = p.Levels[:count]
	for i := range p.Levels {
		p.Levels[i].CellPx = smallestPx / ObjectCells * math.Exp2(float64(i)/LevelsAnOctave)
	}
}

// Workbench is the scratch space for turning windows of a retina into maps.
type Workbench struct {
	Sampler
	Hierarchy
	Canvas Canvas
}

var workbenches parallel.Stock[Workbench]

// Borrow returns a workbench for one goroutine, which gives it back with Return.
func Borrow(basis *Basis) *Workbench {
	w := workbenches.Take()
	w.Basis = basis
	return w
}

// Return ends the use of a borrowed workbench.
func (w *Workbench) Return() { workbenches.Put(w) }

// Fill computes a planned level.
func (l *Level) Fill(r *Retina, basis *Basis) {
	w := Borrow(basis)
	defer w.Return()
	even := func(px float64) int { return 2*int(math.Round(px/l.CellPx/2)) + 2*overhangCells }
	w.Canvas.Reshape(CanvasSize(Shape{even(r.Extent.W), even(r.Extent.H)}))
	corner, step := l.ToImage(-RimCells), l.CellPx/CellPx
	w.Sample(&w.Canvas, r, Upright(raster.Box{X: corner, Y: corner, W: float64(w.Canvas.W) * step, H: float64(w.Canvas.H) * step}))
	w.Compute(&l.Fine, &w.Canvas)
	l.Coarse.PoolFrom(&l.Fine)
}

// NewPyramid computes all levels on the calling goroutine.
func NewPyramid(r *Retina, basis *Basis, smallestPx float64) *Pyramid {
	p := new(Pyramid)
	p.Plan(r.Extent, smallestPx)
	for i := range p.Levels {
		p.Levels[i].Fill(r, basis)
	}
	return p
}
