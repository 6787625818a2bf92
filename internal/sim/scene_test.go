package sim

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cogvis/internal/raster"
)

// documentedScene returns the example of the manual.
func documentedScene(tb testing.TB) string {
	page, err := os.ReadFile("../../docs/simulator.md")
	if err != nil {
		tb.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(page), "```yaml\n")
	scene, _, _ := strings.Cut(rest, "```")
	return scene
}

func TestTheDocumentedScenePlays(t *testing.T) {
	green, folder := raster.NewImage(8, 8, 3), t.TempDir()
	for i := 1; i < len(green.Pix); i += 3 {
		green.Pix[i] = 255
	}
	photograph, err := green.PNG()
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"scene.yaml": []byte(documentedScene(t)), "label.png": photograph, "office.png": photograph} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w := New(Small(1))
	if err := w.Load(filepath.Join(folder, "scene.yaml")); err != nil {
		t.Fatal(err)
	}
	if w.pass(1); w.Shown() != "" || math.Abs(w.Find("football").Pose.PositionM.Y-0.8) > 1e-6 {
		t.Errorf("after 1 s the hand shows %q, and the ball is at %v", w.Shown(), w.Find("football").Pose.PositionM)
	}
	w.pass(3)
	f := w.RenderLeft()
	if r, g, _ := f.Left.RGB(160, 120); w.Shown() != "my tin" || !f.Shows(w.Hand.Held(), 160, 120) || r > 20 || g < 150 {
		t.Errorf("after 4 s the hand shows %q, with red %d and green %d", w.Shown(), r, g)
	}
	if w.pass(10); w.Hand.Held() != nil {
		t.Error("the hand has not put the tin down")
	}
}

var faultyScenes = map[string]string{
	"wall: []":                                                 "field wall not found",
	"walls: ['#12']":                                           "#rrggbb",
	"walls: [a, b, c, d, e]":                                   "four walls",
	"floor: absent.png":                                        "absent.png",
	"objects: [{name: unicorn}]":                               "choose from cereal box",
	"objects: [{shape: ball}]":                                 "needs a name",
	"script: [{show: unicorn}]":                                "no object \"unicorn\"",
	"script: [{at: .nan}]":                                     "from 0 to",
	"objects: [{name: a, shape: cone}]":                        "box, cylinder or ball",
	"objects: [{name: a, shape: box, size: [1, 1, .nan]}]":     "needs a size",
	"objects: [{name: a, shape: box, size: [1, 1, 1]}]":        "needs textures",
	"objects: [{name: book, at: [1e300, 0, 0]}]":               "within",
	"objects: [{name: book, at: [1, 0, 1], swing: [0, 1, 0]}]": "needs a period",
	"objects: [{name: book, swing: [0, 1, 0], period: 2}]":     "needs a place",
}

func TestAFaultySceneIsNamed(t *testing.T) {
	for scene, want := range faultyScenes {
		if err := New(Small(1)).load([]byte(scene), t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", scene, err)
		}
	}
}

func FuzzAnAcceptedSceneRenders(f *testing.F) {
	f.Add(strings.NewReplacer("label.png", "'#00ff00'", "office.png", "'#808080'").Replace(documentedScene(f)))
	f.Add("objects: [{name: globe, at: [0, 0, 1.25]}, {name: flask, at: [0.05, 0, 1.25]}, {name: book, at: [0.025, 0, 1.25]}]")
	for scene := range faultyScenes {
		f.Add(scene)
	}
	config, empty := Small(1), f.TempDir()
	config.Width, config.Height = 32, 32
	room := New(config).Room
	f.Fuzz(func(t *testing.T, scene string) {
		w := New(config)
		// Painting a room is slow, and a path could lead out of the empty folder.
		if w.Room = room; strings.ContainsAny(scene, `/\!`) || w.load([]byte(scene), empty) != nil {
			return
		}
		w.pass(3)
		for _, depthM := range w.Render().DepthM.Pix {
			if !(depthM >= 0) {
				t.Fatalf("a depth is %g", depthM)
			}
		}
	})
}
