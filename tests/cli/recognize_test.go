package cli

import (
	"strings"
	"testing"

	"cogvis/internal/raster"
	"cogvis/internal/source"
)

func TestRecognizeNamesTheMiddleOrNothing(t *testing.T) {
	boxes := studio(t)
	succeed(t, "teach --memory m --list held/views.csv")
	x, y := boxes[0].Centre()
	side := 1.5 * max(boxes[0].W, boxes[0].H)
	for frame, err := range source.Frames("empty/left", "held/left/0.png") {
		middle := must(frame, err).Image.Crop(raster.Box{X: x - side/2, Y: y - side/2, W: side, H: side}.Rect())
		write("middles/"+strings.ReplaceAll(frame.File, "/", "-"), must(middle.PNG()))
	}

	records := succeed(t, "recognize --memory m middles/held-left-0.png middles/empty-left-0.png")
	label, present := records[1]["label"]
	if records[0]["label"] != "Soup can" || records[0]["score"].(float64) < 0.5 || label != nil || !present {
		t.Errorf("the can and the empty room gave %v", records)
	}
	if forced := succeed(t, "recognize --memory m --min-score 0 middles/empty-left-0.png"); forced[0]["label"] != "Soup can" {
		t.Errorf("--min-score 0 gave %v", forced)
	}
	if _, stderr, err := cogvis("recognize", "--memory", "m", "--min-score", "50", "middles"); err == nil || !strings.Contains(stderr, "0 to 1") {
		t.Errorf("a score of 50 gave %v: %s", err, stderr)
	}
}
