package vtu

import (
	"cmp"
	"math"
	"slices"

	"cogvis/internal/kernel"
	"cogvis/internal/parallel"
	"cogvis/internal/raster"
	"cogvis/internal/what/feature"
)

// faintest is the coarse response below which nothing is shortlisted. Clutter is trained to −1.
const faintest = -1.3

const (
	favouredPeaks = 16
	// A crowd of more objects is scanned on every other level only, for two fifths of the cost. Focus reaches those between.
	crowd = 300
	// rescaledOneIn is how few of the peaks are also tried on the next levels.
	rescaledOneIn = 3
)

// Budget bounds the work that follows the coarse scan.
type Budget struct {
	// Peaks is the length of the shortlist, and PeaksAnObject what one object may take of it.
	Peaks, PeaksAnObject int
	// EveryObject adds each object's best peak, however poor.
	EveryObject bool
	// Favoured objects have a few peaks on the shortlist, whatever the others' responses.
	Favoured []int
}

// Search returns the peaks of the objects' units, the best first. If fill is not nil, it is called to
// compute each level just before its scan, while it stays in the cache.
func Search(pyramid *feature.Pyramid, objects [][]Unit, budget Budget, fill func(*feature.Level)) []Peak {
	return Focus(pyramid, Scan(pyramid, objects, budget, fill))
}

// Scan returns the shortlist of the coarse halves' peaks.
func Scan(pyramid *feature.Pyramid, objects [][]Unit, budget Budget, fill func(*feature.Level)) []Peak {
	found := make([][]Peak, len(pyramid.Levels))
	parallel.For(len(found), func(l int) {
		if fill != nil {
			fill(&pyramid.Levels[l])
		}
		if len(objects) > crowd && l%2 == 0 && l+1 < len(found) {
			return
		}
		s := scanners.Take()
		defer scanners.Put(s)
		found[l] = s.scan(&pyramid.Levels[l].Coarse, l, objects, budget)
	})
	return shortlist(slices.Concat(found...), len(objects), budget)
}

// Focus moves each peak to where its fine half responds best, and sorts them by that. The better ones, and
// each object's best, may also move to the next level up or down.
func Focus(pyramid *feature.Pyramid, peaks []Peak) []Peak {
	inBatches := func(peaks []*Peak, steps ...int) {
		const batch = 16
		parallel.For((len(peaks)+batch-1)/batch, func(b int) {
			for _, peak := range peaks[b*batch : min((b+1)*batch, len(peaks))] {
				for _, step := range steps {
					focus(pyramid, peak, peak.Coarse.Level+step)
				}
			}
		})
	}
	byScore := func(a, b Peak) int { return cmp.Compare(b.Score, a.Score) }
	due := make([]*Peak, len(peaks))
	for i := range peaks {
		peaks[i].Score, due[i] = noResponse, &peaks[i]
	}
	inBatches(due, 0)
	slices.SortStableFunc(peaks, byScore)
	due = due[:0]
	seen := map[int]bool{}
	for i := range peaks {
		if i <= len(peaks)/rescaledOneIn || !seen[peaks[i].Object] {
			due, seen[peaks[i].Object] = append(due, &peaks[i]), true
		}
	}
	inBatches(due, -1, 1)
	peaks = slices.DeleteFunc(peaks, func(p Peak) bool { return p.Score == noResponse })
	slices.SortStableFunc(peaks, byScore)
	return peaks
}

const noResponse = -math.MaxFloat32

type scanner struct {
	responses []int32
	peaks     []Peak
}

var scanners parallel.Stock[scanner]

// respond returns a unit's raw responses at every place of the maps, in rows of their pitch.
func (s *scanner) respond(m *feature.Maps, unit *feature.Unit) (responses []int32, valid feature.Shape) {
	valid = feature.Shape{W: m.W - unit.W + 1, H: m.H - unit.H + 1}
	if valid.W < 1 || valid.H < 1 {
		return nil, feature.Shape{}
	}
	count := (valid.H-1)*m.Pitch + valid.W
	s.responses = raster.Sized(s.responses, (count+kernel.CorrelateLanes-1)&-kernel.CorrelateLanes)
	kernel.Correlate(s.responses, m.Data, m.Taps(unit.Shape), unit.Filter, kernel.QuadLanes)
	return s.responses[:count], valid
}

// scan returns one level's share of the shortlist.
func (s *scanner) scan(m *feature.Maps, level int, objects [][]Unit, budget Budget) []Peak {
	s.peaks = s.peaks[:0]
	floor := float32(faintest)
	var leaders []Peak
	for o, units := range objects {
		leader := Peak{CoarseScore: noResponse}
		for u := range units {
			unit := &units[u]
			responses, valid := s.respond(m, &unit.Coarse)
			floor := floor
			if slices.Contains(budget.Favoured, o) {
				floor = faintest
			}
			threshold := floor
			if budget.EveryObject {
				threshold = min(floor, max(leader.CoarseScore, 4*faintest))
			}
			least := int32(max(threshold/unit.Coarse.Gain, -1e9))
			for i, response := range responses {
				if response <= least || !isMaximum(responses, i, m.Pitch, valid) {
					continue
				}
				peak := Peak{Object: o, Unit: unit, Coarse: Place{level, i % m.Pitch, i / m.Pitch}, CoarseScore: float32(response) * unit.Coarse.Gain}
				if peak.CoarseScore > floor {
					s.peaks = append(s.peaks, peak)
				}
				if peak.CoarseScore > leader.CoarseScore {
					leader = peak
				}
			}
		}
		if budget.EveryObject && leader.Unit != nil {
			leaders = append(leaders, leader)
		}
		if len(s.peaks) >= 3*budget.Peaks {
			if s.peaks = shortlist(s.peaks, len(objects), Budget{Peaks: budget.Peaks, PeaksAnObject: budget.PeaksAnObject, Favoured: budget.Favoured}); len(s.peaks) >= budget.Peaks {
				floor = s.peaks[budget.Peaks-1].CoarseScore
			}
		}
	}
	return slices.Concat(s.peaks, leaders)
}

// isMaximum reports whether a response is valid and exceeds its four neighbours.
func isMaximum(responses []int32, i, pitch int, valid feature.Shape) bool {
	x, r := i%pitch, responses[i]
	return x < valid.W && (x == 0 || r > responses[i-1]) && (x == valid.W-1 || r >= responses[i+1]) &&
		(i < pitch || r > responses[i-pitch]) && (i+pitch >= len(responses) || r >= responses[i+pitch])
}

func shortlist(peaks []Peak, objects int, budget Budget) []Peak {
	slices.SortFunc(peaks, func(a, b Peak) int {
		if a.CoarseScore != b.CoarseScore {
			return cmp.Compare(b.CoarseScore, a.CoarseScore)
		}
		return cmp.Or(a.Object-b.Object, a.Coarse.Level-b.Coarse.Level, a.Coarse.Y-b.Coarse.Y, a.Coarse.X-b.Coarse.X)
	})
	taken, kept := make([]int, objects), peaks[:0]
	for _, peak := range slices.Compact(peaks) {
		first := budget.EveryObject && taken[peak.Object] == 0 || taken[peak.Object] < favouredPeaks && slices.Contains(budget.Favoured, peak.Object)
		if first || len(kept) < budget.Peaks && taken[peak.Object] < budget.PeaksAnObject {
			kept = append(kept, peak)
			taken[peak.Object]++
		}
	}
	return kept
}

// focus moves a peak to the fine half's best response near it on a level, if that is better.
func focus(pyramid *feature.Pyramid, peak *Peak, level int) {
	if level < 0 || level >= len(pyramid.Levels) {
		return
	}
	x, y := peak.coarseCentre(pyramid)
	var block Block
	block.respond(&pyramid.Levels[level], &peak.Unit.Fine, x, y, 4)
	for j := range block.valid.H {
		for i := range block.valid.W {
			if score := block.at(i, j); score > peak.Score && math.Abs(float64(block.x+i)-block.centreX) <= 2 {
				peak.Score, peak.Fine = score, Place{level, block.x + i, block.y + j}
			}
		}
	}
}
