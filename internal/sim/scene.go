package sim

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
	"gonum.org/v1/gonum/spatial/r3"

	"cogvis/internal/camera"
	"cogvis/internal/opencv"
	"cogvis/internal/textfile"
)

const (
	// maxSceneObjects keeps a frame's rendering short.
	maxSceneObjects = 1000
	// These keep places and times within what the renderer and the clock can compute with.
	farthestM, shortestPeriodS, latestS = 100, 0.01, 1e6
)

// sceneFile is the format that docs/simulator.md describes.
type sceneFile struct {
	Walls   []string
	Floor   string
	Objects []sceneObject
	Script  []struct {
		At   float64
		Show string
	}
}

type sceneObject struct {
	Name     string
	Shape    Shape
	Size     *[3]float64
	Textures []string
	At       *[3]float64
	Yaw      float64
	// Swing and Period move the object to and fro.
	Swing  [3]float64
	Period float64
}

// Load adds a scene file's room, objects and script to the world.
func (w *World) Load(path string) error {
	const largestMB = 16
	data, err := textfile.Read(path, largestMB)
	if err == nil {
		err = w.load(data, filepath.Dir(path))
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (w *World) load(data []byte, folder string) error {
	var scene sceneFile
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	decoder.KnownFields(true)
	if err := decoder.Decode(&scene); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if len(scene.Objects) > maxSceneObjects {
		return fmt.Errorf("there are %d objects, and the limit is %d", len(scene.Objects), maxSceneObjects)
	}
	if len(scene.Walls) > len(w.Room.Walls) {
		return fmt.Errorf("there are %d textures for the four walls", len(scene.Walls))
	}
	walls, err := loadTextures(scene.Walls, folder)
	if err != nil {
		return err
	}
	for i := 0; i < len(w.Room.Walls) && len(walls) > 0; i++ {
		w.Room.Walls[i] = walls[i%len(walls)]
	}
	if scene.Floor != "" {
		if w.Room.Floor, err = loadTexture(scene.Floor, folder); err != nil {
			return err
		}
	}
	for _, object := range scene.Objects {
		if err := w.addObject(object, folder); err != nil {
			return fmt.Errorf("object %q: %w", object.Name, err)
		}
	}
	for _, line := range scene.Script {
		if _, err := find(w.models, line.Show); err != nil && line.Show != "" {
			return fmt.Errorf("script: %w", err)
		}
		if !(line.At >= 0 && line.At <= latestS) {
			return fmt.Errorf("script: a line is at %g s, where a time from 0 to %g s was expected", line.At, latestS)
		}
		w.Schedule(w.now+Seconds(line.At), func() { _ = w.Show(line.Show) })
	}
	return nil
}

func (w *World) addObject(o sceneObject, folder string) error {
	if o.Shape != "" || o.Size != nil || o.Textures != nil {
		model, err := o.model(folder)
		if err != nil {
			return err
		}
		w.models = append(slices.DeleteFunc(w.models, func(m *Model) bool { return strings.EqualFold(m.Name, model.Name) }), model)
	}
	model, err := find(w.models, o.Name)
	if err != nil {
		return err
	}
	if o.At == nil {
		if o.Swing != [3]float64{} {
			return errors.New("it has a swing, so it needs a place in at")
		}
		return nil
	}
	centre, swing := vector(*o.At), vector(o.Swing)
	if usable := r3.Norm(centre)+r3.Norm(swing) <= farthestM && math.Abs(o.Yaw) < math.Inf(1); !usable {
		return fmt.Errorf("its at and swing must keep it within %d m, and its yaw must be finite", farthestM)
	}
	t := w.Add(model, Turned(centre, o.Yaw))
	if swing != (r3.Vec{}) {
		if !(o.Period >= shortestPeriodS) {
			return fmt.Errorf("it has a swing, so it needs a period of at least %g s", shortestPeriodS)
		}
		t.Path = func(now time.Duration) camera.Pose {
			return Turned(r3.Add(centre, r3.Scale(math.Sin(2*math.Pi*now.Seconds()/o.Period), swing)), o.Yaw)
		}
	}
	return nil
}

func (o sceneObject) model(folder string) (*Model, error) {
	const minM, maxM = 0.001, 10.0
	switch {
	case strings.TrimSpace(o.Name) == "":
		return nil, errors.New("it needs a name")
	case !slices.Contains([]Shape{Box, Cylinder, Ball}, o.Shape):
		return nil, fmt.Errorf("its shape is %q, where box, cylinder or ball was expected", o.Shape)
	case o.Size == nil || !(slices.Min(o.Size[:]) >= minM && slices.Max(o.Size[:]) <= maxM):
		return nil, fmt.Errorf("it needs a size [depth, width, height], each from %g to %g m", minM, maxM)
	case len(o.Textures) == 0:
		return nil, errors.New("it needs textures: image files, or colours such as \"#ff8000\"")
	}
	textures, err := loadTextures(o.Textures, folder)
	return Solid(strings.TrimSpace(o.Name), o.Shape, vector(*o.Size), textures...), err
}

func vector(v [3]float64) r3.Vec { return r3.Vec{X: v[0], Y: v[1], Z: v[2]} }

func loadTextures(names []string, folder string) ([]*Texture, error) {
	textures := make([]*Texture, len(names))
	for i, name := range names {
		var err error
		if textures[i], err = loadTexture(name, folder); err != nil {
			return nil, err
		}
	}
	return textures, nil
}

// loadTexture takes "#rrggbb", or the path of a picture from the scene file's folder.
func loadTexture(name, folder string) (*Texture, error) {
	if hex, ok := strings.CutPrefix(name, "#"); ok {
		colour, err := strconv.ParseUint(hex, 16, 24)
		if err != nil || len(hex) != 6 {
			return nil, fmt.Errorf("the colour %q is not of the form #rrggbb", name)
		}
		return Plain(Colour(colour)), nil
	}
	if !filepath.IsAbs(name) {
		name = filepath.Join(folder, name)
	}
	picture, err := opencv.ReadImage(name)
	if err != nil {
		return nil, err
	}
	return Photograph(picture), nil
}
