package vtu

import (
	"math"

	"cogvis/internal/kernel"
	"cogvis/internal/raster"
	"cogvis/internal/what/feature"
)

// PatchSide and PatchScales give the population of units round a peak that the readout sees.
const (
	PatchSide   = 7
	PatchScales = 3
)

// Block is a small piece of a fine unit's map.
type Block struct {
	// x and y are the place of the first response, and centreX and centreY the place that was asked for.
	x, y             int
	centreX, centreY float64
	valid            feature.Shape
	gain             float32
	responses        [2 * kernel.CorrelateLanes]int32
}

// respond fills four or eight rows round the window whose middle is at (x, y) in the image.
func (b *Block) respond(level *feature.Level, unit *feature.Unit, x, y float64, rows int) {
	m := &level.Fine
	columnsLeft, rowsLeft := m.W-unit.W+1, m.H-unit.H+1
	b.centreX, b.centreY = level.ToCells(x)-float64(unit.W)/2, level.ToCells(y)-float64(unit.H)/2
	b.x = max(min(int(math.Floor(b.centreX))+1-kernel.QuadLanes/2, columnsLeft-kernel.QuadLanes), 0)
	b.y = max(min(int(math.Floor(b.centreY))+1-rows/2, rowsLeft-rows), 0)
	b.valid, b.gain = feature.Shape{W: min(columnsLeft, kernel.QuadLanes), H: min(rowsLeft, rows)}, unit.Gain
	if b.valid.W < 1 || b.valid.H < 1 {
		b.valid = feature.Shape{}
		return
	}
	kernel.Correlate(b.responses[:(b.valid.H+3)/4*kernel.CorrelateLanes], m.Data[b.y*m.Pitch+b.x:], m.Taps(unit.Shape), unit.Filter, m.Pitch)
}

func (b *Block) at(i, j int) float32 {
	return b.gain * float32(b.responses[min(j, b.valid.H-1)*kernel.QuadLanes+min(i, b.valid.W-1)])
}

// near interpolates the response at some cells from the centre.
func (b *Block) near(dx, dy int) float32 {
	x, y := max(b.centreX+float64(dx-b.x), 0), max(b.centreY+float64(dy-b.y), 0)
	i, j := int(x), int(y)
	right, down := float32(x-float64(i)), float32(y-float64(j))
	return (1-down)*((1-right)*b.at(i, j)+right*b.at(i+1, j)) + down*((1-right)*b.at(i, j+1)+right*b.at(i+1, j+1))
}

// Patch returns the fine unit's 7×7 responses round the peak, on the finer level, its own and the coarser.
func (p *Peak) Patch(pyramid *feature.Pyramid) []float32 {
	patch := make([]float32, 0, PatchScales*PatchSide*PatchSide)
	x, y := p.Centre(pyramid)
	var block Block
	for l := p.Fine.Level - 1; l <= p.Fine.Level+1; l++ {
		block.respond(&pyramid.Levels[min(max(l, 0), len(pyramid.Levels)-1)], &p.Unit.Fine, x, y, 8)
		if block.valid.W == 0 {
			block.respond(&pyramid.Levels[p.Fine.Level], &p.Unit.Fine, x, y, 8)
		}
		for k := range PatchSide * PatchSide {
			patch = append(patch, block.near(k%PatchSide-PatchSide/2, k/PatchSide-PatchSide/2))
		}
	}
	return patch
}

// Map returns the best response of an object's fine units over all scales, for each stepPx of the image:
// 0 for clutter and below, 255 for a taught view and above.
func Map(pyramid *feature.Pyramid, units []Unit, extent raster.Box, stepPx float64) *raster.Image {
	out := raster.NewImage(max(int(extent.W/stepPx), 1), max(int(extent.H/stepPx), 1), 1)
	s := scanners.Take()
	defer scanners.Put(s)
	for l := range pyramid.Levels {
		level := &pyramid.Levels[l]
		for u := range units {
			unit := &units[u].Fine
			responses, valid := s.respond(&level.Fine, unit)
			for i := range out.Pix {
				x := int(math.Round(level.ToCells((float64(i%out.W)+0.5)*stepPx) - float64(unit.W)/2))
				y := int(math.Round(level.ToCells((float64(i/out.W)+0.5)*stepPx) - float64(unit.H)/2))
				if x >= 0 && y >= 0 && x < valid.W && y < valid.H {
					score := unit.Gain * float32(responses[y*level.Fine.Pitch+x])
					out.Pix[i] = max(out.Pix[i], uint8(min(max(127.5*(score+1), 0), 255)))
				}
			}
		}
	}
	return out
}
