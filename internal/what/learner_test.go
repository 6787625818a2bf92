package what

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"cogvis/internal/raster"
)

func TestTeachingAnotherObjectLeavesTheFirstAsItWas(t *testing.T) {
	var s school
	s.show(t, "tin", cards["tin"], nil)
	learner := s.learner()
	alone, _ := s.learn(t, learner)
	s.show(t, "bottle", cards["bottle"], nil)
	later, _ := s.learn(t, learner)
	slices.Reverse(s.lessons)
	together, model := s.learn(t, s.learner())
	version := func(parts []Part) uint64 {
		return parts[slices.IndexFunc(parts, func(p Part) bool { return p.Name == objectPrefix+"tin" })].Version
	}
	if version(alone) != version(later) || version(alone) != version(together) || len(model.Labels()) != 2 {
		t.Errorf("the tin is %x alone, %x later and %x taught second", version(alone), version(later), version(together))
	}

	s.lessons = s.lessons[:1]
	if _, model := s.learn(t, learner); !slices.Equal(model.Labels(), []string{"bottle"}) {
		t.Errorf("after forgetting the tin, the model knows %v", model.Labels())
	}
}

func TestRenamingAndSwappingLabelsNeedsNoTraining(t *testing.T) {
	var s school
	s.show(t, "tin", cards["tin"], nil)
	s.show(t, "bottle", cards["bottle"], nil)
	learner := s.learner()
	s.learn(t, learner)
	learner.load = func(int64) (View, error) { return View{}, errors.New("a view was read again") }
	picture := room(1, 260, 200)
	box := cards["tin"].put(picture, 130, 100, 70, 0)
	for _, labels := range [][2]string{{"can", "bottle"}, {"bottle", "can"}} {
		s.lessons[0].Label, s.lessons[1].Label = labels[0], labels[1]
		_, model := s.learn(t, learner)
		if !slices.Equal(model.Labels(), []string{"bottle", "can"}) {
			t.Errorf("the model knows %v", model.Labels())
		}
		expect(t, search(model, picture), labels[0], 0.7, box)
	}
}

func TestTheRoomDoesNotBecomeTheObject(t *testing.T) {
	for seed := range uint64(5) {
		expect(t, search(knownCards(t), room(seed, 260, 200)), "", 0)
	}
}

func TestWhatHidTheObjectDoesNotBecomeIt(t *testing.T) {
	s, hedge := school{lessons: []Lesson{{Label: "tin"}}}, newMotif(5, 300, 0.1)
	hedge.paper = [3]float64{20, 70, 20}
	for i := range hedge.marks {
		hedge.marks[i].ink = [3]float64{40, 110 + 40*float64(i%3), 30}
	}
	garden := func() *raster.Image {
		picture := raster.NewImage(260, 260, 3)
		card{hedge, 1}.put(picture, 130, 130, 260, 0)
		return picture
	}
	for i := range 12 {
		picture, box := garden(), raster.BoxAround(60, 190, 64, 64)
		if i < 10 {
			box = cards["tin"].put(picture, 100+10*float64(i), 70, 64, 0.03*float64(i-5))
		}
		s.keep(t, picture, box)
	}
	_, model := s.learn(t, s.learner())
	picture := garden()
	box := cards["tin"].put(picture, 180, 170, 70, 0)
	expect(t, search(model, picture), "tin", 0.8, box)
}

func TestAFaceNeedsACloserMatch(t *testing.T) {
	var s school
	s.show(t, "Anna", cards["tin"], nil)
	_, thing := s.learn(t, s.learner())
	learner := s.learner()
	learner.IsFace = func(View) bool { return true }
	_, person := s.learn(t, learner)

	stranger := cards["tin"]
	stranger.marks = slices.Concat(newCard(8, 1).marks[:9], stranger.marks)
	picture := room(49, 320, 240)
	box := stranger.put(picture, 150, 120, 80, 0)
	expect(t, search(thing, picture), "Anna", 0.7, box)
	expect(t, search(person, picture), "", 0)
	cards["tin"].put(picture, 150, 120, 80, 0)
	expect(t, search(person, picture), "Anna", 0.8, box)
}

func TestACopyInTheRoomIsNotLearnedAsClutter(t *testing.T) {
	var s school
	s.show(t, "tin", cards["tin"], func(picture *raster.Image) { cards["tin"].put(picture, 50, 60, 66, 0) })
	_, model := s.learn(t, s.learner())
	picture := room(47, 320, 240)
	box := cards["tin"].put(picture, 150, 120, 80, 0)
	found := search(model, picture)
	if expect(t, found, "tin", 0.8, box); found[0].Score < 0.99 {
		t.Errorf("the tin scores only %g", found[0].Score)
	}
}

func TestImprintingAViewThatThePatternsDescribeBadly(t *testing.T) {
	var s school
	s.show(t, "box", cards["tin"], nil)
	back, picture, learner := newCard(9, 1), room(48, 320, 240), s.learner()
	box := back.put(picture, 150, 120, 80, 0)
	_, before := s.learn(t, learner)
	expect(t, search(before, picture), "", 0)

	s.show(t, "box", back, nil)
	s.views[6], s.views[7] = s.views[0], s.views[1]
	s.lessons = []Lesson{{"box", []int64{0, 1, 2, 3, 4, 5, 6, 7}}}
	_, after := s.learn(t, learner)
	expect(t, search(after, picture), "box", 0.8, box)
	if had, has := len(before.objects[0].Expert.Patterns), len(after.objects[0].Expert.Patterns); has <= had || has > had+2 {
		t.Errorf("one new and two known views took the patterns from %d to %d", had, has)
	}
}

func TestViewsOfAnyShapeCanBeLearned(t *testing.T) {
	var s school
	blank := raster.NewImage(700, 90, 1)
	for i, box := range []raster.Box{{W: 700, H: 4}, {X: 696, W: 40, H: 90}, {X: 5, Y: 5, W: 4, H: 4}, blank.Box()} {
		view, err := NewView(blank, box)
		if err != nil {
			t.Fatal(err)
		}
		s.views, s.lessons = append(s.views, view), append(s.lessons, Lesson{strings.Repeat("x", i+1), []int64{int64(i)}})
	}
	_, model := s.learn(t, s.learner())
	if len(model.Labels()) != len(s.lessons) {
		t.Errorf("the model knows only %v", model.Labels())
	}
	// Black pictures may be taken for dark bars, but not for a bare wall.
	wall := raster.NewImage(200, 150, 3)
	for i := range wall.Pix {
		wall.Pix[i] = 150
	}
	expect(t, search(model, wall), "", 0)
}

func TestDamagedPartsAreRefused(t *testing.T) {
	part, err := newPart(objectPrefix+"tin", object{SmallestPx: 50})
	if err != nil {
		t.Fatal(err)
	}
	part.Data[len(part.Data)/2]++
	if _, err := Assemble([]Part{part}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}

func TestAViewThatCannotBeLoadedEndsTheUpdate(t *testing.T) {
	lost := errors.New("lost")
	learner := NewLearner(func(int64) (View, error) { return View{}, lost })
	if _, err := learner.Update(context.Background(), []Lesson{{"tin", []int64{1}}}, nil); !errors.Is(err, lost) {
		t.Errorf("got %v", err)
	}
}
