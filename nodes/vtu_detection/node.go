// Package vtudetection is the node that searches the whole scene for the taught objects.
package vtudetection

import (
	"maps"
	"slices"
	"time"

	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/what"
)

// Params are the node's parameters.
type Params struct {
	MinScore  float64 `param:"min_score" default:"0.5" min:"0.01" max:"1" doc:"The lowest score reported. Raise it for fewer false reports, lower it for fewer misses."`
	RateHz    float64 `param:"rate" default:"15" min:"0.1" max:"240" unit:"Hz" doc:"How often the scene is searched, at most. Time grows with it."`
	MinSizePx float64 `param:"min_size" default:"32" min:"32" max:"1000" unit:"px" doc:"The smallest object looked for. Sizes below the usual ones are searched every 0.4 s, and each time while something that small is in view."`
}

// Node reads left/image_rect, model, bias and focus, and publishes candidates. On request it publishes an object's VTU map.
var Node = port.Define("vtu_detection", configure)

const (
	// finePeriod is how often the costly finest scales are searched.
	finePeriod = 400 * time.Millisecond
	// shiftPeriod bounds the extra searches where every frame has depth, so that none is free.
	shiftPeriod = time.Second
	mapLease    = 2 * time.Second
)

type node struct {
	*port.Node
	params     *Params
	candidates *port.Publisher[msg.Candidates]
	maps       *port.Publisher[msg.VTUMap]
	shown      *port.Publisher[msg.Image]

	model    *what.Model
	detector what.Detector
	// searched and searchedFine are the stamps of the last images searched. Zero makes the next one due.
	searched, searchedFine time.Duration
	// shifted is the stamp at which the searches were last moved to other frames.
	shifted   time.Duration
	requested map[string]time.Duration
	// favoured is the label that a task is looking for, until the given time.
	favoured      string
	favouredUntil time.Duration
}

func configure(n *port.Node, params *Params) error {
	d := &node{
		Node: n, params: params, model: new(what.Model), requested: map[string]time.Duration{},
		candidates: port.Publish(n, msg.CandidateLists), maps: port.Publish(n, msg.VTUMaps), shown: port.Publish(n, msg.ShownVTUMap),
	}
	port.Subscribe(n, msg.Models, d.onModel)
	port.Subscribe(n, msg.Biases, func(bias msg.Bias) { d.favoured, d.favouredUntil = bias.Label, n.Now()+bias.Duration })
	port.Subscribe(n, msg.Rectified, d.onImage)
	port.Subscribe(n, msg.Foci, d.onFocus)
	port.Subscribe(n, msg.VTUMapRequests, func(label msg.String) {
		if slices.Contains(d.model.Labels(), label.Data) {
			d.requested[label.Data] = n.Now()
		}
	})
	return nil
}

func (d *node) onModel(message msg.Model) {
	parts := make([]what.Part, len(message.Parts))
	for i, part := range message.Parts {
		parts[i] = what.Part(part)
	}
	model, err := d.model.Next(parts)
	if d.Health.Fault("model", err); err == nil {
		d.model, d.searched = model, 0
		d.Health.Note("objects", len(model.Labels()))
	}
}

// due allows for jitter in the stamps, and for time that has jumped back.
func due(last, now, period time.Duration) bool {
	return last == 0 || now <= last || now-last >= period*9/10
}

// onFocus moves the searches off the frames that stereo and attention work on, where they would delay the head.
func (d *node) onFocus(focus msg.Focus) {
	if stamp := focus.Header.Stamp; stamp == d.searched && due(d.shifted, stamp, shiftPeriod) && !d.Lockstep() {
		d.shifted, d.searched = stamp, 0
	}
}

func (d *node) onImage(image msg.Image) {
	stamp := image.Header.Stamp
	if !due(d.searched, stamp, time.Duration(float64(time.Second)/d.params.RateHz)) {
		return
	}
	picture, err := image.Raster()
	if d.Health.Warn("image", err); err != nil {
		return
	}
	d.searched = stamp
	usualPx := max(d.model.MinSizePx(), d.params.MinSizePx)
	query := what.Query{MinScore: d.params.MinScore, MinSizePx: usualPx, Brief: true}
	if d.Now() < d.favouredUntil {
		query.Favour, query.Brief = d.favoured, false
	}
	if due(d.searchedFine, stamp, finePeriod) {
		d.searchedFine, query.MinSizePx = stamp, d.params.MinSizePx
	}
	result := msg.Candidates{Header: image.Header}
	for _, found := range d.detector.Detect(d.model, picture, query) {
		result.Candidates = append(result.Candidates, msg.Candidate{Label: found.Label, Score: found.Score, Box: found.Box})
		if found.Box.Size() < usualPx {
			d.searchedFine = 0
		}
	}
	d.candidates.Send(result)
	d.publishMaps(image.Header)
	if d.shown.Wanted() {
		d.showMap(result, query.Favour)
	}
}

func (d *node) showMap(found msg.Candidates, favoured string) {
	labels := []string{favoured}
	for _, candidate := range found.Candidates {
		labels = append(labels, candidate.Label)
	}
	if known := d.model.Labels(); len(known) > 0 {
		labels = append(labels, known[len(known)-1])
	}
	for _, label := range labels {
		if responses := d.detector.Map(d.model, label); responses != nil {
			d.shown.Send(msg.ImageOf(found.Header, responses))
			return
		}
	}
}

func (d *node) publishMaps(header msg.Header) {
	maps.DeleteFunc(d.requested, func(_ string, at time.Duration) bool { return (d.Now() - at).Abs() > mapLease })
	for _, label := range slices.Sorted(maps.Keys(d.requested)) {
		if responses := d.detector.Map(d.model, label); responses != nil {
			d.maps.Send(msg.VTUMap{Label: label, Map: msg.ImageOf(header, responses)})
		}
	}
}
