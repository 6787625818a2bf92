package port

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"cogvis/internal/param"
)

// Node is one running node: a mailbox, and the goroutine that works through it.
type Node struct {
	Name   string
	Log    *slog.Logger
	Health *Health

	bus      *Bus
	bridge   Bridge
	clock    *Clock
	params   any
	inactive atomic.Bool
	debts    []*debt // guarded by the bus's lock
	mailbox  mailbox
	ctx      context.Context
	cancel   context.CancelFunc
	running  sync.WaitGroup
	stop     sync.Once
	onStop   []func()
	onParams func()

	afterHandlers []func()
}

func (b *Bus) newNode(name string, s Surroundings) *Node {
	n := &Node{Name: name, Log: s.Health.log, Health: s.Health, bus: b, bridge: s.Bridge, clock: s.Clock}
	n.mailbox.wake = make(chan struct{}, 1)
	n.ctx, n.cancel = context.WithCancel(context.Background())
	b.locked(func() { b.nodes = append(b.nodes, n) })
	return n
}

// Lockstep reports whether the node runs offline, where waiting for a result costs no frames.
func (n *Node) Lockstep() bool { return n.bus.config.Lockstep }

// Post runs do on the node's goroutine. It may be called from any goroutine.
func (n *Node) Post(do func()) { n.mailbox.put(letter{handle: do}) }

// Background runs slow work beside the handlers; work must not touch the node's state. The function
// that it returns, if any, then runs on the node's goroutine. The context ends when the node stops.
func (n *Node) Background(work func(ctx context.Context) (then func())) {
	run := func() {
		if then := work(n.ctx); then != nil {
			n.Post(then)
		}
	}
	if n.Lockstep() {
		n.Post(run)
		return
	}
	n.running.Go(func() { _ = n.survive(run) })
}

// OnParams registers what to do after parameters have changed at run time.
func (n *Node) OnParams(do func()) { n.onParams = do }

// ChangeParams applies a change between two calls of the node's handlers. The caller has validated it.
func (n *Node) ChangeParams(changes map[string]any) {
	n.Post(func() {
		n.Health.Fault("parameters", param.Apply(n.params, changes))
		if n.onParams != nil {
			n.onParams()
		}
	})
}

// OnStop registers a clean-up. They run in reverse order, after the last handler.
func (n *Node) OnStop(do func()) { n.onStop = append(n.onStop, do) }

// Stop ends the node and waits for its work. It must not be called from one of its handlers.
func (n *Node) Stop() {
	n.stop.Do(func() {
		n.bus.locked(func() { n.inactive.Store(true) })
		n.cancel()
		n.running.Wait()
		for _, do := range slices.Backward(n.onStop) {
			do()
		}
		n.failDebts()
		n.bridge.Close()
		n.bus.locked(func() {
			n.bus.nodes = slices.DeleteFunc(n.bus.nodes, func(other *Node) bool { return other == n })
		})
	})
}

// Activate lets a node from Configure run.
func (n *Node) Activate() {
	n.inactive.Store(false)
	if n.Lockstep() {
		return
	}
	n.running.Go(func() {
		for n.ctx.Err() == nil {
			if ran, _ := n.runNext(); !ran {
				select {
				case <-n.mailbox.wake:
				case <-n.ctx.Done():
				}
			}
		}
	})
}

func (n *Node) runNext() (ran bool, err error) {
	handle := n.mailbox.take()
	if handle == nil {
		return false, nil
	}
	return true, n.survive(func() {
		handle()
		for _, do := range n.afterHandlers {
			do()
		}
	})
}

// survive turns a panic into a fault in the node's health, as a node never dies of a message.
func (n *Node) survive(do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v\n%s", n.Name, cause, debug.Stack())
			n.Health.Fault("internal", err)
		}
	}()
	do()
	return nil
}
