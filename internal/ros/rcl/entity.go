//go:build ros

package rcl

// #include "rcl.h"
import "C"

import (
	"context"
	"io"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/tiiuae/rclgo/pkg/rclgo"
)

// entity keeps a closed C object from being used.
type entity struct {
	node   *Node
	object io.Closer
	// waiter runs the entity's callbacks, if it has any.
	waiter *waiter

	mu     sync.Mutex
	closed bool
}

func (e *entity) use(do func() error) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.closed {
		return nil
	}
	return do()
}

// open creates the entity's C object, and has its callbacks run.
func (e *entity) open(create func() (io.Closer, error)) error {
	return e.change(func() error {
		object, err := create()
		if e.object = object; err == nil && e.waiter != nil {
			e.waiter.objects = append(e.waiter.objects, object)
		}
		return err
	})
}

// Close removes the entity from the graph. Later calls on it do nothing.
func (e *entity) Close() {
	_ = e.change(func() error {
		if e.waiter != nil {
			e.waiter.objects = slices.DeleteFunc(e.waiter.objects, func(o io.Closer) bool { return o == e.object })
		}
		return e.use(func() error {
			e.closed = true
			return e.object.Close()
		})
	})
}

// change pauses the entity's waiter meanwhile, as a wait set's entities are fixed.
func (e *entity) change(do func() error) error {
	e.node.mu.Lock()
	defer e.node.mu.Unlock()
	if e.waiter != nil {
		e.waiter.pause()
		defer e.waiter.resume(e.node.node.Context())
	}
	runtime.LockOSThread() // rcl keeps the text of an error with the thread.
	defer runtime.UnlockOSThread()
	return brief(do())
}

// waiter is a goroutine that runs the callbacks of some entities, one after another.
type waiter struct {
	objects []io.Closer
	cancel  context.CancelFunc
	running sync.WaitGroup
}

func (w *waiter) pause() {
	if w.cancel != nil {
		w.cancel()
	}
	w.running.Wait()
}

func (w *waiter) resume(in *rclgo.Context) {
	if len(w.objects) == 0 {
		return
	}
	var ctx context.Context
	ctx, w.cancel = context.WithCancel(context.Background())
	w.running.Go(func() {
		// rclgo takes a wake-up without work for an error, and returns.
		for w.wait(ctx, in); ctx.Err() == nil; w.wait(ctx, in) {
			time.Sleep(time.Millisecond)
		}
	})
}

func (w *waiter) wait(ctx context.Context, in *rclgo.Context) {
	set, err := in.NewWaitSet()
	if err != nil {
		return
	}
	defer set.Close()
	for _, object := range w.objects {
		switch object := object.(type) {
		case *rclgo.Subscription:
			set.AddSubscriptions(object)
		case *rclgo.Service:
			set.AddServices(object)
		case *rclgo.Client:
			set.AddClients(object)
		}
	}
	returned := make(chan struct{})
	var insisting sync.WaitGroup
	defer insisting.Wait()
	defer close(returned)
	insisting.Go(func() { insist(ctx, set, returned) })
	_ = set.Run(ctx)
}

// insist repeats rclgo's call to end a wait, which rmw loses if it comes just as a message has woken the set.
func insist(ctx context.Context, set *rclgo.WaitSet, returned <-chan struct{}) {
	condition := handle[C.rcl_guard_condition_t](set, "cancelWait", "rclGuardCondition")
	select {
	case <-ctx.Done():
	case <-returned:
	}
	for {
		select {
		case <-time.After(10 * time.Millisecond):
			C.rcl_trigger_guard_condition(condition)
		case <-returned:
			return
		}
	}
}
