//go:build ros

package ros

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"cogvis/internal/ros/rcl"
)

const (
	// lossMemory keeps a warning of lost messages up for long enough to be read.
	lossMemory = 10 * time.Second
	// silenceTolerated lets a slow camera, or discovery at the start, pass without a warning.
	silenceTolerated = 3 * time.Second
	maxHints         = 8
)

// counts is a subscription's traffic at the last report.
type counts struct {
	received, lost    int64
	silent, lossyLeft time.Duration
}

// report notes the traffic since the last report in the node's health, and warns of what is amiss.
func (b *bridge) report() {
	elapsed := time.Since(b.reported)
	b.reported = time.Now()
	b.mu.Lock()
	outlets := slices.Clone(b.outlets)
	b.mu.Unlock()
	for _, out := range outlets {
		out.report(elapsed)
	}

	b.process.mu.Lock()
	defer b.process.mu.Unlock()
	var images []*inlet
	for _, in := range b.process.inlets {
		if in.bridge == b {
			in.report(elapsed)
			if in.isImage() {
				images = append(images, in)
			}
		}
	}
	b.health.Warn("images", b.starvation(images))
}

func (in *inlet) isImage() bool {
	kind := in.port.ROSType()
	return kind == "sensor_msgs/msg/Image" || kind == "sensor_msgs/msg/CompressedImage"
}

func (in *inlet) report(elapsed time.Duration) {
	last := in.reported
	now := counts{received: in.received.Load(), lost: in.lost.Load(), lossyLeft: last.lossyLeft - elapsed}
	if now.received == last.received {
		now.silent = last.silent + elapsed
	}
	if now.lost > last.lost {
		now.lossyLeft = lossMemory
	}
	in.reported = now

	text := "no publisher"
	if len(in.offers) > 0 || in.direct.Load() {
		text = fmt.Sprintf("%.1f Hz, %d skipped while busy, %d lost in transport",
			float64(now.received-last.received)/elapsed.Seconds(), in.skipped.Load(), now.lost)
	}
	in.bridge.health.Note("in "+in.topic, text)
	in.bridge.health.Warn("transport of "+in.topic, errors.Join(in.mismatch(), in.loss()))
}

func (in *inlet) forgetReport() {
	for _, key := range []string{"in ", "transport of ", "reading "} {
		in.bridge.health.Warn(key+in.topic, nil)
	}
}

func (in *inlet) mismatch() error {
	kind := in.port.ROSType()
	if i := slices.IndexFunc(in.offers, func(o rcl.Offer) bool { return o.Type != kind }); i >= 0 {
		return fmt.Errorf("%s is published as %s, where %s was expected: remap %s to another topic",
			in.topic, in.offers[i].Type, kind, in.port.Name)
	}
	return nil
}

func (in *inlet) loss() error {
	if in.reported.lossyLeft <= 0 || !in.isImage() {
		return nil
	}
	otherwise := "make the camera reliable"
	if in.qos.Reliable {
		otherwise = "lower the load on the machine and the network"
	}
	return fmt.Errorf("%d frames of %s were lost in transport: set FASTRTPS_DEFAULT_PROFILES_FILE to "+
		"share/cogvis/params/large_images.xml for the camera, or %s", in.reported.lost, in.topic, otherwise)
}

// starvation explains why a node gets no image at all. Any one may be optional, so it names them all.
func (b *bridge) starvation(images []*inlet) error {
	if len(images) == 0 || slices.ContainsFunc(images, func(in *inlet) bool { return in.reported.silent < silenceTolerated }) {
		return nil
	}
	var reasons []string
	for _, in := range images {
		if len(in.offers) == 0 {
			reasons = append(reasons, "nobody publishes "+in.topic)
		} else {
			reasons = append(reasons, in.topic+" is silent")
		}
	}
	text := "no images: " + strings.Join(reasons, ", ")
	if slices.ContainsFunc(images, func(in *inlet) bool { return len(in.offers) == 0 }) {
		if hints := b.otherCameras(); len(hints) > 0 {
			text += " (other image topics: " + strings.Join(hints, ", ") + ")"
		}
	}
	return errors.New(text)
}

// otherCameras lists some image topics that the user may have meant.
func (b *bridge) otherCameras() (hints []string) {
	byCamera := func(o rcl.Offer) bool { return !slices.Contains(b.process.kin, path.Base(o.Node)) }
	for _, topic := range slices.Concat(b.node.Topics("sensor_msgs/msg/Image"), b.node.Topics("sensor_msgs/msg/CompressedImage")) {
		taken := slices.ContainsFunc(b.process.inlets, func(in *inlet) bool { return in.topic == topic })
		if !taken && len(hints) < maxHints && slices.ContainsFunc(b.node.Offers(topic), byCamera) {
			hints = append(hints, topic)
		}
	}
	return hints
}
