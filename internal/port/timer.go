package port

import (
	"slices"
	"time"
)

// Timer calls a handler periodically.
type Timer struct {
	// clock's lock guards the rest. On the system's time it is the timer's own, and alarm is set.
	clock        *Clock
	period, last time.Duration
	fire         func()
	alarm        *time.Timer
}

// Every calls tick once a period until the node stops. Ticks that the node is too busy for are skipped.
func (n *Node) Every(period time.Duration, tick func()) *Timer {
	pending := &backlog{limit: 1}
	t := &Timer{clock: n.clock, period: period, fire: func() { n.mailbox.put(letter{handle: tick, from: pending}) }}
	if n.clock == nil {
		t.clock = &Clock{}
	}
	c := t.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	t.last, c.timers = c.now, append(c.timers, t)
	if n.clock == nil {
		t.alarm = time.AfterFunc(t.untilNext(), t.ring)
	}
	n.OnStop(func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.timers = slices.DeleteFunc(c.timers, func(other *Timer) bool { return other == t })
	})
	return t
}

// EveryUnless is Every, but ticks only once a second while the node is idle, as each wake-up costs processor time.
// It asks after each of the node's handlers.
func (n *Node) EveryUnless(idle func() bool, period time.Duration, tick func()) {
	t := n.Every(period, tick)
	if n.clock != nil {
		return // Simulated time must not depend on it.
	}
	n.afterHandlers = append(n.afterHandlers, func() {
		if idle() {
			t.SetPeriod(time.Second)
		} else {
			t.SetPeriod(period)
		}
	})
}

// SetPeriod lets a node with nothing to do tick less often.
func (t *Timer) SetPeriod(period time.Duration) {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	changed := period != t.period
	if t.period = period; changed && t.alarm != nil {
		t.alarm.Reset(t.untilNext())
	}
}

func (t *Timer) ring() {
	t.clock.mu.Lock()
	defer t.clock.mu.Unlock()
	if stopped := len(t.clock.timers) == 0; !stopped {
		t.fire()
		t.alarm.Reset(t.untilNext())
	}
}

// untilNext puts ticks on multiples of their period, so that all timers wake the process together.
func (t *Timer) untilNext() time.Duration {
	return t.period - time.Duration(time.Now().UnixNano())%t.period
}
