package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"hash/crc32"
	"image/jpeg"

	"cogvis/internal/opencv"
	"cogvis/internal/raster"
	"cogvis/internal/turbojpeg"
	"cogvis/internal/what"
)

// jpegQuality trades the file's size against the detail that later recognisers may want.
const jpegQuality = 95

// maxViewPixels and maxViewBytes bound what a damaged or foreign file can make a reader allocate.
const (
	maxViewPixels = 4 << 20
	maxViewBytes  = 8 << 20
)

// Origin says who labelled a view.
type Origin string

// The origins.
const (
	Taught     Origin = "taught"
	SelfTaught Origin = "self-taught"
)

// Picture is a view as it is stored.
type Picture struct {
	JPEG   []byte
	Box    raster.Box
	SizePx float64
	Origin Origin
	// LengthM is the box's longer side, or 0 if unknown.
	LengthM float64
}

// Compress prepares a view for storing.
func Compress(view what.View, origin Origin) (Picture, error) {
	data, err := turbojpeg.Encode(view.Image, jpegQuality)
	return Picture{JPEG: data, Box: view.Box, SizePx: view.SizePx, Origin: origin}, err
}

// View is the inverse of Compress.
func (p Picture) View() (what.View, error) {
	header, err := jpeg.DecodeConfig(bytes.NewReader(p.JPEG))
	if err != nil {
		return what.View{}, err
	}
	whole := raster.Box{W: float64(header.Width), H: float64(header.Height)}
	if whole.Area() > maxViewPixels {
		return what.View{}, fmt.Errorf("its picture is %d×%d, and the limit is %d megapixels", header.Width, header.Height, maxViewPixels>>20)
	}
	if inside := p.Box.Intersect(whole); inside.Empty() || p.Box.W > 16*whole.W || p.Box.H > 16*whole.H || !(p.SizePx > 0 && p.SizePx < 16*raster.MaxSidePx) {
		return what.View{}, fmt.Errorf("its box %v of size %g does not fit its picture", p.Box, p.SizePx)
	}
	image, err := opencv.Decode(p.JPEG)
	return what.View{Image: image, Box: p.Box, SizePx: p.SizePx}, err
}

// Picture returns one stored view.
func (s *Store) Picture(id int64) (Picture, error) {
	var p Picture
	var checksum, size int64
	err := s.db.QueryRow(`SELECT origin, x, y, w, h, size_px, length_m, checksum, coalesce(length(jpeg), 0), iif(length(jpeg) <= ?, jpeg, NULL)
		FROM views LEFT JOIN pictures ON view = id WHERE id = ?`, maxViewBytes, id).
		Scan(&p.Origin, &p.Box.X, &p.Box.Y, &p.Box.W, &p.Box.H, &p.SizePx, &p.LengthM, &checksum, &size, &p.JPEG)
	switch {
	case errors.Is(err, sql.ErrNoRows):
		return p, unknownView(id)
	case err != nil:
		return p, s.explain(err)
	case size > maxViewBytes:
		return p, s.damaged(fmt.Errorf("the picture of view %d has %d MB, and the limit is %d", id, size>>20, maxViewBytes>>20))
	case checksum != checksumOf(p.JPEG):
		return p, s.damaged(fmt.Errorf("the picture of view %d has changed (`cogvis memory forget --view %d` removes it)", id, id))
	}
	return p, nil
}

// View returns one stored view, decoded.
func (s *Store) View(id int64) (what.View, error) {
	picture, err := s.Picture(id)
	if err != nil {
		return what.View{}, err
	}
	view, err := picture.View()
	if err != nil {
		return view, s.damaged(fmt.Errorf("view %d: %w", id, err))
	}
	return view, nil
}

func checksumOf(data []byte) int64 { return int64(crc32.ChecksumIEEE(data)) }
