package port_test

import (
	"errors"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"cogvis/internal/port"
	"cogvis/internal/port/porttest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func specOf(configure func(*port.Node)) port.Spec {
	return port.Define("test", func(n *port.Node, _ *struct{}) error {
		configure(n)
		return nil
	})
}

func TestConformance(t *testing.T) {
	bus := port.NewBus(port.Config{})
	porttest.Run(t, func(t *testing.T, configure func(*port.Node)) *port.Node {
		n, err := bus.Start(specOf(configure), nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(n.Stop)
		return n
	})
}

func TestDrivenTimersSkipTicksAndSurviveAJumpBack(t *testing.T) {
	bus := port.NewBus(port.Config{Lockstep: true})
	defer bus.Close()
	var ticks []time.Duration
	n := bus.Join("timer")
	n.Every(10, func() { ticks = append(ticks, n.Now()) })
	for _, now := range []time.Duration{5, 10, 55, 59, 60, 3, 12, 13} {
		bus.SetTime(now)
		if err := bus.Settle(); err != nil {
			t.Fatal(err)
		}
	}
	if want := []time.Duration{10, 55, 60, 13}; !slices.Equal(ticks, want) {
		t.Errorf("ticked at %d, want %d", ticks, want)
	}
}

func TestSystemTimersFollowTheirPeriodAndEndWithTheNode(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		n := port.NewBus(port.Config{}).Join("timer")
		var ticks atomic.Int64
		timer := n.Every(10*time.Millisecond, func() { ticks.Add(1) })
		inASecond := func() int64 {
			time.Sleep(time.Second)
			synctest.Wait()
			return ticks.Swap(0)
		}
		fast := inASecond()
		timer.SetPeriod(time.Second / 2)
		slow := inASecond()
		n.Stop()
		if stopped := inASecond(); fast != 100 || slow != 2 || stopped != 0 {
			t.Errorf("ticked %d, %d and %d times", fast, slow, stopped)
		}
	})
}

func TestAProblemThatComesAndGoesIsLoggedOnce(t *testing.T) {
	var log strings.Builder
	health := port.NewHealth(slog.New(slog.NewTextHandler(&log, nil)))
	for range 3 {
		health.Warn("camera", errors.New("silent"))
		health.Warn("camera", nil)
	}
	if strings.Count(log.String(), "silent") != 1 {
		t.Error(log.String())
	}
}

func TestAnInactiveNodeKeepsOnlyStateAndRefusesRequests(t *testing.T) {
	bus := port.NewBus(port.Config{Lockstep: true})
	defer bus.Close()
	events, state := port.Topic[string]{Name: "events"}, port.Topic[string]{Name: "state", QoS: port.Latest}
	ask := port.Service[string, string]{Name: "ask"}
	var got []string
	note := func(text string) { got = append(got, text) }
	n, err := bus.Configure(specOf(func(n *port.Node) {
		port.Subscribe(n, events, note)
		port.Subscribe(n, state, note)
		port.Serve(n, ask, func(q string, _ func(string)) { note(q) })
	}), nil, port.Surroundings{Bridge: port.NoBridge{}, Health: port.NewHealth(slog.New(slog.DiscardHandler))})
	if err != nil {
		t.Fatal(err)
	}
	other := bus.Join("other")
	port.Publish(other, events).Send("event")
	port.Publish(other, state).Send("state")
	port.Use(other, ask).Call("request", func(_ string, err error) { note(err.Error()) })
	n.Activate()
	if err := bus.Settle(); err != nil || strings.Join(got, "; ") != "state; test is not active" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAnIdleNodeTicksOnceASecondAndWakesAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ticks atomic.Int32
		idle, bus := true, port.NewBus(port.Config{})
		defer bus.Close()
		n, _ := bus.Start(specOf(func(n *port.Node) {
			n.EveryUnless(func() bool { return idle }, 100*time.Millisecond, func() { ticks.Add(1) })
		}), nil)
		time.Sleep(3050 * time.Millisecond)
		dozing := ticks.Swap(0)
		n.Post(func() { idle = false })
		time.Sleep(500 * time.Millisecond)
		if awake := ticks.Load(); dozing != 4 || awake != 5 {
			t.Errorf("%d ticks in 3 s while idle and %d in 0.5 s after, want 4 and 5", dozing, awake)
		}
	})
}
