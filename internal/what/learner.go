package what

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"cogvis/internal/parallel"
	"cogvis/internal/what/readout"
	"cogvis/internal/what/vtu"
)

// Lesson is the views of one label, by their ids, the oldest first. The empty label is clutter.
type Lesson struct {
	Label string
	Views []int64
}

// Learner keeps a model in line with the lessons. An object is learned from its own views and the clutter,
// so teaching one leaves the others as they are.
type Learner struct {
	// IsFace, if set, tells faces from other objects. It is called from several goroutines.
	IsFace func(View) bool

	load  func(id int64) (View, error)
	parts map[string]Part
	model *Model

	clutterIDs []int64
	clutter    map[bool][]vtu.Scene
}

// NewLearner returns a learner without objects. It calls load from several goroutines.
func NewLearner(load func(id int64) (View, error)) *Learner {
	return &Learner{load: load, parts: map[string]Part{}, model: new(Model)}
}

// Restore starts from the parts of an earlier Update. If they are stale or damaged, nothing changes.
func (l *Learner) Restore(parts []Part) error {
	model, err := l.model.Next(parts)
	if err != nil {
		return err
	}
	l.model, l.parts = model, map[string]Part{}
	for _, part := range parts {
		l.parts[part.Name] = part
	}
	return nil
}

// Update learns the lessons that have changed, forgets those that are gone, and returns the model's parts.
// What it has learned before an error or a cancellation is kept for the next call. progress may be nil.
func (l *Learner) Update(ctx context.Context, lessons []Lesson, progress func(done, total int)) ([]Part, error) {
	lessons = slices.DeleteFunc(slices.Clone(lessons), func(lesson Lesson) bool { return len(lesson.Views) == 0 })
	var clutterIDs []int64
	if i := slices.IndexFunc(lessons, func(lesson Lesson) bool { return lesson.Label == "" }); i >= 0 {
		clutterIDs = lessons[i].Views
		lessons = slices.Delete(lessons, i, i+1)
	}
	if !slices.Equal(clutterIDs, l.clutterIDs) || l.clutter == nil {
		l.clutterIDs, l.clutter = slices.Clone(clutterIDs), map[bool][]vtu.Scene{}
	}
	slices.SortFunc(lessons, func(a, b Lesson) int { return cmp.Compare(slices.Max(a.Views), slices.Max(b.Views)) })

	l.followRenaming(lessons)
	changed := slices.DeleteFunc(slices.Clone(lessons), func(lesson Lesson) bool {
		o := l.object(lesson.Label)
		return o != nil && o.Taught == l.taught(lesson)
	})
	if err := l.learn(ctx, changed, progress); err != nil {
		return nil, err
	}

	var parts []Part
	var examples []readout.Example
	for _, lesson := range lessons {
		parts = append(parts, l.parts[objectPrefix+lesson.Label])
		examples = append(examples, l.object(lesson.Label).Examples...)
	}
	shared, known := l.parts[readoutPart]
	if !known || len(parts) != len(l.parts)-1 {
		var err error
		if shared, err = newPart(readoutPart, readout.Train(examples)); err != nil {
			return nil, err
		}
	}
	if err := l.Restore(append(parts, shared)); err != nil {
		return nil, err
	}
	return slices.SortedFunc(maps.Values(l.parts), func(a, b Part) int { return strings.Compare(a.Name, b.Name) }), nil
}

// followRenaming hands each part whose views now have another label over to that.
func (l *Learner) followRenaming(lessons []Lesson) {
	learned := map[uint64]Part{}
	for _, part := range l.parts {
		if o := l.model.opened[part.Version]; o != nil {
			learned[o.Taught] = part
		}
	}
	for _, lesson := range lessons {
		if part, known := learned[l.taught(lesson)]; known && part.Name != objectPrefix+lesson.Label {
			if l.parts[part.Name].Version == part.Version { // Two labels may have been swapped.
				delete(l.parts, part.Name)
			}
			part.Name = objectPrefix + lesson.Label
			l.parts[part.Name] = part
		}
	}
}

func (l *Learner) object(label string) *object {
	return l.model.opened[l.parts[objectPrefix+label].Version]
}

func (l *Learner) taught(lesson Lesson) uint64 {
	ids, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(lesson.Views, l.clutterIDs))
	return checksum(ids)
}

// learn trains the lessons side by side.
func (l *Learner) learn(ctx context.Context, lessons []Lesson, progress func(done, total int)) error {
	var mu sync.Mutex
	clutter := func(grey bool) (scenes []vtu.Scene, err error) {
		mu.Lock()
		defer mu.Unlock()
		if l.clutter[grey] == nil {
			l.clutter[grey], err = clutterScenes(l.clutterIDs, l.load, grey)
		}
		return l.clutter[grey], err
	}
	done, failures := 0, make([]error, len(lessons))
	parallel.For(len(lessons), func(i int) {
		o, err := l.learnObject(ctx, lessons[i].Views, clutter)
		var part Part
		if err == nil {
			o.Taught = l.taught(lessons[i])
			part, err = newPart(objectPrefix+lessons[i].Label, o)
		}
		if failures[i] = err; err != nil {
			return
		}
		mu.Lock()
		defer mu.Unlock()
		delete(l.parts, readoutPart)
		if l.model.opened == nil {
			l.model.opened = map[uint64]*object{}
		}
		l.parts[part.Name], l.model.opened[part.Version] = part, o
		if done++; progress != nil {
			progress(done, len(lessons))
		}
	})
	return cmp.Or(ctx.Err(), errors.Join(failures...))
}
