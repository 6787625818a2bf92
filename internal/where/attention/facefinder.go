package attention

import (
	"image"
	"slices"

	"cogvis/internal/raster"
)

// FaceClassifier slides a window over a grey image, at sizes within a range of pixels.
type FaceClassifier interface {
	// Propose is fast and errs often.
	Propose(grey *raster.Image, minPx, maxPx int) []raster.Box
	// Confirm is slow and strict. It takes a face on the votes of so many windows.
	Confirm(grey *raster.Image, minPx, maxPx, votes int) []raster.Box
}

const (
	// windowPx is the size of the classifier's window. Each band searches from there to twice that.
	windowPx = 24
	// faceBands is the number of such octaves. The finest has cells of half a fine cell.
	faceBands = 3
	// minSkinShare of a face's middle, which is middleShare as wide, must have the colour of skin.
	minSkinShare, middleShare = 0.3, 0.6
	// A face is confirmed at a size of confirmPx, with confirmRoom times that around it.
	confirmPx, confirmRoom = 25, 1.6
	// maxProposals bounds the confirmations of one search.
	maxProposals = 8
)

// proof is what a confirmation asks for: a size within a factor of the expected one, and some votes.
type proof struct {
	slack float64
	votes int
}

// A face that was there a frame ago needs fewer votes, so that blur or a turn does not end its episode.
var newFace, knownFace = proof{1.25, 4}, proof{1.15, 2}

// faceFinder finds regions of skin colour that a classifier accepts as faces.
type faceFinder struct {
	classifier FaceClassifier

	fine     *grid
	coloured bool
	shrinker raster.Shrinker
	small    raster.Image
	// skin is 1 in the fine cells that may be skin, and share is its mean over a face.
	skin, share Map
	blurrer     blurrer
}

// take turns to the fine grid of the next frame.
func (f *faceFinder) take(fine *grid) {
	// A picture with no more colour than this comes from a grey camera, whatever its encoding.
	const greyLevels = 4
	f.fine, f.coloured, f.skin.W = fine, false, 0
	for pix := fine.image.Pix; fine.image.Channels == 3 && len(pix) > 0 && !f.coloured; pix = pix[3:] {
		f.coloured = max(pix[0], pix[1], pix[2])-min(pix[0], pix[1], pix[2]) > greyLevels
	}
}

func (f *faceFinder) skinAt(x, y int) float32 {
	if !f.coloured || mayBeSkin(f.fine.image.RGB(x, y)) {
		return 1
	}
	return 0
}

// markSkin does nothing the second time in a frame.
func (f *faceFinder) markSkin() {
	if f.skin.W > 0 {
		return
	}
	for y := range zeroed(&f.skin, f.fine).H {
		for x := range f.skin.W {
			f.skin.Set(x, y, f.skinAt(x, y))
		}
	}
}

// search appends the faces of one band that are not known yet, and returns its work in pixels searched.
func (f *faceFinder) search(picture *raster.Image, band int, known []raster.Box) (found []raster.Box, work float64) {
	factor := max(1, f.fine.factor<<band/2)
	faceCells := float64(windowPx*factor) / float64(f.fine.factor)
	f.markSkin()
	f.blurrer.blur(&f.share, &f.skin, int(faceCells/3))
	var middles image.Rectangle
	for y := range f.share.H {
		row, skinned := f.share.Row(y), func(share float32) bool { return share > 2*minSkinShare }
		if left := slices.IndexFunc(row, skinned); left >= 0 {
			right := len(row)
			for !skinned(row[right-1]) {
				right--
			}
			middles = middles.Union(image.Rect(left, y, right, y+1))
		}
	}
	work = float64(len(f.skin.Pix)) / 4
	if middles.Empty() {
		return known, work
	}
	area := raster.BoxOf(middles.Inset(-int(0.8 * faceCells))).Scale(float64(f.fine.factor) / float64(factor))
	f.shrinker.Shrink(&f.small, picture, factor)
	region := area.Rect().Intersect(f.small.Bounds())
	maxPx := 2*windowPx + 2
	if band == faceBands-1 {
		maxPx = f.small.H
	}
	work += float64(region.Dx() * region.Dy())
	proposals := f.classifier.Propose(grey(f.small.Crop(region), 1), windowPx, maxPx)
	for _, box := range proposals[:min(len(proposals), maxProposals)] {
		box = box.Shift(float64(region.Min.X), float64(region.Min.Y)).Scale(float64(factor))
		if slices.ContainsFunc(known, func(k raster.Box) bool { return k.Contains(box.Centre()) }) || !f.skinned(box) {
			continue
		}
		work += confirmWork
		if face, ok := f.confirm(picture, box, newFace); ok {
			known = append(known, face)
		}
	}
	return known, work
}

// confirmWork is what one confirmation costs, in pixels searched for proposals.
const confirmWork = 4000

// confirm looks for a face of about the box's size and place.
func (f *faceFinder) confirm(picture *raster.Image, box raster.Box, needed proof) (raster.Box, bool) {
	const side = confirmPx * confirmRoom
	around := box.Grow(confirmRoom)
	if box.Intersect(picture.Box()).Area() < box.Area()/2 {
		return box, false
	}
	faces := f.classifier.Confirm(grey(picture.Resize(around, side, side), middleShare/confirmRoom), int(confirmPx/needed.slack), int(confirmPx*needed.slack+1), needed.votes)
	if len(faces) == 0 {
		return box, false
	}
	face := faces[0].Scale(around.W/side).Shift(around.X, around.Y)
	return face, f.skinned(face)
}

func (f *faceFinder) skinned(box raster.Box) bool {
	r := box.Grow(middleShare).Scale(1 / float64(f.fine.factor)).Rect().Intersect(f.fine.image.Bounds())
	var sum float32
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			sum += f.skinAt(x, y)
		}
	}
	return sum > minSkinShare*float32(r.Dx()*r.Dy())
}

// grey returns the brightness, stretched until a middle share of the image has the full range. The classifiers
// skip windows of low contrast, which would lose dim rooms, and dark faces before bright walls.
func grey(m *raster.Image, share float64) *raster.Image {
	out := m.Greyed()
	middle, brightest := m.Box().Grow(share).Rect().Intersect(m.Bounds()), uint8(1)
	for y := middle.Min.Y; y < middle.Max.Y; y++ {
		brightest = max(brightest, slices.Max(out.Row(y)[middle.Min.X:middle.Max.X]))
	}
	gain := 255 << 8 / int(brightest)
	for i, value := range out.Pix {
		out.Pix[i] = uint8(min(int(value)*gain>>8, 255))
	}
	return out
}
