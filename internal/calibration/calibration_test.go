package calibration

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"cogvis/internal/camera"
	"cogvis/internal/dataset"
)

const (
	openCV = `%YAML:1.0
---
image_width: 640
image_height: 480
K1: !!opencv-matrix
   rows: 3
   cols: 3
   dt: d
   data: [ 500., 0., 320., 0., 500., 240., 0., 0., 1. ]
D1: [ -0.1, 0.01, 0., 0., 0. ]
K2: [ 505., 0., 318., 0., 505., 243., 0., 0., 1. ]
D2: [ -0.1, 0.02, 0., 0., 0. ]
R: [ 1., 0., 0., 0., 1., 0., 0., 0., 1. ]
T: [ -0.06, 0., 0. ]
`
	asJSON = `{"imageSize": [640, 480], "cameraMatrixL": [[500, 0, 320], [0, 500, 240], [0, 0, 1]], "distCoeffsL": [[-0.1, 0.01, 0, 0, 0]],
"cameraMatrixR": [[505, 0, 318], [0, 505, 243], [0, 0, 1]], "distCoeffsR": [[-0.1, 0.02, 0, 0, 0]],
"R": [[1, 0, 0], [0, 1, 0], [0, 0, 1]], "T": [[-60], [0], [0]]}`
	asXML = `<?xml version="1.0"?><opencv_storage><size>640 480</size>
<mtx_b><data>500 0 320 0 500 240 0 0 1</data></mtx_b><dist_b>-0.1 0.01 0 0 0</dist_b>
<mtx_a><data>505 0 318 0 505 243 0 0 1</data></mtx_a><dist_a>-0.1 0.02 0 0 0</dist_a>
<R>1 0 0 0 1 0 0 0 1</R><T>-6e-2 0 0</T></opencv_storage>`
	ros = `image_width: 640
image_height: 480
camera_matrix: {rows: 3, cols: 3, data: [500, 0, 320, 0, 500, 240, 0, 0, 1]}
distortion_model: plumb_bob
distortion_coefficients: {rows: 1, cols: 5, data: [0, 0, 0, 0, 0]}
rectification_matrix: {rows: 3, cols: 3, data: [1, 0, 0, 0, 1, 0, 0, 0, 1]}
projection_matrix: {rows: 3, cols: 4, data: [500, 0, 320, 0, 0, 500, 240, 0, 0, 0, 1, 0]}
`
)

func save(tb testing.TB, folder, name, text string) string {
	tb.Helper()
	path := filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

func TestEveryPublicCalibrationWorksOrIsRefusedWithTheCause(t *testing.T) {
	for name, c := range map[string]struct {
		givenM, wantM float64
		refusal       string
	}{
		"calibrations/kalibr/side-by-side":                       {wantM: 0.059},
		"calibrations/ros/ps4eye/right.yaml":                     {wantM: 0.080},
		"calibrations/ros/t265-equidistant":                      {wantM: 0.064},
		"calibrations/ros/zed":                                   {0.12, 0.12, "the baseline is 0.5162"},
		"calibrations/ros/oak-d-14coeff":                         {0.075, 0.075, "the baseline is 10.82"},
		"calibrations/opencv/bumblebee/intrinsics_bumblebee.yml": {0.12, 0.12, "chessboard squares"},
		"calibrations/opencv/xml-badly-converged":                {refusal: "has not converged"},
		"stereo-video/lenacv-hand/stereo_cam.yml":                {wantM: 0.060},
		"stereo-video/visp-teabox":                               {wantM: 0.062},
	} {
		path := dataset.Path(t, name)
		if _, err := Read(path, camera.Given{}); c.refusal != "" && (err == nil || !strings.Contains(err.Error(), c.refusal)) {
			t.Errorf("%s: got %v, want %q", name, err, c.refusal)
		}
		if rig, _ := Read(path, camera.Given{BaselineM: c.givenM}); math.Abs(rig.BaselineM-c.wantM) > 0.001 {
			t.Errorf("%s: the baseline is %g m, want %g", name, rig.BaselineM, c.wantM)
		}
	}
}

func TestOneRigReadsTheSameHoweverItIsSaved(t *testing.T) {
	wide := "\xff\xfe"
	for _, unit := range utf16.Encode([]rune(openCV)) {
		wide += string([]byte{byte(unit), byte(unit >> 8)})
	}
	want, err := Read(save(t, t.TempDir(), "rig.yml", openCV), camera.Given{})
	if err != nil || want.BaselineM != 0.06 {
		t.Fatal(want, err)
	}
	for name, text := range map[string]string{
		"from Windows":          "\ufeff" + strings.ReplaceAll(openCV, "\n", "\r\n"),
		"UTF-16":                wide,
		"JSON, in millimetres":  asJSON,
		"XML, with other names": asXML,
		"counted from zero":     strings.NewReplacer("K1", "K0", "D1", "D0", "K2", "K1", "D2", "D1").Replace(openCV),
	} {
		got, err := Read(save(t, t.TempDir(), "caméra, 2.txt", text), camera.Given{})
		if err != nil || got.Left.K != want.Left.K || got.Right.D[1] != 0.02 || math.Abs(got.Right.P[3]-want.Right.P[3]) > 1e-9 {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestABadCalibrationIsRefusedWithTheCause(t *testing.T) {
	for want, change := range map[string][2]string{
		"swapped":              {"-0.06", "0.06"},
		"no baseline":          {"-0.06", "0"},
		"centimetres":          {"-0.06", "-6"},
		"not side by side":     {"-0.06, 0.", "0., -0.06"},
		"is not a rotation":    {"R: [ 1.", "R: [ 2."},
		"not calibrated":       {"505., 0., 318.", "0., 0., 318."},
		"focal lengths":        {"505., 0., 318.", "905., 0., 318."},
		"outside the 64×480":   {"640", "64"},
		"the limit is":         {"640", "64000"},
		"where a number":       {"318.", ".nan"},
		"translation T has 4":  {"-0.06", "-0,06"},
		"right distortion":     {"D2", "X2"},
		"neither YAML":         {"T: [", "T: [["},
		"the file is empty":    {openCV, "\n"},
		"describes one camera": {openCV, ros},
		"which is the limit":   {"---", strings.Repeat("#", largestMB<<20)},
	} {
		path := save(t, t.TempDir(), "rig.yml", strings.Replace(openCV, change[0], change[1], 1))
		if _, err := Read(path, camera.Given{}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRectifiedImagesKeepEachCamerasOwnProjection(t *testing.T) {
	folder := t.TempDir()
	pair := save(t, folder, "a.yaml", ros) + "," + save(t, folder, "b.yaml", strings.Replace(ros, "320, 0, 0, 500", "335, -50, 0, 500", 1))
	if rig, err := Read(pair, camera.Given{Rectified: true}); err != nil || rig.Right.K[2] != 335 || rig.Right.P[2] != 320 {
		t.Errorf("got %+v, %v", rig, err)
	}
	if _, err := Read(save(t, folder, "rig.yml", openCV), camera.Given{Rectified: true}); err == nil {
		t.Error("a calibration without projections was taken for rectified images")
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{openCV, asJSON, asXML, ros, "a: &a [*a]", "1 0 0 0"} {
		f.Add(text)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		path := save(t, folder, "rig.yml", text)
		if c, err := ReadOne(path); err == nil && !(c.P[0] > 0) {
			t.Errorf("accepted %+v", c)
		}
		if rig, err := Read(path, camera.Given{}); err == nil && !(rig.DisparityPx(1) > 0) {
			t.Errorf("accepted %+v", rig)
		}
	})
}
