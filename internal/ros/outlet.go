//go:build ros

package ros

import (
	"fmt"
	"reflect"
	"sync"
	"time"

	"cogvis/internal/cdr"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/ros/rcl"
)

const (
	// losslessDepth stands for "never drop": ROS's keep-all would block a node on a dead subscriber.
	losslessDepth = 1000
	// leastDepth gives a reliable transport a few frames' time to repeat a lost one. It builds no
	// backlog, as the node's mailbox keeps only the newest.
	leastDepth = 4
)

func depthOf(qos port.QoS) int {
	if qos.Depth == 0 {
		return losslessDepth
	}
	return max(qos.Depth, leastDepth)
}

// outlet publishes one topic, and measures its rate and latency.
type outlet struct {
	bridge    *bridge
	topic     string
	latched   bool
	publisher *rcl.Publisher

	mu      sync.Mutex
	buffer  []byte
	sent    int
	slowest time.Duration
}

func (b *bridge) Publish(p port.Port) port.Outlet {
	// A reliable publisher suits both kinds of subscriber.
	qos := rcl.QoS{Depth: depthOf(p.QoS), Reliable: true, Latched: p.QoS.Latched}
	if qos.Latched {
		qos.Depth = 1
	}
	topic := b.TopicName(p.Name)
	b.process.countPublisher(topic, +1)
	b.onClose(func() { b.process.countPublisher(topic, -1) })
	publisher, err := b.node.NewPublisher(b.followBase(p.Name), p.ROSType(), qos)
	if !b.keep(p.Name, publisher, err) {
		return port.NoBridge{}.Publish(p)
	}
	out := &outlet{bridge: b, topic: topic, latched: qos.Latched, publisher: publisher}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.outlets = append(b.outlets, out)
	return out
}

func (o *outlet) Wanted() bool { return o.publisher.Wanted() }

func (o *outlet) Send(message any) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sent++
	if stamp := stampOf(message); stamp > 0 {
		o.slowest = max(o.slowest, o.bridge.now()-stamp)
	}
	if o.latched || o.Wanted() {
		o.buffer = cdr.Encode(o.buffer, message)
		o.bridge.health.Warn("publishing "+o.topic, o.publisher.Send(o.buffer))
	}
	if o.latched { // Such a message is rare, and may be the whole model.
		o.buffer = nil
	}
}

func stampOf(message any) time.Duration {
	if fields := reflect.ValueOf(message); fields.NumField() > 0 {
		if header, ok := reflect.TypeAssert[msg.Header](fields.Field(0)); ok {
			return header.Stamp
		}
	}
	return 0
}

// report notes what was sent since the last report.
func (o *outlet) report(elapsed time.Duration) {
	o.mu.Lock()
	defer o.mu.Unlock()
	text := fmt.Sprintf("%.1f Hz", float64(o.sent)/elapsed.Seconds())
	if o.slowest > 0 {
		text += fmt.Sprintf(", latency up to %.1f ms", o.slowest.Seconds()*1000)
	}
	o.bridge.health.Note("out "+o.topic, text)
	o.sent, o.slowest = 0, 0
}
