package what

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"hash/crc64"
	"runtime"
	"slices"
	"strings"
	"sync"
	"weak"

	"cogvis/internal/what/fovea"
	"cogvis/internal/what/gist"
	"cogvis/internal/what/readout"
	"cogvis/internal/what/vtu"
)

// Revision changes whenever the features or the learner do, which makes stored parts stale.
const Revision = 8

// Part is one piece of a model, to be stored or sent: an object, or what all objects share.
type Part struct {
	Name string
	// Version is the checksum of Data.
	Version uint64
	Data    []uint8
}

const (
	readoutPart  = "readout"
	objectPrefix = "object/"
)

var checksums = crc64.MakeTable(crc64.ECMA)

func newPart(name string, content any) (Part, error) {
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(content)
	return Part{name, checksum(data.Bytes()), data.Bytes()}, err
}

// checksum depends on the revision too, so that a part of another one is refused.
func checksum(data []byte) uint64 { return crc64.Update(Revision, checksums, data) }

func (p Part) check() error {
	if checksum(p.Data) != p.Version {
		return fmt.Errorf("the model's part %q is damaged, or comes from another release of cogvis", p.Name)
	}
	return nil
}

func (p Part) open(into any) error {
	if err := p.check(); err != nil {
		return err
	}
	return decode(p.Data, into)
}

// inUse holds a weak pointer to each decoded object by its version, so that the nodes of a process share it.
var inUse sync.Map

func (p Part) object() (o *object, err error) {
	if err := p.check(); err != nil {
		return nil, err
	}
	if known, ok := inUse.Load(p.Version); ok {
		if o = known.(weak.Pointer[object]).Value(); o != nil {
			return o, nil
		}
	}
	if err := decode(p.Data, &o); err != nil {
		return nil, err
	}
	pointer, version := weak.Make(o), p.Version
	inUse.Store(version, pointer)
	runtime.AddCleanup(o, func(version uint64) { inUse.CompareAndDelete(version, pointer) }, version)
	return o, nil
}

// object is all that has been learned of one label.
type object struct {
	// Taught is the checksum of the views and the clutter that it was learned from.
	Taught     uint64
	SmallestPx float64
	Grey       bool
	Units      []vtu.Unit
	GreyUnits  []vtu.Unit
	Expert     *fovea.Expert
	Examples   []readout.Example
	Sketch     *gist.Sketch

	drained    sync.Once
	colourless *object
}

// suited returns the object for pictures with or without colour.
func (o *object) suited(grey bool) *object {
	if grey == o.Grey {
		return o
	}
	o.drained.Do(func() { o.colourless = &object{Units: o.GreyUnits, Expert: o.Expert.Colourless()} })
	return o.colourless
}

// Model is the trained recogniser. It never changes, so goroutines may share it.
type Model struct {
	labels  []string
	objects []*object
	readout *readout.Readout
	// opened lets the next model take over the objects that have not changed.
	opened map[uint64]*object
}

// Assemble makes a model of its parts.
func Assemble(parts []Part) (*Model, error) { return new(Model).Next(parts) }

// Next is Assemble, but quick for the parts that m already has.
func (m *Model) Next(parts []Part) (*Model, error) {
	next := &Model{readout: new(readout.Readout), opened: map[uint64]*object{}}
	for _, part := range slices.SortedFunc(slices.Values(parts), func(a, b Part) int { return strings.Compare(a.Name, b.Name) }) {
		label, isObject := strings.CutPrefix(part.Name, objectPrefix)
		if !isObject {
			if err := part.open(next.readout); err != nil {
				return nil, err
			}
			continue
		}
		o := m.opened[part.Version]
		if o == nil {
			var err error
			if o, err = part.object(); err != nil {
				return nil, err
			}
		}
		next.labels, next.objects, next.opened[part.Version] = append(next.labels, label), append(next.objects, o), o
	}
	return next, nil
}

// Labels returns the names of the objects, sorted.
func (m *Model) Labels() []string { return slices.Clone(m.labels) }
