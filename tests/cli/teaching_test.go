package cli

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"cogvis/internal/opencv"
	"cogvis/internal/raster"
	"cogvis/internal/sim"
)

// calibration is that of sim.Small, as OpenCV writes it.
func calibration(baselineM float64) []byte {
	c := sim.Small(1).Camera()
	matrix := func(name string, rows int, values ...any) string {
		return fmt.Sprintf("%s: !!opencv-matrix\n  rows: %d\n  cols: %d\n  dt: d\n  data: [%s]\n",
			name, rows, len(values)/rows, strings.ReplaceAll(strings.TrimSpace(fmt.Sprintln(values...)), " ", ", "))
	}
	text := fmt.Sprintf("%%YAML:1.0\n---\nimage_width: %d\nimage_height: %d\n", c.W, c.H)
	for _, eye := range []string{"1", "2"} {
		text += matrix("K"+eye, 3, c.Fx, 0, c.Cx-0.5, 0, c.Fy, c.Cy-0.5, 0, 0, 1) + matrix("D"+eye, 1, 0, 0, 0, 0, 0)
	}
	return []byte(text + matrix("R", 3, 1, 0, 0, 0, 1, 0, 0, 0, 1) + matrix("T", 3, -baselineM, 0, 0))
}

// studio makes a working folder with a calibration, the clips empty/ and held/, and the list of held/left.
// It returns the held can's boxes.
func studio(t *testing.T) (boxes []raster.Box) {
	t.Chdir(t.TempDir())
	write("stereo.yml", calibration(sim.Small(1).BaselineM))
	world, list := sim.New(sim.Small(1)), "file,label,x,y,w,h\n"
	shoot := func(clip string, i int) *sim.Frame {
		world.Step(time.Second / 30)
		f := world.Render()
		write(fmt.Sprintf("%s/left/%d.png", clip, i), must(f.Left.PNG()))
		write(fmt.Sprintf("%s/right/%d.png", clip, i), must(f.Right.PNG()))
		return f
	}
	shoot("empty", 0)
	can := world.Hand.Present(sim.Object("soup can"))
	for world.Hand.Busy() {
		world.Step(time.Second / 30)
	}
	for i := range 10 {
		box := shoot("held", i).Box(can)
		boxes = append(boxes, box)
		list += fmt.Sprintf("left\\%d.png,Soup can,%g,%g,%g,%g\n", i, box.X, box.Y, box.W, box.H)
	}
	write("held/views.csv", []byte(list))
	return boxes
}

func boxOf(value any) raster.Box {
	v := value.(map[string]any)["box"].([]any)
	return raster.Box{X: v[0].(float64), Y: v[1].(float64), W: v[2].(float64), H: v[3].(float64)}
}

func TestRunTeachesWhatIsHeldUp(t *testing.T) {
	boxes := studio(t)
	records := succeed(t, "run --left held/left --right held/right --calibration stereo.yml --memory m --teach can --record out/lesson.mp4")
	last, truth := records[len(records)-1], boxes[len(boxes)-1]
	if seen := last["detections"].([]any); len(records) != len(boxes) || boxOf(last["focus"]).IoU(truth) < 0.5 || len(seen) != 1 || boxOf(seen[0]).IoU(truth) < 0.5 {
		t.Errorf("the can is at %v, and the last of %d frames has %v", truth, len(records), last)
	}
	found := succeed(t, "detect --memory m out/lesson.mp4 empty/left")
	if len(found) != len(boxes)+1 || len(found[0]["detections"].([]any)) == 0 || len(found[len(boxes)]["detections"].([]any)) > 0 {
		t.Errorf("the video and an empty room give %v", found)
	}
}

func TestManagingAMemory(t *testing.T) {
	studio(t)
	list := func(memory string) string { return fmt.Sprint(succeed(t, "memory list --memory "+memory)) }
	added := succeed(t, "teach --memory m --list held/views.csv")[0]["added"]
	if again := succeed(t, "teach --memory m --list held/views.csv")[0]; added.(float64) < 5 || again["added"] != 0.0 {
		t.Errorf("a list added %v views, and then %v", added, again)
	}
	succeed(t, "teach --memory m room empty/left")
	succeed(t, "memory rename --memory m ROOM kitchen")
	succeed(t, "memory export --memory m lessons.cogvis")
	succeed(t, "memory import --memory other lessons.cogvis")
	if want := fmt.Sprintf("[map[label:Soup can self_taught:0 views:%v] map[label:kitchen self_taught:0 views:1]]", added); list("other") != want {
		t.Errorf("the other memory lists %s", list("other"))
	}
	shown := succeed(t, "memory show --memory m kitchen --out pictures")
	must(opencv.ReadImage(shown[0]["file"].(string)))
	if succeed(t, "memory forget --memory m kitchen"); strings.Contains(list("m"), "kitchen") {
		t.Errorf("the memory still lists %s", list("m"))
	}
}

func TestBadInputIsNamedAndChangesNothing(t *testing.T) {
	studio(t)
	succeed(t, "teach --memory m can held/left/0.png")
	write("flat.yml", calibration(0))
	write("small.png", must(raster.NewImage(64, 48, 3).PNG()))
	write("broken.png", []byte("no picture"))
	write("typo.yaml", []byte("/**:\n  ros__parameters:\n    self_tech: false\n"))
	for name, row := range map[string]string{"missing": "gone.png,mug", "broken": "broken.png,mug", "outside": "small.png,mug,100,0,20,20"} {
		write(name+".csv", []byte("file,label,x,y,w,h\nheld/left/1.png,mug\n"+row))
	}
	const held, before = "run --left held/left --right held/right --calibration ", "m/memory.db"
	stored := must(os.ReadFile(before))
	for line, cause := range map[string]string{
		"run --left gone --right held/right --calibration stereo.yml":                    "gone: no such file",
		"run --left held/left/0.png --right small.png --calibration stereo.yml":          "differ in size",
		"run --left small.png --right small.png --calibration stereo.yml":                "320×240",
		"run --left held/left --right held/right":                                        "--calibration",
		"run --left empty/left --right empty/right --calibration stereo.yml --teach mug": "nothing was in focus",

		held + "gone.yml":                      "gone.yml",
		held + "flat.yml":                      "baseline",
		held + "broken.png":                    "broken.png",
		held + "stereo.yml --teach=":           "label is empty",
		held + "stereo.yml --params typo.yaml": `did you mean "self_teach"`,
		held + "stereo.yml --record video.gif": ".mp4",
		"teach mug held/left gone.png":         "gone.png",
		"teach \u200b held/left":               "label is empty",
		"teach --list gone.csv":                "gone.csv",
		"teach --list missing.csv":             "line 3: gone.png",
		"teach --list broken.csv":              "line 3: broken.png",
		"teach --list outside.csv":             "line 3: the box",
		"memory forget can mug":                `no object "mug"`,
		"memory import broken.png":             "damaged",
	} {
		if _, stderr, err := cogvis(append(strings.Fields(line), "--memory", "m")...); err == nil || !strings.Contains(stderr, cause) {
			t.Errorf("cogvis %s: got %v and %q, want a failure that says %q", line, err, stderr, cause)
		}
		if now := must(os.ReadFile(before)); !bytes.Equal(now, stored) {
			t.Errorf("cogvis %s has changed the memory", line)
			stored = now
		}
	}
}

func TestAWrongCallShowsTheUsageAndMakesNoMemory(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"detect --memory m":             "Usage: cogvis detect --memory DIR SOURCE...",
		"memory rename a b":             "Usage: cogvis memory rename --memory DIR LABEL NEW_LABEL",
		"demo --serve 127.0.0.1:0":      "--serve[=HOST:PORT]",
		"memory import --memory m gone": "cannot import gone: no such file",
		"memory list --memory=":         "is empty",
	} {
		if _, stderr, err := cogvis(strings.Fields(line)...); err == nil || !strings.Contains(stderr, want) {
			t.Errorf("cogvis %s: got %v and %q, want a failure that says %q", line, err, stderr, want)
		}
	}
	if made := must(os.ReadDir(".")); len(made) > 0 {
		t.Errorf("the folder holds %v", made)
	}
}
