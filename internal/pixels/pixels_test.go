package pixels

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"cogvis/internal/msg"
	"cogvis/internal/raster"
	"cogvis/internal/turbojpeg"
)

const side = 8

// One orange, as RGB and in BT.601, and one grey.
var samples = map[rune]uint8{'r': 200, 'g': 100, 'b': 30, 'a': 255, 'y': 121, 'u': 83, 'v': 177, 'm': 77}

// message repeats the samples that the rows spell, and pads each row.
func message(encoding string, rowSamples, padding int, rows []string) msg.Image {
	m := msg.Image{Width: side, Height: side, Encoding: encoding, IsBigendian: uint8(padding % 2)}
	for _, row := range rows {
		for x := range rowSamples {
			sample := []uint8{samples[rune(row[x%len(row)])]}
			if strings.Contains(encoding, "16") {
				sample = slices.Insert(sample, int(m.IsBigendian), 0x80)
			}
			m.Data = append(m.Data, sample...)
		}
		m.Data = append(m.Data, make([]uint8, padding)...)
	}
	m.Step = uint32(len(m.Data) / len(rows))
	return m
}

func wantColour(t *testing.T, name string, picture *raster.Image, err error, want string) {
	t.Helper()
	if err != nil || picture.W != side || picture.H != side || picture.Channels != len(want) {
		t.Errorf("%s: got %+v, %v", name, picture, err)
		return
	}
	for i, got := range picture.Pix {
		if difference := int(got) - int(samples[rune(want[i%len(want)])]); max(difference, -difference) > 2 {
			t.Errorf("%s: sample %d is off by %d", name, i, difference)
			return
		}
	}
}

func TestEveryEncodingGivesItsColourWithAnyPadding(t *testing.T) {
	all := func(rows ...string) []string { return slices.Repeat(rows, side/len(rows)) }
	type layout struct {
		channels int
		rows     []string
	}
	layouts := map[string]layout{
		"yuv422": {2, all("uyvy")}, "uyvy": {2, all("uyvy")}, "yuv422_yuy2": {2, all("yuyv")}, "yuyv": {2, all("yuyv")},
		"nv12": {1, append(all("y"), all("uv")[:side/2]...)}, "nv21": {1, append(all("y"), all("vu")[:side/2]...)},
		"8UC1": {1, all("m")}, "16UC1": {1, all("m")}, "8UC3": {3, all("bgr")}, "8UC4": {4, all("bgra")},
	}
	for _, bits := range []string{"8", "16"} {
		layouts["mono"+bits] = layout{1, all("m")}
		for _, order := range []string{"rgb", "bgr", "rgba", "bgra"} {
			layouts[order+bits] = layout{len(order), all(order)}
		}
		for _, order := range []string{"rggb", "bggr", "gbrg", "grbg"} {
			layouts["bayer_"+order+bits] = layout{1, all(order[:2], order[2:])}
		}
	}
	if len(layouts) != len(encodings) {
		t.Errorf("%d of %d encodings are tested", len(layouts), len(encodings))
	}
	for encoding, l := range layouts {
		for _, padding := range []int{0, 5} {
			want := "rgb"
			if l.rows[0] == "m" {
				want = "m"
			}
			picture, err := new(Decoder).Picture(message(encoding, side*l.channels, padding, l.rows))
			wantColour(t, fmt.Sprint(encoding, " padded by ", padding), picture, err, want)
		}
	}
}

func TestCompressedPicturesGiveTheirColour(t *testing.T) {
	file := func(channels int, rows ...string) *raster.Image {
		m := message("", side*channels, 0, slices.Repeat(rows, side/len(rows)))
		return &raster.Image{W: side, H: side, Channels: channels, Pix: m.Data}
	}
	for format, stored := range map[string]*raster.Image{
		"jpeg": file(3, "rgb"), "rgb8; jpeg compressed bgr8": file(3, "rgb"), "bgr8; png compressed rgb8": file(3, "bgr"),
		"bayer_grbg8; png compressed ": file(1, "gr", "bg"),
	} {
		data, _ := stored.PNG()
		if strings.Contains(format, "jpeg") {
			data, _ = turbojpeg.Encode(stored, 100)
		}
		picture, err := new(Decoder).Compressed(msg.CompressedImage{Format: format, Data: data})
		wantColour(t, format, picture, err, "rgb")
	}
}

func encoded(order binary.ByteOrder, values any) []byte {
	data, _ := binary.Append(nil, order, values)
	return data
}

func compressedDepth(a, b float32, values ...uint16) []byte {
	file := bytes.NewBuffer(encoded(binary.LittleEndian, []float32{0, a, b}))
	_ = png.Encode(file, &image.Gray16{Pix: encoded(binary.BigEndian, values), Stride: 2 * len(values), Rect: image.Rect(0, 0, len(values), 1)})
	return file.Bytes()
}

func TestDepthComesInMetresWithNaNWhereUnknown(t *testing.T) {
	check := func(depth *raster.Plane[float32], err error) {
		t.Helper()
		if err != nil || fmt.Sprint(depth.Pix) != "[1.25 NaN NaN]" {
			t.Errorf("got %v, %v", depth, err)
		}
	}
	raw := func(encoding string, bigEndian uint8, data []byte) msg.Image {
		return msg.Image{Width: 3, Height: 1, Encoding: encoding, IsBigendian: bigEndian, Step: uint32(len(data)), Data: data}
	}
	metres, millimetres := []float32{1.25, 0, float32(math.Inf(1))}, []uint16{1250, 0, 65535}
	check(DepthM(raw("32FC1", 0, encoded(binary.LittleEndian, metres))))
	check(DepthM(raw("32FC1", 1, encoded(binary.BigEndian, metres))))
	check(DepthM(raw("16UC1", 0, encoded(binary.LittleEndian, millimetres))))
	check(DepthM(raw("mono16", 1, encoded(binary.BigEndian, millimetres))))
	check(CompressedDepthM(msg.CompressedImage{Format: "16UC1; compressedDepth png", Data: compressedDepth(0, 0, millimetres...)}))
	check(CompressedDepthM(msg.CompressedImage{Format: "32FC1; compressedDepth", Data: compressedDepth(10100, -1009, 7071, 0, 0)}))
	if _, err := DepthM(raw("32FC1", 0, encoded(binary.LittleEndian, []float32{1250, 0, 900}))); err == nil {
		t.Error("millimetres passed for metres")
	}
}

func TestNonsenseIsRefusedWithTheCause(t *testing.T) {
	for want, m := range map[string]msg.Image{
		"is empty":      {Encoding: "rgb8"},
		`"h264"`:        {Width: 2, Height: 2, Encoding: "h264"},
		"scale it down": {Width: math.MaxUint32, Height: math.MaxUint32, Encoding: "mono8"},
		"it has 11":     {Width: 2, Height: 2, Encoding: "rgb8", Step: 6, Data: make([]uint8, 11)},
		"its step is 0": {Width: 2, Height: 2, Encoding: "rgb8", Data: make([]uint8, 12)},
		"cannot hold":   {Width: 3, Height: 1, Encoding: "yuyv", Step: 6, Data: make([]uint8, 6)},
	} {
		if _, err := new(Decoder).Picture(m); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func wantWhole(t *testing.T, picture *raster.Image, err error) {
	if err == nil && len(picture.Pix) != picture.W*picture.H*picture.Channels {
		t.Errorf("%d bytes for %d×%d×%d", len(picture.Pix), picture.W, picture.H, picture.Channels)
	}
}

func FuzzRaw(f *testing.F) {
	for _, encoding := range append(slices.Sorted(maps.Keys(encodings)), "32FC1") {
		for size := range uint32(4) {
			f.Add(encoding, 1+size, 1+size/2, uint32(32), make([]uint8, 128))
		}
	}
	f.Fuzz(func(t *testing.T, encoding string, w, h, step uint32, data []uint8) {
		m := msg.Image{Width: w, Height: h, Encoding: encoding, Step: step, Data: data}
		picture, err := new(Decoder).Picture(m)
		wantWhole(t, picture, err)
		_, _ = DepthM(m)
	})
}

func FuzzCompressed(f *testing.F) {
	asJPEG, _ := turbojpeg.Encode(raster.NewImage(3, 2, 3), 50)
	asPNG, _ := raster.NewImage(3, 2, 1).PNG()
	f.Add("jpeg compressed rgb8", asJPEG)
	f.Add("bayer_rggb8; png", asPNG)
	f.Add("", []byte("P5 #\n2 1 255\nab"))
	f.Add("32FC1; compressedDepth", compressedDepth(1, 2, 3))
	f.Fuzz(func(t *testing.T, format string, data []uint8) {
		m := msg.CompressedImage{Format: format, Data: data}
		picture, err := new(Decoder).Compressed(m)
		wantWhole(t, picture, err)
		_, _ = CompressedDepthM(m)
	})
}
