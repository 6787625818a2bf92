package vtudetection

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/raster"
	"cogvis/internal/what"
)

// board draws a target of coloured rings on a grey ground.
func board(box raster.Box) *raster.Image {
	picture := raster.NewImage(240, 180, 3)
	for i := range picture.W * picture.H {
		u, v := (float64(i%picture.W)-box.X)/box.W, (float64(i/picture.W)-box.Y)/box.H
		colour := []uint8{120, 120, 125}
		if min(u, v) >= 0 && max(u, v) < 1 {
			colour = [][]uint8{{220, 40, 40}, {240, 230, 60}, {30, 60, 170}}[int(9*((u-0.4)*(u-0.4)+(v-0.3)*(v-0.3)))%3]
		}
		copy(picture.Pix[3*i:], colour)
	}
	return picture
}

func boardModel(t *testing.T) (model msg.Model) {
	box := raster.Box{X: 70, Y: 40, W: 90, H: 90}
	learner := what.NewLearner(func(int64) (what.View, error) { return what.NewView(board(box), box) })
	parts, err := learner.Update(context.Background(), []what.Lesson{{Label: "board", Views: []int64{1}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, part := range parts {
		model.Parts = append(model.Parts, msg.ModelPart(part))
	}
	return model
}

func TestImagesAreSearchedAtTheRateAndBadMessagesChangeNothing(t *testing.T) {
	bus := port.NewBus(port.Config{Lockstep: true})
	defer bus.Close()
	if _, err := bus.Start(Node, map[string]any{"rate": 10.0}); err != nil {
		t.Fatal(err)
	}
	client := bus.Join("test")
	var results []msg.Candidates
	var maps []msg.VTUMap
	port.Subscribe(client, msg.CandidateLists, func(c msg.Candidates) { results = append(results, c) })
	port.Subscribe(client, msg.VTUMaps, func(m msg.VTUMap) { maps = append(maps, m) })
	settle := func() {
		if err := bus.Settle(); err != nil {
			t.Fatal(err)
		}
	}
	models, images := port.Publish(client, msg.Models), port.Publish(client, msg.Rectified)
	models.Send(boardModel(t))
	settle()
	models.Send(msg.Model{Parts: []msg.ModelPart{{Name: "object/board", Data: []uint8{1, 2}}}})
	images.Send(msg.Image{Header: msg.Header{Stamp: time.Millisecond}})
	port.Publish(client, msg.VTUMapRequests).Send(msg.String{Data: "board"})
	settle()

	far := raster.Box{X: 150, Y: 100, W: 36, H: 36}
	for frame := range time.Duration(6) {
		images.Send(msg.ImageOf(msg.Header{Stamp: time.Second + frame*50*time.Millisecond}, board(far)))
		settle()
	}
	if len(results) != 3 || len(maps) != 3 {
		t.Fatalf("six images at 20 Hz gave %d results and %d maps", len(results), len(maps))
	}
	for _, result := range results {
		if found := result.Candidates; len(found) != 1 || found[0].Label != "board" || found[0].Box.IoU(far) < 0.7 {
			t.Errorf("at %v found %v, want the board at %v", result.Header.Stamp, found, far)
		}
	}
}

func TestSearchesMoveOffTheFramesThatAttentionTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bus := port.NewBus(port.Config{})
		defer bus.Close()
		var searched []time.Duration
		var images *port.Publisher[msg.Image]
		var foci *port.Publisher[msg.Focus]
		const period = time.Second / 30
		_, _ = bus.Start(Node, nil)
		_, _ = bus.Start(port.Define("test", func(n *port.Node, _ *struct{}) error {
			images, foci = port.Publish(n, msg.Rectified), port.Publish(n, msg.Foci)
			port.Subscribe(n, msg.CandidateLists, func(c msg.Candidates) { searched = append(searched, c.Header.Stamp/period) })
			return nil
		}), nil)
		for frame := time.Duration(1); frame <= 8; frame++ {
			header := msg.Header{Stamp: frame * period}
			images.Send(msg.ImageOf(header, raster.NewImage(64, 64, 3)))
			if synctest.Wait(); frame%2 == 1 {
				foci.Send(msg.Focus{Header: header})
			}
			synctest.Wait()
		}
		if want := []time.Duration{1, 2, 4, 6, 8}; !slices.Equal(searched, want) {
			t.Errorf("the frames %v were searched, want %v", searched, want)
		}
	})
}
