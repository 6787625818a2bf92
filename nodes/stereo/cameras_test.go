package stereo

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"cogvis/internal/camera"
	"cogvis/internal/msg"
	"cogvis/internal/port"
	"cogvis/internal/raster"
	"cogvis/internal/turbojpeg"
)

func TestSideBySideFramesMayComeCompressed(t *testing.T) {
	b := start(t, map[string]any{"camera": sideBySide, "compressed": true}).calibrate(baselineM)
	both := raster.NewImage(2*eye.W, eye.H, 1)
	left, right := view(0, 0), view(wallPx, 0)
	for y := range both.H {
		copy(both.Row(y), slices.Concat(left.Row(y), right.Row(y)))
	}
	data, _ := turbojpeg.Encode(both, 95)
	send(b, port.Topic[msg.CompressedImage]{Name: msg.LeftRaw.Name + "/compressed"}, msg.CompressedImage{Format: "jpeg", Data: data})
	b.settle()
	b.wantWall()
}

func TestRectifiedImagesIgnoreTheLens(t *testing.T) {
	for _, rectified := range []bool{true, false} {
		b := start(t, map[string]any{"rectified": rectified}).calibrate(baselineM)
		info := msg.InfoOf(msg.Header{}, eye, baselineM)
		info.K[5] += 7
		send(b, msg.RightInfo, info)
		if b.showWall(period, 0); rectified {
			b.wantWall()
		} else {
			b.wantNoDepth("if the driver rectifies them")
		}
	}
}

func TestBinningAndTheRegionOfInterestApply(t *testing.T) {
	b := start(t, nil)
	sensor := camera.Pinhole{W: 800, H: 600, Fx: 2 * eye.Fx, Fy: 2 * eye.Fy, Cx: 400.5, Cy: 300.5}
	for topic, baseline := range map[port.Topic[msg.CameraInfo]]float64{msg.LeftInfo: 0, msg.RightInfo: baselineM} {
		info := msg.InfoOf(msg.Header{}, sensor, baseline)
		info.BinningX, info.BinningY = 2, 2
		info.ROI = msg.RegionOfInterest{XOffset: 100, YOffset: 60, Width: uint32(2 * eye.W), Height: uint32(2 * eye.H)}
		send(b, topic, info)
	}
	b.showWall(period, 0)
	if b.wantWall(); b.info.P[2] != 150 || b.info.P[6] != 120 {
		t.Errorf("the projection is %v", b.info.P)
	}
}

func TestACalibrationFileStandsInForCameraInfo(t *testing.T) {
	path := filepath.Join(t.TempDir(), "rig.yml")
	const text = "{K1: &k [200, 0, 128, 0, 200, 96, 0, 0, 1], K2: *k, D1: &d [0, 0, 0, 0, 0], D2: *d, R: [1, 0, 0, 0, 1, 0, 0, 0, 1], T: [-4, 0, 0]}"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	b := start(t, map[string]any{"calibration": path, "baseline": baselineM})
	b.showWall(period, 0)
	b.wantWall()
	if _, err := b.bus.Start(Node, map[string]any{"calibration": path}); err == nil {
		t.Error("a baseline in chessboard squares was accepted")
	}
}

func TestADepthCameraOfAnotherResolutionReplacesMatching(t *testing.T) {
	for problem, c := range map[string]struct {
		w, h  uint32
		frame string
	}{"": {100, 75, "eye"}, "do not show the same view": {100, 50, "eye"}, "aligns": {100, 75, "infrared"}} {
		b := start(t, map[string]any{"camera": rgbd}).calibrate(0)
		millimetres := slices.Repeat(binary.LittleEndian.AppendUint16(nil, 1000*wallM), int(c.w*c.h))
		b.show(msg.LeftRaw, period, view(0, 0))
		send(b, msg.CameraDepth, msg.Image{
			Header: msg.Header{Stamp: period, FrameID: c.frame}, Width: c.w, Height: c.h, Encoding: "16UC1", Step: 2 * c.w, Data: millimetres,
		})
		if b.settle(); problem == "" {
			b.wantWall()
		} else {
			b.wantNoDepth(problem)
		}
	}
}

func TestASingleCameraNeedsNoCalibration(t *testing.T) {
	b := start(t, map[string]any{"camera": single})
	b.show(msg.LeftRaw, period, view(0, 0))
	b.settle()
	b.wantNoDepth("not calibrated")
	b.calibrate(0).show(msg.LeftRaw, 2*period, view(0, 0))
	b.settle()
	if b.wantNoDepth(""); len(b.pictures) != 2 || b.info.P[0] != eye.Fx {
		t.Errorf("%d pictures, with the projection %v", len(b.pictures), b.info.P)
	}
}

func TestBadCameraInfoGivesNoDepthUntilItIsMended(t *testing.T) {
	for problem, spoil := range map[string]func(*msg.CameraInfo){
		"no baseline":    func(i *msg.CameraInfo) { i.P[3] = 0 },
		"swapped":        func(i *msg.CameraInfo) { i.P[3] *= -1 },
		"centimetres":    func(i *msg.CameraInfo) { i.P[3] *= 100 },
		"not calibrated": func(i *msg.CameraInfo) { *i = msg.CameraInfo{} },
		"not finite":     func(i *msg.CameraInfo) { i.K[4] = math.NaN() },
		"differ in size": func(i *msg.CameraInfo) { i.Width += 2 },
		"the limit is":   func(i *msg.CameraInfo) { i.Width = math.MaxUint32 },
		"is empty":       func(i *msg.CameraInfo) { i.BinningX = math.MaxUint32 },
		"3 coefficients": func(i *msg.CameraInfo) { i.D = i.D[:3] },
		`"omni"`:         func(i *msg.CameraInfo) { i.DistortionModel = "omni" },
		"not a rotation": func(i *msg.CameraInfo) { i.R[1] = 3 },
	} {
		b, info := start(t, nil).calibrate(baselineM), msg.InfoOf(msg.Header{}, eye, baselineM)
		spoil(&info)
		send(b, msg.RightInfo, info)
		b.showWall(period, 0)
		b.wantNoDepth(problem)
		b.calibrate(1000*baselineM).showWall(2*period, 0)
		b.wantWall()
		b.wantProblem("")
	}
}

func TestBadImagesGiveNoDepthUntilTheyAreMended(t *testing.T) {
	cut := msg.ImageOf(msg.Header{}, view(wallPx, 0))
	cut.Data = cut.Data[:99]
	of := func(picture *raster.Image) msg.Image { return msg.ImageOf(msg.Header{}, picture) }
	for problem, pair := range map[string][2]msg.Image{
		"cameras are swapped":    {of(view(wallPx, 0)), of(view(0, 0))},
		"rectification is bad":   {of(view(0, 0)), of(view(wallPx, 6))},
		"differ in size":         {of(view(0, 0)), of(wall)},
		"the calibration is for": {of(wall), of(wall)},
		"right/image_raw: a 256": {of(view(0, 0)), cut},
		"left/image_raw: the":    {{}, of(view(wallPx, 0))},
	} {
		b := start(t, nil).calibrate(baselineM)
		send(b, msg.LeftRaw, pair[0])
		send(b, msg.RightRaw, pair[1])
		b.settle()
		b.wantNoDepth(problem)
		b.showWall(time.Second, 0)
		b.showWall(time.Second+period, 0)
		b.wantWall()
		b.wantProblem("")
	}
}
